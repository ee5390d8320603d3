// Questions about one board or one set of coins.
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "bindings/boards.hpp"
#include "change/approximate/approximate.hpp"
#include "change/census.hpp"
#include "change/deal.hpp"
#include "change/solutions.hpp"

namespace coinsolve::bindings {
namespace {

using namespace change;
using Boards = py::array_t<int32_t, py::array::c_style>;

// A limit tells Python what was proved about the board.
template <class Work>
auto run_on_one(const Answers& answer, const Call& call, const Work& work) {
  try {
    return run(call, work);
  } catch (const LimitError& error) {
    set_limit_error(error, answer.bounds[0]);
  } catch (const std::bad_alloc&) {
    set_limit_error(LimitError(kOutOfMemory), answer.bounds[0]);
  }
  throw py::error_already_set();
}

// The moves, and the grid that they lead to.
std::pair<std::string, py::tuple> follow(const Moves& moves, const EncodedBoard& start, Cells cells,
                                         std::string_view notation) {
  const std::string text = spelled(moves, cells.view(), notation_named(notation));
  Board board = start.board;
  start.puzzle.grid.play(board, moves);
  start.coins.decode(board, cells.values.data());
  return {text, grid_of(cells.rows, cells.cols, cells.values.data())};
}

// None if the board is unsolvable.
py::object solve(py::handle board, py::handle target, std::string_view method,
                 std::string_view notation, std::optional<Checkpoint*> checkpoint,
                 const Call& call) {
  const Cells cells(board);
  const EncodedBoard start(Target(target).of(cells));
  Answers answer(1, true);
  run_on_one(answer, call, [&](Budget& budget) {
    Solver solver(start.puzzle, {.method = method_named(method)}, answer, budget);
    if (checkpoint) return solver.solve_with_checkpoint(start.board, **checkpoint);
    solver.solve({&start.board, 1});
  });
  if (answer.lengths[0] == kUnsolvable) return py::none();
  const auto [moves, final] = follow(answer.moves[0], start, cells, notation);
  return py::make_tuple(moves, final, answer.nodes.load());
}

py::tuple approximate_one(py::handle board, py::handle target, std::string_view notation,
                          const Call& call) {
  const Cells cells(board);
  const EncodedBoard start(Target(target).of(cells));
  const Approximation found =
      run(call, [&](Budget& budget) { return approximate(start.puzzle, start.board, budget); });
  const auto [moves, final] = follow(found.moves, start, cells, notation);
  return py::make_tuple(moves, final, found.lower_bound, found.nodes);
}

Solutions find_solutions(py::handle board, py::handle target, std::optional<int> length,
                         const Call& call) {
  const EncodedBoard start = encode(board, target);
  Answers answer(1, false);
  if (length) answer.close(0, answer.bounds[0] = int16_t(*length));
  return run_on_one(answer, call, [&](Budget& budget) {
    return Solutions(start.puzzle, start.board, answer, budget);
  });
}

std::string solution_at(const Solutions& self, uint64_t place, py::handle board,
                        std::string_view notation) {
  return spelled(self.at(place), Cells(board).view(), notation_named(notation));
}

const char* obstacle(py::handle board, py::handle target) {
  constexpr std::array kNames{"", "odd counts", "fixed order", "cyclic order", "parity"};
  const EncodedBoard start = encode(board, target);
  return kNames[int(start.puzzle.obstacle(start.board))];
}

py::list prepare_tables(py::handle board, py::handle target, const Call& call) {
  const Puzzle puzzle = encode(board, target).puzzle;
  py::list tables;
  for (const Prepared& table : run(call, [&](Budget& budget) { return prepare(puzzle, budget); })) {
    using namespace py::literals;
    tables.append(
        py::dict("name"_a = table.key, "bytes"_a = table.bytes, "stored"_a = table.stored));
  }
  return tables;
}

auto census(int rows, int cols, const Counts& counts, size_t most_hardest, const Call& call) {
  return run(call, [&](Budget& budget) {
    const Census found = take_census(Grid(rows, cols), counts, most_hardest, budget);
    return std::tuple(found.histogram, found.hardest, budget.done());
  });
}

int32_t* cells_of(Boards& boards, const Cells& first) {
  if (boards.shape(1) != first.rows || boards.shape(2) != first.cols) throw py::index_error();
  return boards.mutable_data();
}

// `first` and the shuffles that follow it.
void fill_shuffles(Boards& boards, py::handle first, const Call& call) {
  Cells board(first);
  int32_t* cells = cells_of(boards, board);
  run(call, [&, count = boards.shape(0)](Budget& budget) {
    Pacer pacer(budget);
    for (py::ssize_t i = 0; i < count; ++i) {
      pacer.tick();
      cells = std::copy_n(board.values.begin(), board.rows * board.cols, cells);
      board.next_shuffle();
    }
  });
}

void deal(Boards& boards, py::handle first, py::handle target, std::optional<int> length,
          uint64_t seed, bool any_gap, bool distinct, bool walk, const Call& call) {
  // The goal then plays no part, and unlike a mirror a target suits every shape.
  const bool any_shuffle = target.is_none() && !length;
  const EncodedBoard start = encode(first, any_shuffle ? first : target);
  const Order order{.first = start.board,
                    .count = size_t(boards.shape(0)),
                    .length = length,
                    .seed = seed,
                    .any_gap = any_gap,
                    .distinct = distinct,
                    .any_shuffle = any_shuffle,
                    .walk = walk};
  int32_t* cells = cells_of(boards, Cells(first));
  const auto put = [&](const Board& board) {
    start.coins.decode(board, cells);
    cells += start.puzzle.grid.size();
  };
  run(call, [&](Budget& budget) { Dealer(start.puzzle, order, put, budget).deal(); });
}

}  // namespace

void bind_change(py::module_& module) {
  module.def("solve", &solve);
  module.def("approximate", &approximate_one);
  py::class_<Solutions>(module, "Solutions", py::module_local())
      .def("count", &Solutions::count)
      .def("at", &solution_at);
  module.def("find_solutions", &find_solutions);
  module.def("obstacle", &obstacle);
  module.def("prepare", &prepare_tables);
  module.def("census", &census);
  module.def("fill_shuffles", &fill_shuffles);
  module.def("deal", &deal);
}

}  // namespace coinsolve::bindings

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <algorithm>
#include <array>

#include "bindings/cells.hpp"
#include "bindings/host.hpp"
#include "change/census.hpp"
#include "change/shuffles.hpp"
#include "support/errors.hpp"

namespace coinsolve::bindings {
namespace {

using namespace change;
using Boards = py::array_t<int32_t, py::array::c_style>;

Grid grid_of(const Boards& boards) { return {int(boards.shape(1)), int(boards.shape(2))}; }

Method method_named(std::string_view name) {
  if (name == "auto") return Method::kAuto;
  if (name == "ida") return Method::kIda;
  if (name == "table") return Method::kTable;
  throw InputError("there is no method named " + std::string(name));
}

void solve(Results& answers, const Grid& grid, std::span<const int32_t> cells,
           const int32_t* target, const SolveOptions& options, const Call& call) {
  run(call, [&](Budget& budget) {
    answers.solve(grid, cells, target, options, budget);
    return true;
  });
}

void solve_list(Results& answers, int rows, int cols, const Cells& cells,
                const std::optional<Cells>& target, std::string_view method, const Call& call) {
  const Grid grid(rows, cols);
  solve(answers, grid, cells, one_board(grid, target), {.method = method_named(method)}, call);
}

// Takes any buffer, so that a file's boards need no NumPy.
void solve_array(Results& answers, const py::buffer& boards, const std::optional<Cells>& target,
                 std::string_view method, double board_seconds, uint64_t boards_to_come,
                 const Call& call) {
  const py::buffer_info array = boards.request();
  if (array.ndim != 3 || !array.item_type_is_equivalent_to<int32_t>() ||
      !PyBuffer_IsContiguous(array.view(), 'C')) {
    throw InputError("the boards must be a contiguous int32 array (n, rows, cols)");
  }
  const Grid grid(int(array.shape[1]), int(array.shape[2]));
  const std::span cells(static_cast<const int32_t*>(array.ptr), size_t(array.size));
  const SolveOptions options{.method = method_named(method),
                             .board_seconds = board_seconds,
                             .boards_to_come = boards_to_come};
  solve(answers, grid, cells, one_board(grid, target), options, call);
}

std::span<const int32_t> cells_of(const Boards& boards) {
  return {boards.data(), size_t(boards.size())};
}

py::array_t<int16_t> bound_array(const Results& answers) {
  py::array_t<int16_t> array(py::ssize_t(answers.lengths.size()));
  int16_t* bounds = array.mutable_data();
  for (size_t i = 0; i < answers.lengths.size(); ++i) bounds[i] = answers.lower_bound(i);
  return array;
}

py::array_t<int16_t> lower_bounds(const Boards& boards, const std::optional<Cells>& target,
                                  const Call& call) {
  const Grid grid = grid_of(boards);
  Results answers(size_t(boards.shape(0)), false);
  solve(answers, grid, cells_of(boards), one_board(grid, target), {.search = false}, call);
  return bound_array(answers);
}

void solve_neighbours(Results& answers, const Boards& boards, const std::optional<Cells>& target,
                      uint64_t boards_to_come, const Call& call) {
  const Grid grid = grid_of(boards);
  const auto cells = cells_of(boards);
  Results own(answers.lengths.size() / kDirections, true);
  run(call, [&](Budget& budget) {
    own.solve(grid, cells, one_board(grid, target), {.boards_to_come = boards_to_come}, budget);
    answers.solve_neighbours(own, cells, one_board(grid, target), budget);
    return true;
  });
}

// A Board's `grid`, read and written in place of lists, which cost more than a quick search.
struct NestedCells {
  explicit NestedCells(const py::tuple& grid)
      : rows(int(grid.size())), cols(int(py::len(grid[0]))) {
    if (int64_t{rows} * cols > kMaxCells) throw InputError("a board has 1 to 64 cells");
    int32_t* cell = cells.data();
    for (const py::handle item : grid) {
      const auto row = item.cast<py::tuple>();
      if (int(row.size()) != cols) throw InputError("the cells do not fill the board");
      for (const py::handle value : row) *cell++ = value.cast<int32_t>();
    }
  }

  void play(const Grid& grid, const Moves& moves) {
    auto gap = std::find(cells.begin(), cells.end(), 0);
    for (const int direction : moves) {
      const auto coin = gap + grid.offset(direction);
      std::iter_swap(gap, coin);
      gap = coin;
    }
  }

  py::tuple grid() const {
    py::tuple grid(rows);
    for (int r = 0; r < rows; ++r) {
      py::tuple row(cols);
      for (int c = 0; c < cols; ++c) {
        PyTuple_SET_ITEM(row.ptr(), c, py::int_(cells[r * cols + c]).release().ptr());
      }
      PyTuple_SET_ITEM(grid.ptr(), r, row.release().ptr());
    }
    return grid;
  }

  int rows;
  int cols;
  std::array<int32_t, kMaxCells> cells{};
};

[[noreturn]] void raise_limit(const LimitError& error, int lower_bound) {
  set_limit_error(error, lower_bound);
  throw py::error_already_set();
}

// The moves, the final grid and the nodes; None if the board is unsolvable.
py::object solve_one(const py::tuple& start, const std::optional<py::tuple>& target,
                     std::string_view method, std::optional<Checkpoint*> checkpoint,
                     const Call& call) {
  NestedCells board(start);
  std::optional<NestedCells> wanted;
  if (target) wanted.emplace(*target);
  const Question question({board.rows, board.cols}, board.cells.data(),
                          wanted ? wanted->cells.data() : nullptr);
  Answers answers(1, true);
  try {
    run(call, [&](Budget& budget) {
      Solver solver(question.puzzle, {.method = method_named(method)}, answers, budget);
      checkpoint ? solver.solve_with_checkpoint(question.board, **checkpoint)
                 : solver.solve({&question.board, 1});
      return true;
    });
  } catch (const LimitError& error) {
    raise_limit(error, answers.bounds[0]);
  } catch (const std::bad_alloc&) {
    raise_limit(LimitError(kOutOfMemory), answers.bounds[0]);
  }
  if (answers.lengths[0] == kUnsolvable) return py::none();
  const std::string moves = question.letters(answers.moves[0]);
  board.play(question.puzzle.grid, answers.moves[0]);
  return py::make_tuple(moves, board.grid(), answers.nodes.load());
}

// Moves are ASCII, so they need no decoding.
PyObject* new_text(const Results& answers, size_t place) {
  PyObject* text = PyUnicode_New(answers.lengths[place], 127);
  if (!text) throw py::error_already_set();
  answers.spell(place, Notation::kCell, static_cast<char*>(PyUnicode_DATA(text)));
  return text;
}

py::list moves_of(const Results& answers) {
  py::list moves(answers.moves.size());
  for (size_t i = 0; i < answers.moves.size(); ++i) {
    PyObject* item = answers.lengths[i] < 0 ? Py_NewRef(Py_None) : new_text(answers, i);
    PyList_SET_ITEM(moves.ptr(), py::ssize_t(i), item);
  }
  return moves;
}

// These two read only the answers asked for, so a listener may call them for finished ones.
py::tuple answer_at(const Results& answers, size_t place) {
  const int length = answers.lengths.at(place);
  py::object moves = py::none();
  if (length >= 0 && !answers.moves.empty()) {
    moves = py::reinterpret_steal<py::object>(new_text(answers, place));
  }
  return py::make_tuple(length, moves, answers.bounds[place]);
}

std::vector<int16_t> lengths_between(const Results& answers, size_t start, size_t stop) {
  if (start > stop || stop > answers.lengths.size()) throw py::index_error();
  return {answers.lengths.data() + start, answers.lengths.data() + stop};
}

const char* obstacle(int rows, int cols, const Cells& cells, const std::optional<Cells>& target) {
  static constexpr const char* kNames[] = {"", "odd counts", "fixed order", "cyclic order",
                                           "parity"};
  const Question question(rows, cols, cells, target);
  return kNames[int(question.puzzle.obstacle(question.board))];
}

auto prepare_tables(int rows, int cols, const Cells& cells, const std::optional<Cells>& target,
                    const Call& call) {
  const Question question(rows, cols, cells, target);
  return run(call, [&](Budget& budget) {
    std::vector<std::tuple<std::string, uint64_t, bool>> tables;
    for (const auto& table : prepare(question.puzzle, budget)) {
      tables.emplace_back(table.key, table.bytes, table.stored);
    }
    return tables;
  });
}

auto census(int rows, int cols, const Counts& counts, size_t most_hardest, const Call& call) {
  return run(call, [&](Budget& budget) {
    const Census found = take_census(Grid(rows, cols), counts, most_hardest, budget);
    std::vector<std::vector<int>> hardest;
    for (const Kinds& kinds : found.hardest) {
      hardest.emplace_back(kinds.begin(), kinds.begin() + rows * cols - 1);
    }
    return std::tuple(found.histogram, hardest, budget.done());
  });
}

void fill(Boards& boards, const Cells& first, std::optional<uint64_t> seed, const Call& call) {
  one_board(grid_of(boards), first);
  const std::span cells(boards.mutable_data(), size_t(boards.size()));
  run(call, [&](Budget& budget) {
    seed ? fill_at_random(cells, first, *seed, budget) : fill_in_order(cells, first, budget);
    return true;
  });
}

}  // namespace

void bind_change(py::module_& module) {
  py::class_<Results>(module, "Answers", py::module_local())
      .def(py::init<size_t, bool>())
      .def("solve_list", &solve_list)
      .def("solve_array", &solve_array)
      .def("solve_neighbours", &solve_neighbours)
      .def_readwrite("seconds_for_bounds", &Results::seconds_for_bounds)
      .def("bound_array", &bound_array)
      .def("finished", &Results::finished)
      .def("at", &answer_at)
      .def("lengths_between", &lengths_between)
      .def("lengths", [](const Results& self) { return self.lengths; })
      .def("length_array",
           [](const Results& self) {
             return py::array_t<int16_t>(py::ssize_t(self.lengths.size()), self.lengths.data());
           })
      .def("moves", &moves_of)
      .def("bounds", [](const Results& self) { return self.bounds; })
      .def_property_readonly("nodes", [](const Results& self) { return self.nodes.load(); });
  module.def("solve", &solve_one);
  module.def("lower_bounds", &lower_bounds);
  module.def("obstacle", &obstacle);
  module.def("prepare", &prepare_tables);
  module.def("census", &census);
  module.def("fill_shuffles", &fill);
}

}  // namespace coinsolve::bindings

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "bindings/host.hpp"
#include "change/census.hpp"
#include "change/shuffles.hpp"
#include "change/solver.hpp"
#include "support/errors.hpp"

namespace coinsolve::bindings {
namespace {

using namespace change;
using Cells = std::vector<int32_t>;
using Boards = py::array_t<int32_t, py::array::c_style>;

const int32_t* one_board(const Cells& cells, const Grid& grid) {
  if (cells.size() != size_t(grid.size())) throw InputError("the cells do not fill the board");
  return cells.data();
}

const int32_t* goal(const std::optional<Cells>& target, const Grid& grid) {
  return target ? one_board(*target, grid) : nullptr;
}

Grid grid_of(const Boards& boards) { return {int(boards.shape(1)), int(boards.shape(2))}; }

void solve(Answers& answers, const Grid& grid, std::span<const int32_t> cells,
           const std::optional<Cells>& target, const std::string& name, const Call& call) {
  const Method method = name == "ida"     ? Method::kIda
                        : name == "table" ? Method::kTable
                                          : Method::kAuto;
  run(call, [&](Budget& budget) {
    solve_boards(grid, cells, goal(target, grid), {.method = method}, answers, budget);
    return true;
  });
}

py::list moves_of(const Answers& answers) {
  py::list moves(answers.moves.size());
  for (size_t i = 0; i < answers.moves.size(); ++i) {
    moves[i] = answers.lengths[i] < 0 ? py::object(py::none()) : py::str(answers.moves[i]);
  }
  return moves;
}

const char* obstacle(int rows, int cols, const Cells& cells, const std::optional<Cells>& target) {
  static constexpr const char* kNames[] = {"", "odd counts", "fixed order", "cyclic order",
                                           "parity"};
  const Grid grid(rows, cols);
  return kNames[int(find_obstacle(grid, one_board(cells, grid), goal(target, grid)))];
}

auto prepare_tables(int rows, int cols, const Cells& cells, const std::optional<Cells>& target,
                    const Call& call) {
  const Grid grid(rows, cols);
  return run(call, [&](Budget& budget) {
    std::vector<std::tuple<std::string, uint64_t, bool>> tables;
    for (const auto& table : prepare(grid, one_board(cells, grid), goal(target, grid), budget)) {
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
  one_board(first, grid_of(boards));
  const std::span cells(boards.mutable_data(), size_t(boards.size()));
  run(call, [&](Budget& budget) {
    seed ? fill_at_random(cells, first, *seed, budget) : fill_in_order(cells, first, budget);
    return true;
  });
}

}  // namespace

void bind_change(py::module_& module) {
  py::class_<Answers>(module, "Answers", py::module_local())
      .def(py::init<size_t, bool>())
      .def("solve_list",
           [](Answers& self, int rows, int cols, const Cells& cells,
              const std::optional<Cells>& target, const std::string& method,
              const Call& call) { solve(self, Grid(rows, cols), cells, target, method, call); })
      .def("solve_array",
           [](Answers& self, const Boards& boards, const std::optional<Cells>& target,
              const std::string& method, const Call& call) {
             solve(self, grid_of(boards), {boards.data(), size_t(boards.size())}, target, method,
                   call);
           })
      .def("lengths", [](const Answers& self) { return self.lengths; })
      .def("length_array",
           [](const Answers& self) {
             return py::array_t<int16_t>(py::ssize_t(self.lengths.size()), self.lengths.data());
           })
      .def("moves", &moves_of)
      .def("least_bound", [](const Answers& self) { return std::ranges::min(self.bounds); })
      .def_property_readonly("nodes", [](const Answers& self) { return self.nodes.load(); });
  module.def("obstacle", &obstacle);
  module.def("prepare", &prepare_tables);
  module.def("census", &census);
  module.def("fill_shuffles", &fill);
}

}  // namespace coinsolve::bindings

#include "bindings/boards.hpp"

namespace coinsolve::bindings {

using namespace change;

Cells::Cells(py::handle board) {
  const auto grid = board.attr("grid").cast<py::tuple>();
  rows = int(grid.size());
  cols = int(py::len(grid[0]));
  if (int64_t{rows} * cols > kMaxCells) throw InputError("a board has 1 to 64 cells");
  int32_t* cell = values.data();
  for (const py::handle item : grid) {
    const auto row = item.cast<py::tuple>();
    if (int(row.size()) != cols) throw InputError("the cells do not fill the board");
    for (const py::handle value : row) *cell++ = value.cast<int32_t>();
  }
}

py::tuple Cells::grid() const {
  py::tuple grid(rows);
  for (int r = 0; r < rows; ++r) {
    py::tuple row(cols);
    for (int c = 0; c < cols; ++c) {
      PyTuple_SET_ITEM(row.ptr(), c, py::int_(values[r * cols + c]).release().ptr());
    }
    PyTuple_SET_ITEM(grid.ptr(), r, row.release().ptr());
  }
  return grid;
}

Target::Target(py::handle target) {
  if (py::isinstance<py::str>(target)) {
    goal = target.cast<std::string_view>() == "sorted" ? Goal::kSorted : Goal::kGapFirst;
  } else if (!target.is_none()) {
    goal = Goal::kTarget;
    cells = Cells(target);
  }
}

BoardView Target::of(int rows, int cols, const int32_t* values) const {
  const bool fits = goal != Goal::kTarget || (rows == cells.rows && cols == cells.cols);
  return {fits ? rows : 0, cols, values, goal, cells.values.data()};
}

Method method_named(std::string_view name) {
  return name == "ida" ? Method::kIda : name == "table" ? Method::kTable : Method::kAuto;
}

Notation notation_named(std::string_view name) {
  return name == "coin" ? Notation::kCoin : name == "gap" ? Notation::kGap : Notation::kCell;
}

}  // namespace coinsolve::bindings

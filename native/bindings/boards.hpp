// Python's boards, as the engine's views of them.
#pragma once

#include "bindings/host.hpp"
#include "change/board_array.hpp"
#include "change/notation.hpp"
#include "change/solver.hpp"

namespace coinsolve::bindings {

// As a `Board`'s `grid`.
inline py::tuple grid_of(int rows, int cols, const int32_t* values) {
  py::tuple grid(rows);
  for (int r = 0; r < rows; ++r) {
    py::tuple row(cols);
    for (int c = 0; c < cols; ++c) {
      PyTuple_SET_ITEM(row.ptr(), c, py::int_(*values++).release().ptr());
    }
    PyTuple_SET_ITEM(grid.ptr(), r, row.release().ptr());
  }
  return grid;
}

// A copy of a `Board`'s cells.
struct Cells {
  Cells() = default;
  explicit Cells(py::handle board) {
    const auto grid = board.attr("grid").cast<py::tuple>();
    rows = int(grid.size());
    cols = int(py::len(grid[0]));
    if (int64_t{rows} * cols > change::kMaxCells) throw InputError("a board has 1 to 64 cells");
    int32_t* cell = values.data();
    for (const py::handle item : grid) {
      const auto row = item.cast<py::tuple>();
      if (int(row.size()) != cols) throw InputError("the cells do not fill the board");
      for (const py::handle value : row) *cell++ = value.cast<int32_t>();
    }
  }

  change::BoardView view() const { return {rows, cols, values.data()}; }
  // In lexicographic order. The gap stays in the last cell.
  void next_shuffle() { std::next_permutation(values.begin(), values.begin() + rows * cols - 1); }

  int rows = 0, cols = 0;
  std::array<int32_t, change::kMaxCells> values{};
};

// A checked target: None, "sorted", "gap-first" or a `Board`.
struct Target {
  using Goal = change::Goal;

  explicit Target(py::handle target) {
    if (py::isinstance<py::str>(target)) {
      goal = target.cast<std::string_view>() == "sorted" ? Goal::kSorted : Goal::kGapFirst;
    } else if (!target.is_none()) {
      goal = Goal::kTarget;
      cells = Cells(target);
    }
  }

  // It has no rows, and so is no board, if the target has another shape.
  change::BoardView of(int rows, int cols, const int32_t* values) const {
    const bool fits = goal != Goal::kTarget || (rows == cells.rows && cols == cells.cols);
    return {fits ? rows : 0, cols, values, goal, cells.values.data()};
  }
  change::BoardView of(const Cells& board) const {
    return of(board.rows, board.cols, board.values.data());
  }

  Goal goal = Goal::kMirror;
  Cells cells;
};

inline change::EncodedBoard encode(py::handle board, py::handle target) {
  return change::EncodedBoard(Target(target).of(Cells(board)));
}

inline change::Method method_named(std::string_view name) {
  using change::Method;
  return name == "ida" ? Method::kIda : name == "table" ? Method::kTable : Method::kAuto;
}

inline change::Notation notation_named(std::string_view name) {
  using change::Notation;
  return name == "coin" ? Notation::kCoin : name == "gap" ? Notation::kGap : Notation::kCell;
}

}  // namespace coinsolve::bindings

// Python's boards, as the engine's views of them.
#pragma once

#include "bindings/host.hpp"
#include "change/board_array.hpp"
#include "change/notation.hpp"
#include "change/solver.hpp"

namespace coinsolve::bindings {

// A copy of a `Board`'s cells.
struct Cells {
  Cells() = default;
  explicit Cells(py::handle board);

  // As a `Board`'s `grid`.
  py::tuple grid() const;
  change::BoardView view() const { return {rows, cols, values.data()}; }
  // In lexicographic order. The gap stays in the last cell.
  void next_shuffle() { std::next_permutation(values.begin(), values.begin() + rows * cols - 1); }

  int rows = 0, cols = 0;
  std::array<int32_t, change::kMaxCells> values{};
};

// A checked target: None, "sorted", "gap-first" or a `Board`.
struct Target {
  explicit Target(py::handle target);

  // It has no rows, and so is no board, if the target has another shape.
  change::BoardView of(int rows, int cols, const int32_t* values) const;
  change::BoardView of(const Cells& board) const {
    return of(board.rows, board.cols, board.values.data());
  }

  change::Goal goal = change::Goal::kMirror;
  Cells cells;
};

inline change::EncodedBoard encode(py::handle board, py::handle target) {
  return change::EncodedBoard(Target(target).of(Cells(board)));
}

change::Method method_named(std::string_view name);
change::Notation notation_named(std::string_view name);

}  // namespace coinsolve::bindings

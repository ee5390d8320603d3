// A heuristic for a target that needs no table.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "change/model/puzzle.hpp"

namespace coinsolve::change {

// For each chosen kind and each line between two rows or columns, the coins that must cross it to
// reach the target. A move takes one coin across one line. With distinct coins this is the
// Manhattan distance; with like coins it is at most the cost of their best matching.
class Manhattan {
 public:
  using CellsByKind = std::array<CellSet, kMaxCells>;
  struct State {
    CellsByKind cells;
    int crossings;
  };

  Manhattan(const Puzzle& puzzle, uint32_t kinds)
      : grid_(puzzle.grid), kinds_(kinds), wanted_(cells_by_kind(*puzzle.target)) {
    for (int cell = 0; cell < grid_.size(); ++cell) {
      for (int col = grid_.col(cell); col < grid_.cols(); ++col) up_to_col_[col] |= 1u << cell;
      for (int row = grid_.row(cell); row < grid_.rows(); ++row) up_to_row_[row] |= 1u << cell;
    }
  }

  int load(const Board& board, State& state) const {
    state = {cells_by_kind(board), 0};
    for (uint32_t left = kinds_; left; left &= left - 1) {
      const int kind = std::countr_zero(left);
      const auto add = [&](CellSet side) {
        state.crossings += surplus(state.cells[kind], kind, side);
      };
      std::for_each_n(up_to_col_.begin(), grid_.cols(), add);
      std::for_each_n(up_to_row_.begin(), grid_.rows(), add);
    }
    return state.crossings;
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(const State& old, State& state, const Board&, Slide slide) const {
    const int first = std::min(slide.from, slide.to);
    const CellSet side = kVertical ? up_to_row_[grid_.row(first)] : up_to_col_[grid_.col(first)];
    const CellSet before = old.cells[slide.kind], after = before ^ slide.cells();
    const int change = surplus(after, slide.kind, side) - surplus(before, slide.kind, side);
    state.cells = old.cells;
    state.cells[slide.kind] = after;
    state.crossings = old.crossings + change * int(kinds_ >> slide.kind & 1);
  }

  int finish(const State& state, Slide) const { return state.crossings; }

 private:
  CellsByKind cells_by_kind(const Board& board) const {
    CellsByKind cells{};
    for (int cell = 0; cell < grid_.size(); ++cell) {
      if (cell != board.gap) cells[board.kinds[cell]] |= CellSet{1} << cell;
    }
    return cells;
  }

  int surplus(CellSet cells, int kind, CellSet side) const {
    return std::abs(std::popcount(cells & side) - std::popcount(wanted_[kind] & side));
  }

  Grid grid_;
  uint32_t kinds_;
  CellsByKind wanted_;
  std::array<CellSet, kMaxCells> up_to_col_{}, up_to_row_{};
};

}  // namespace coinsolve::change

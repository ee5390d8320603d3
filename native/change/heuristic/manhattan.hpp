// A heuristic for a target that needs no table.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "change/board.hpp"
#include "change/puzzle.hpp"
#include "support/cpu.hpp"

namespace coinsolve::change {

// For each kind and each line between two rows or columns, the coins that must cross it to
// reach the target. A move takes one coin across one line. With distinct coins this is the
// Manhattan distance; with like coins it is at most the cost of their best matching.
class Manhattan {
 public:
  using State = int;

  explicit Manhattan(const Puzzle& puzzle) : grid_(puzzle.grid), kinds_(int(puzzle.counts.size())) {
    for (int cell = 0; cell < grid_.size(); ++cell) {
      const LargeCellSet own = LargeCellSet{1} << cell;
      wanted_[puzzle.target->kinds[cell]] |= own;
      for (int col = grid_.col(cell); col < grid_.cols(); ++col) up_to_[col] |= own;
      for (int row = grid_.row(cell); row < grid_.rows(); ++row) up_to_[grid_.cols() + row] |= own;
    }
  }

  int load(const Board& board, State& crossings) const {
    crossings = 0;
    for (int kind = 0; kind < kinds_; ++kind) {
      const LargeCellSet cells = cells_holding(board.kinds, kind);
      for (int line = 0; line < grid_.cols() + grid_.rows(); ++line) {
        crossings += surplus(cells, kind, up_to_[line]);
      }
    }
    return crossings;
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(State old, State& crossings, const auto& kinds, Slide slide) const {
    const int first = std::min(slide.from, slide.to);
    const LargeCellSet side =
        up_to_[kVertical ? grid_.cols() + grid_.row(first) : grid_.col(first)];
    const LargeCellSet before = cells_holding(kinds, slide.kind), after = before ^ slide.cells();
    crossings = old + surplus(after, slide.kind, side) - surplus(before, slide.kind, side);
  }

  int finish(State crossings, Slide) const { return crossings; }

 private:
  int surplus(LargeCellSet cells, int kind, LargeCellSet side) const {
    return std::abs(std::popcount(cells & side) - std::popcount(wanted_[kind] & side));
  }

  Grid grid_;
  int kinds_;
  std::array<LargeCellSet, kKindSlots> wanted_{};
  std::array<LargeCellSet, kMaxCells + 1> up_to_{};  // each column, then each row
};

}  // namespace coinsolve::change

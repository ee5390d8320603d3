// A heuristic for the mirror goal that needs no table.
#pragma once

#include "change/board.hpp"

namespace coinsolve::change {

// The pairs of mirror cells that differ. A move changes two cells, and the one that the gap
// enters cannot match its image afterwards, so a move mends at most one pair.
class Mismatches {
 public:
  using State = int;

  explicit Mismatches(const Grid& grid) : grid_(grid) {}

  int load(const Board& board, State& mismatches) const {
    mismatches = 0;
    for (int cell = 0; cell < grid_.half(); ++cell) {
      mismatches += differs(board.kinds, cell, board.kinds[cell]);
    }
    return mismatches;
  }

  // Neighbouring cells are never each other's image, so the two changes are independent.
  template <bool>
  COINSOLVE_HOT void start(State old, State& mismatches, const auto& kinds, Slide slide) const {
    const auto on_filling = [&](int cell) {
      return differs(kinds, cell, slide.kind) - differs(kinds, cell, kNoCoin);
    };
    mismatches = old + on_filling(slide.to) - on_filling(slide.from);
  }

  int finish(State mismatches, Slide) const { return mismatches; }

 private:
  int differs(const auto& kinds, int cell, int kind) const {
    return int{grid_.mirror(cell) != cell} & int{kinds[grid_.mirror(cell)] != kind};
  }

  Grid grid_;
};

}  // namespace coinsolve::change

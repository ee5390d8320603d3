// The best solution that the time allows, with a proved lower bound.
#pragma once

#include "change/puzzle.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

struct Approximation {
  Moves moves;
  int lower_bound = 0;
  uint64_t nodes = 0;

  bool is_optimal() const { return lower_bound >= int(moves.size()); }
};

// The board can be solved. Once there is a first solution, neither the timeout nor a failed
// allocation loses it: either ends the call with the best so far.
Approximation approximate(const Puzzle& puzzle, const Board& board, Budget& budget);

// Solves a board as a person would: a row at a time, and the last two rows a column at a time.
// The solution is long, but there always is one, within about a millisecond, if the board
// can be solved.
Moves solve_row_by_row(const Puzzle& puzzle, const Board& board);

}  // namespace coinsolve::change

// Solves a board as a person would: a row at a time, and the last two rows a column at a time.
// The solution is long, but there always is one, within about a millisecond.
#pragma once

#include "change/puzzle.hpp"

namespace coinsolve::change {

// `board` can be solved.
Moves solve_row_by_row(const Puzzle& puzzle, const Board& board);

}  // namespace coinsolve::change

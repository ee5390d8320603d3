// The best bound for one board that needs neither a table nor a search.
#pragma once

#include "change/puzzle.hpp"

namespace coinsolve::change {

// For the mirror goal it is `Mismatches`. For a target it is the Manhattan distance, with like
// coins sent to their homes in the cheapest way: a solution sends them in some way, one step a
// move. Every way has the parity of the length. The board can be solved.
int table_free_bound(const Puzzle& puzzle, const Board& board);

}  // namespace coinsolve::change

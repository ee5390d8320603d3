// Monte Carlo tree search (UCT, by Kocsis and Szepesvari), in which each side plays for itself.
#pragma once

#include <vector>

#include "fight/position.hpp"
#include "support/budget.hpp"

namespace coinsolve::fight {

// The plausible moves, most promising first: a guess, and never empty. It plays until the budget's
// time is up, `most_playouts` are played, or more would tell little. Play-outs are counted as the
// budget's progress.
std::vector<Move> rank_by_playouts(const Position& root, Seats team, uint64_t seed,
                                   uint32_t most_playouts, Budget& budget);

}  // namespace coinsolve::fight

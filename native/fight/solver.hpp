// The entry points of the FIGHT engine. A team of 0 asks for the one seat that beats all others.
#pragma once

#include <optional>
#include <vector>

#include "fight/prover.hpp"
#include "support/budget.hpp"

namespace coinsolve::fight {

class ProofCheckpoint;

struct Verdict {
  Seats winners = 0;
  std::optional<int> plies;
  std::optional<Move> move;
};

// It goes on from any `checkpoint`, and adds to it. Throws InputError if `team` holds every seat,
// or one that does not exist.
Verdict solve(const Position& position, Seats team, bool winner_only, Tactics tactics,
              Budget& budget, ProofCheckpoint* checkpoint = nullptr);

// The verdict after each of `moves`, best first for the mover. Equals keep their order.
std::vector<Verdict> analyze(const Position& position, Seats team, const std::vector<Move>& moves,
                             bool winner_only, Budget& budget);

// The moves of best play to the end, each as `solve` gives it. Throws InputError if more than two
// seats hold coins.
std::vector<Move> best_line(const Position& position, Budget& budget);

}  // namespace coinsolve::fight

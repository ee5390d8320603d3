// The entry points of the FIGHT engine. A team of 0 asks for the one seat that beats all others.
#pragma once

#include <optional>
#include <vector>

#include "fight/prover.hpp"
#include "support/budget.hpp"
#include "support/pages.hpp"

namespace coinsolve::fight {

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

struct Advice {
  Move move;    // always legal
  bool proved;  // to win for the mover's side
};

// A move for any position: a win if one is proved in time, or else the best guess that is not
// proved to let an opponent force a win, if there is one. Running out of time or memory is no
// error. Throws InputError if the game is over. `playouts` also limits the proofs' nodes, so that
// the budget needs no timeout.
Advice advise(const Position& position, Seats team, uint64_t seed, std::optional<uint32_t> playouts,
              Budget& budget);

// Every unfinished position that two players can reach, mover first, with its value.
struct Tabulation {
  size_t count = 0;
  uint64_t nodes = 0;
  Pages hands;       // int16_t [count][2][denominations]
  Pages table;       // int16_t [count][denominations]
  Pages mover_wins;  // bool [count]
  Pages plies;       // int32_t [count]
};

// At most two seats hold coins.
Tabulation tabulate(const Position& position, Budget& budget);

}  // namespace coinsolve::fight

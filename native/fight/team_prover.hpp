// Proves who wins with three or more players. No one move order suits all games: they differ fifty
// times either way. So several take turns over one transposition table (an algorithm portfolio).
#pragma once

#include "fight/prover.hpp"

namespace coinsolve::fight {

class TeamProver {
 public:
  // For `root` and all that can follow it. Nodes are counted as the budget's progress.
  TeamProver(const Position& root, Seats team, Tactics tactics, Budget& budget,
             ProofCheckpoint* checkpoint = nullptr);

  // The exact answer. The game is not over.
  Proof prove(const Position& position);

 private:
  Proof take_turns(const Position& position, Seats attackers, int threshold);

  const Seats team_;
  const Tactics tactics_;
  Budget& budget_;
  const std::unique_ptr<Prover> prover_;
};

}  // namespace coinsolve::fight

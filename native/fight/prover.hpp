// Answers one query about a position and those that follow it, with one transposition table.
#pragma once

#include <memory>
#include <optional>

#include "fight/ordering.hpp"
#include "fight/query.hpp"
#include "support/budget.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {

class ProofCheckpoint;

struct Proof {
  bool team_wins;
  std::optional<Move> move;  // a winning one, if the mover's side wins
};

struct StackFull : LimitError {
  StackFull() : LimitError("this game is too deep for the memory limit") {}
};

class Prover {
 public:
  static constexpr uint64_t kNoNodeLimit = UINT64_MAX;

  // Nodes are counted as the budget's progress. It goes on from any `checkpoint`, and adds to it.
  static std::unique_ptr<Prover> make(const Position& root, const Query& query, Budget& budget,
                                      ProofCheckpoint* checkpoint = nullptr);
  virtual ~Prover() = default;

  // The exact answer at `threshold`, or nothing once the budget's progress has reached
  // `node_limit`. A later call finds this one's work in the table. The game is not over.
  virtual std::optional<Proof> prove(const Position& position, const Ordering& ordering,
                                     int threshold, uint64_t node_limit) = 0;
};

}  // namespace coinsolve::fight

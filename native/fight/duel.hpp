// Two opponents: who wins, in how many plies, and by which move.
#pragma once

#include <memory>
#include <optional>

#include "fight/prover.hpp"
#include "fight/tablebase.hpp"

namespace coinsolve::fight {

// Searches at first, and changes to a Tablebase once the search has cost a share of its price.
class Duel {
 public:
  struct Result {
    int winner;
    std::optional<int> plies;
  };

  // `root` has two seats, and both hold coins. The questions are about it and what follows it.
  Duel(const Position& root, bool with_plies, Tactics tactics, Budget& budget,
       ProofCheckpoint* checkpoint = nullptr);

  Result result(const Position& position);
  // A move that keeps to `result`: the smallest coin, the most cents, then the larger coins.
  // The mover is the winner, or else `result` has plies.
  Move best_move(const Position& position, const Result& result);

  bool may_build_tablebase() const { return node_limit_ != Prover::kNoNodeLimit; }

 private:
  bool wins(const Position& position, int seat, std::optional<int> within_plies);
  std::optional<bool> search(const Position& position, int seat, std::optional<int> within_plies);
  void build_tablebase();

  const Position root_;
  const bool with_plies_;
  const Query query_;
  const TablebaseIndex index_;
  Budget& budget_;
  ProofCheckpoint* const checkpoint_;
  uint64_t node_limit_ = Prover::kNoNodeLimit;
  std::unique_ptr<Prover> prover_;
  std::optional<Tablebase> tablebase_;
};

}  // namespace coinsolve::fight

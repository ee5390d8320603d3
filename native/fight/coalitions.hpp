// Which side wins, for every way to split the seats in two.
#pragma once

#include "fight/solver.hpp"

namespace coinsolve::fight {

class Coalitions {
 public:
  explicit Coalitions(const Position& position);

  // Goes on from the checkpoint, and adds to it from here on.
  void use(ProofCheckpoint& checkpoint);
  // Searches the open splits. What it has proved stands, even if it throws.
  void decide(Budget& budget);
  // One side of each open split, the most lopsided first, as those are the quickest.
  std::vector<Seats> open() const;
  void record(Seats team, bool wins);
  // By team, with nothing for what is open.
  const std::vector<std::optional<bool>>& wins() const { return wins_; }

 private:
  void infer_from(Seats winners);

  const Position position_;
  ProofCheckpoint* checkpoint_ = nullptr;
  std::vector<std::optional<bool>> wins_;
};

}  // namespace coinsolve::fight

// Which side wins, for every way to split the seats in two.
#pragma once

#include <algorithm>
#include <bit>

#include "fight/checkpoint.hpp"
#include "fight/solver.hpp"

namespace coinsolve::fight {

class Coalitions {
 public:
  explicit Coalitions(const Position& position)
      : position_(position), wins_(only(position.game.seats)) {
    infer_from(position.live());
  }

  // Goes on from the file, and adds to it from here on.
  void resume(Checkpoint& file, Budget& budget) {
    checkpoint_ = std::make_unique<ProofCheckpoint>(file, "coalitions", position_, budget);
    for (const Seats team : open()) {
      if (const auto wins = checkpoint_->verdict(team)) infer_from(*wins ? team : ~team);
    }
  }

  // Searches the open splits. What it has proved stands, and its nodes count, even if it throws.
  void decide(Budget& budget) {
    const auto search = [&] { prove_splits(budget); };
    try {
      checkpoint_ ? checkpoint_->run(search) : search();
    } catch (const LimitError&) {
      nodes += budget.nodes();
      throw;
    }
    nodes += budget.nodes();
  }

  // One side of each open split, the most lopsided first, as those are the quickest.
  std::vector<Seats> open() const {
    const auto size = [](Seats team) { return std::pair(std::popcount(team), team); };
    const Seats live = position_.live();
    std::vector<Seats> teams;
    for (Seats team = 0; team <= live; ++team) {
      const bool is_smaller_side = (team & ~live) == 0 && size(team) < size(live & ~team);
      if (is_smaller_side && !wins_[team]) teams.push_back(team);
    }
    std::sort(teams.begin(), teams.end(), [&](Seats a, Seats b) { return size(a) < size(b); });
    return teams;
  }

  void record(Seats team, bool wins) {
    infer_from(wins ? team : ~team);
    if (checkpoint_) checkpoint_->record_verdict(team, wins);
  }

  // By team, with nothing for what is open.
  const std::vector<std::optional<bool>>& wins() const { return wins_; }

  uint64_t nodes = 0;

 private:
  static constexpr uint64_t kFirstAllowance = 1 << 16, kAllowanceGrowth = 4;

  // New members can play as they would have as opponents, so a team that contains a winning team
  // wins. Seats that are out make no difference.
  void infer_from(Seats winners) {
    const Seats all = position_.all_seats(), needed = winners & position_.live();
    for (Seats team = 0; team <= all; ++team) {
      if ((needed & ~team) == 0) {
        wins_[team] = true;
        wins_[all & ~team] = false;
      }
    }
  }

  // Against a timeout, the splits take turns, so that a hard one hides no easy one. That repeats
  // work, which a search that will go on from its checkpoint had better spare.
  void prove_splits(Budget& budget) {
    const bool take_turns = budget.limits().seconds < 1e9 && !checkpoint_;
    for (uint64_t allowance = kFirstAllowance; !open().empty(); allowance *= kAllowanceGrowth) {
      for (const Seats team : open()) {
        if (wins_[team]) continue;
        Tactics tactics;
        if (take_turns && open().size() > 1) tactics.most_nodes = budget.nodes() + allowance;
        try {
          const Verdict verdict = solve(position_, team, true, tactics, budget, checkpoint_.get());
          record(team, verdict.winners == team);
        } catch (const OutOfNodes&) {
          // Its next turn is longer.
        }
      }
    }
  }

  const Position position_;
  std::unique_ptr<ProofCheckpoint> checkpoint_;
  std::vector<std::optional<bool>> wins_;
};

}  // namespace coinsolve::fight

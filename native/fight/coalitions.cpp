#include "fight/coalitions.hpp"

#include <algorithm>
#include <bit>

#include "fight/checkpoint.hpp"

namespace coinsolve::fight {

constexpr uint64_t kFirstAllowance = 1 << 16, kAllowanceGrowth = 4;

Coalitions::Coalitions(const Position& position)
    : position_(position), wins_(only(position.game.seats)) {
  infer_from(position.live());
}

void Coalitions::use(ProofCheckpoint& checkpoint) {
  checkpoint_ = &checkpoint;
  for (const Seats team : open()) {
    if (const auto wins = checkpoint.verdict(team)) infer_from(*wins ? team : ~team);
  }
}

void Coalitions::decide(Budget& budget) {
  // Against a timeout, the splits take turns, so that a hard one hides no easy one. That repeats
  // work, which a search that will go on from its checkpoint had better spare.
  const bool take_turns = budget.limits().seconds < 1e9 && !checkpoint_;
  for (uint64_t allowance = kFirstAllowance; !open().empty(); allowance *= kAllowanceGrowth) {
    for (const Seats team : open()) {
      if (wins_[team]) continue;
      Tactics tactics;
      if (take_turns && open().size() > 1) tactics.most_nodes = budget.nodes() + allowance;
      try {
        record(team, solve(position_, team, true, tactics, budget, checkpoint_).winners == team);
      } catch (const OutOfNodes&) {
        // Its next turn is longer.
      }
    }
  }
}

std::vector<Seats> Coalitions::open() const {
  const Seats live = position_.live();
  std::vector<Seats> teams;
  for (Seats team = 0; team <= live; ++team) {
    const Seats rest = live & ~team;
    const bool smaller =
        std::pair(std::popcount(team), team) < std::pair(std::popcount(rest), rest);
    if ((team & ~live) == 0 && smaller && !wins_[team]) teams.push_back(team);
  }
  std::stable_sort(teams.begin(), teams.end(),
                   [](Seats a, Seats b) { return std::popcount(a) < std::popcount(b); });
  return teams;
}

void Coalitions::record(Seats team, bool wins) {
  infer_from(wins ? team : ~team);
  if (checkpoint_) checkpoint_->record_verdict(team, wins);
}

// New members can play as they would have as opponents, so a team that contains a winning team
// wins. Seats that are out make no difference.
void Coalitions::infer_from(Seats winners) {
  const Seats all = position_.all_seats(), needed = winners & position_.live();
  for (Seats team = 0; team <= all; ++team) {
    if ((needed & ~team) == 0) {
      wins_[team] = true;
      wins_[all & ~team] = false;
    }
  }
}

}  // namespace coinsolve::fight

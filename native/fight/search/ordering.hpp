// Which moves to try first. This decides the size of a proof, never its result.
#pragma once

#include <algorithm>
#include <bit>

#include "fight/search/question.hpp"

namespace coinsolve::fight {

// Lose few cents, and count a penny five times, as it is a turn for almost nothing. Where that
// ties, the larger side plays small coins, which its members can pick up; the other plays large.
// Between unequal sides, a penny counts thirteen times if an opponent would be the next to take it.
class Ordering {
 public:
  // What each coin adds to a move's score.
  struct Weights {
    std::array<int64_t, kMaxDenominations> played, taken;
  };

  Ordering(const Position& root, const Question& question)
      : team_(question.team),
        lead_(2 * std::popcount(root.live() & team_) - std::popcount(root.live())) {
    for (const bool in_team : {false, true}) {
      for (const bool foe_takes : {false, true}) {
        weights_[in_team][foe_takes] =
            weigh(root.game, in_team ? lead_ : -lead_, foe_takes, question.tactics.second_order);
      }
    }
  }

  const Weights& for_turn(const Position& position, int mover) const {
    return weights_[has(team_, mover)][lead_ != 0 && foe_takes_pennies_next(position, mover)];
  }

 private:
  // In sixteenths of the smallest coin. The figures were found by trial.
  static Weights weigh(const Game& game, int lead, bool foe_takes, bool second) {
    const int penny_bonus = (second && lead != 0 ? 32 : 64) + foe_takes * (second ? 96 : 128);
    const int coin_bonus = second && lead == 0 ? 32 : 0;
    const int rank_bonus = lead > 0 ? -9 : second ? 32 : 8;
    const int64_t penny = game.values[0];
    Weights weights{};
    for (int d = 0; d < game.denominations; ++d) {
      weights.taken[d] =
          16 * int64_t{game.values[d]} + penny * (coin_bonus + (d == 0) * penny_bonus);
      weights.played[d] = penny * d * rank_bonus - weights.taken[d];
    }
    return weights;
  }

  bool foe_takes_pennies_next(const Position& position, int mover) const {
    const Game& game = position.game;
    for (int place = 1; place < game.seats; ++place) {
      const int seat = mover + place - (mover + place < game.seats ? 0 : game.seats);
      const auto coins = position.hands[seat].begin();
      if (std::any_of(coins + 1, coins + game.denominations, [](int count) { return count > 0; })) {
        return has(team_, seat) != has(team_, mover);
      }
    }
    return false;
  }

  Seats team_;
  int lead_;  // the team's seats less its opponents', at the root
  std::array<std::array<Weights, 2>, 2> weights_;
};

}  // namespace coinsolve::fight

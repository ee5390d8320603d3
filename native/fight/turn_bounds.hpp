// How many turns a hand can last. It lasts at least one for each coin, since a turn plays one.
#pragma once

#include <algorithm>

#include "fight/position.hpp"

namespace coinsolve::fight {

// A coin lasts at most its own turn plus the turns of its change. The change holds no more than
// all the smaller coins in the game, and no more turns a cent than the best of them. With the
// usual coins under the standard rule, this comes to a coin's value in cents.
class TurnBounds {
 public:
  explicit TurnBounds(const Game& game) {
    int64_t all_smaller = 0;
    for (int coin = 0; coin < game.denominations; ++coin) {
      int64_t by_value = 0;
      for (int d = 0; d < coin; ++d) {
        by_value = std::max(by_value, game.room(coin) * turns_[d] / game.values[d]);
      }
      turns_[coin] = std::min(kForever, 1 + std::min(all_smaller, by_value));
      // A bound that was cut short is no bound, and neither is any that builds on it.
      if (coin > 0 && turns_[coin - 1] == kForever) turns_[coin] = kForever;
      all_smaller += game.totals[coin] * turns_[coin];
    }
  }

  // Bounds that say only whether a hand is empty.
  static TurnBounds loosest(const Game& game) {
    TurnBounds bounds(game);
    bounds.turns_.fill(kForever);
    return bounds;
  }

  int64_t most_of_coin(int coin) const { return turns_[coin]; }
  int64_t most_of_hand(const Pile& hand) const {
    int64_t turns = 0;
    for (int d = 0; d < kMaxDenominations; ++d) turns += hand[d] * turns_[d];
    return turns;
  }

 private:
  // More than any number of coins or plies that a bound is compared with.
  static constexpr int64_t kForever = int64_t{1} << 30;

  std::array<int64_t, kMaxDenominations> turns_{};
};

}  // namespace coinsolve::fight

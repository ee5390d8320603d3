// How many turns a hand can last. It lasts at least one for each coin, since a turn plays one.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "fight/position.hpp"
#include "fight/prover.hpp"
#include "support/assert.hpp"

namespace coinsolve::fight {

// A coin lasts at most its own turn plus the turns of its change. The change holds no more than
// all the smaller coins in the game, and no more turns a cent than the best of them. With the
// usual coins under the standard rule, this comes to a coin's value in cents.
class TurnBounds {
 public:
  // Loose bounds say only whether a hand is empty.
  explicit TurnBounds(const Game& game, bool is_loose = false) {
    int64_t all_smaller = 0;
    for (int coin = 0; coin < game.denominations; ++coin) {
      int64_t by_value = 0;
      for (int d = 0; d < coin; ++d) {
        by_value = std::max(by_value, game.room(coin) * turns_[d] / game.values[d]);
      }
      turns_[coin] = std::min(kForever, 1 + std::min(all_smaller, by_value));
      // A bound that was cut short is no bound, and neither is any that builds on it.
      if (is_loose || (coin > 0 && turns_[coin - 1] == kForever)) turns_[coin] = kForever;
      all_smaller += game.totals[coin] * turns_[coin];
    }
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

// The fewest and the most turns that a hand can last.
struct Turns {
  int64_t fewest, most;
};

// Decides positions without search. Each seat goes out no sooner than after a turn for each of
// its coins, and no later than after its TurnBounds. A side has won if one of its seats is sure to
// outlast every opponent, whatever anyone plays. This judges the hands that the mover could have
// after his move.
class StaticCutoff {
 public:
  COINSOLVE_HOT StaticCutoff(const std::array<Turns, kMaxSeats>& turns, int seats, int mover,
                             const Query& query, int threshold) {
    const bool in_team = has(query.team, mover);
    for (int place = seats - 1, seat = mover; place > 0; --place) {
      seat = (seat == 0 ? seats : seat) - 1;
      Turns& side = has(query.team, seat) == in_team ? friends_ : foes_;
      side.fewest = std::max(side.fewest, turns[seat].fewest * kRound + place);
      side.most = std::max(side.most, turns[seat].most * kRound + place);
      if (turns[seat].fewest > 0) next_mover_ = seat;
    }
    if (threshold == 0) return;
    // A deadline is the same as going out just after it.
    const int plies = query.range - std::abs(threshold);
    COINSOLVE_ASSERT(seats == 2 && plies >= 0);
    const int64_t deadline = plies / 2 * kRound + (plies % 2 ? kLastPlace : 1) + 1;
    if (in_team == (threshold > 0)) {
      own_deadline_ = deadline;
    } else {
      foes_ = {std::min(foes_.fewest, deadline), std::min(foes_.most, deadline)};
    }
  }

  int next_mover() const { return next_mover_; }
  // For the mover's side, from the turns of his new hand. False means only "not known".
  bool is_won(int64_t fewest) const { return lasts(friends_.fewest, fewest) > foes_.most; }
  bool is_lost(int64_t most) const { return lasts(friends_.most, most) < foes_.fewest; }

 private:
  // A moment is the round, then the place in it. After his move, the mover comes last.
  static constexpr int64_t kRound = 8, kLastPlace = 7;
  static_assert(kMaxSeats <= kLastPlace && kLastPlace < kRound);

  int64_t lasts(int64_t friends, int64_t own_turns) const {
    return std::min(own_deadline_, std::max(friends, own_turns * kRound + kLastPlace));
  }

  Turns friends_{}, foes_{};  // the moments at which each side's last seat can go out
  int64_t own_deadline_ = INT64_MAX;
  int next_mover_ = 0;
};

}  // namespace coinsolve::fight

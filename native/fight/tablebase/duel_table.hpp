// The value of every two-player position, found in one sweep from the end of the game backward.
// Where most positions can be reached, that is far faster than searching them.
#pragma once

#include "fight/tablebase/duel_index.hpp"
#include "support/pages.hpp"

namespace coinsolve::fight {

class DuelTable {
 public:
  static constexpr int kMostPlies = INT16_MAX - 1;

  struct Value {
    bool mover_wins;
    int plies;
  };

  static double bytes(const DuelIndex& index);
  // An estimate in nanoseconds, made from counts alone.
  static double cost(const DuelIndex& index);

  // The caller has checked that it fits.
  DuelTable(const DuelIndex& index, Budget& budget);

  // False if some game is longer than kMostPlies. No value may be used then.
  bool is_sound() const { return sound_; }
  const std::vector<Pile>& purses() const { return purses_; }
  Value value(size_t entry) const {
    const int score = scores_.as<Score>()[entry];
    return {score > 0, kWon - (score > 0 ? score : -score)};
  }

 private:
  // For the mover: kWon less the plies for a win, and minus that for a loss.
  using Score = int16_t;
  static constexpr Score kWon = INT16_MAX;

  void solve_pair(const Pile& first, const Pile& second, Score* scratch, Pacer& pacer);
  void spend_larger(const Pile& mover, const Pile& other, Score* replies, Pacer& pacer) const;

  const DuelIndex& index_;
  std::vector<Pile> purses_;
  Pages scores_;
  std::atomic<bool> sound_{true};
};

}  // namespace coinsolve::fight

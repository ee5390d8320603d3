// The value of every two-player position, by retrograde analysis: one pass backward from the end of
// the game. Where most positions can be reached, that is far faster than searching them.
#pragma once

#include "fight/tablebase_index.hpp"
#include "support/pages.hpp"

namespace coinsolve::fight {

class Tablebase {
 public:
  struct Value {
    bool mover_wins;
    int plies;
  };

  static double bytes(const TablebaseIndex& index);
  // An estimate in nanoseconds, made from counts alone.
  static double cost(const TablebaseIndex& index);

  // Whether building it is wide enough to share between threads.
  static bool suits_threads(const TablebaseIndex& index);

  // The caller has checked that it fits.
  Tablebase(const TablebaseIndex& index, Budget& budget);

  // False if some game is too long for a Score. No value may be used then.
  bool is_sound() const { return sound_; }
  const std::vector<Pile>& larger_sets() const { return larger_sets_; }
  // Exact for every position that can follow the index's root.
  Value value(size_t entry) const {
    COINSOLVE_ASSERT(is_sound() && double(entry) < index_.entries());
    const int score = scores_.as<Score>()[entry];
    return {score > 0, kWon - (score > 0 ? score : -score)};
  }

 private:
  // For the mover: kWon less the plies for a win, and minus that for a loss.
  using Score = int16_t;
  static constexpr Score kWon = INT16_MAX;

  COINSOLVE_HOT void solve_pair(const Pile& first, const Pile& second, Score* scratch,
                                Pacer& pacer);
  COINSOLVE_HOT void spend_larger(const Pile& mover, const Pile& other, Score* replies,
                                  Pacer& pacer) const;

  const TablebaseIndex& index_;
  std::vector<Pile> larger_sets_;
  Pages scores_;
  std::atomic<bool> sound_{true};
};

}  // namespace coinsolve::fight

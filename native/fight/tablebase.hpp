// The value of every two-player position, by retrograde analysis: one pass backward from the end of
// the game. Where most positions can be reached, that is far faster than searching them.
#pragma once

#include <algorithm>
#include <vector>

#include "fight/moves.hpp"
#include "support/assert.hpp"
#include "support/pages.hpp"

namespace coinsolve::fight {

// A dense perfect index of two-player positions, mover first: one factor a denomination, for the
// pair of counts in the two hands. The table holds the rest.
//
// Pennies are the coins of the lowest value. The two hands' sets of *larger* coins pick a *slice*,
// a triangle with an entry for each way to hold the pennies:
//
//   mover's pennies 0:  other's 0 1 2 3
//                   1:          0 1 2
//                   2:          0 1
//                   3:          0
class TablebaseIndex {
 public:
  // For two seats: `root` and all that can follow it.
  explicit TablebaseIndex(const Position& root) : game_(root.game) {
    COINSOLVE_ASSERT(game_.seats == 2);
    const Pile first = game_.most_held(root.hands[0]), second = game_.most_held(root.hands[1]);
    size_t stride = 1;
    for (int d = 0; d < game_.denominations; ++d) {
      most_[d] = std::max(first[d], second[d]);
      shared_[d] = int16_t(std::min<int>(game_.totals[d], first[d] + second[d]));
      rows_[d] = {0};
      for (int held = 0; held <= most_[d]; ++held) {
        rows_[d].push_back(rows_[d].back() + std::min<int>(most_[d], shared_[d] - held) + 1);
      }
      strides_[d] = stride;
      stride *= rows_[d].back();
      entries_ *= double(rows_[d].back());
      if (d > 0) larger_sets_ *= most_[d] + 1;
    }
  }

  // Estimates, which hold even for an index that is too large to use.
  double entries() const { return entries_; }
  double larger_sets() const { return larger_sets_; }

  const Game& game() const { return game_; }
  int most_pennies() const { return most_[0]; }
  // The most pennies that one player can hold beside the other's.
  int last_in_row(int pennies) const { return std::min<int>(most_[0], shared_[0] - pennies); }
  size_t row(int pennies) const { return rows_[0][pennies]; }
  size_t slice_size() const { return rows_[0].back(); }

  // Every move that spends a larger coin gives a set with a lower number.
  Pile larger_set(size_t number) const {
    Pile larger{};
    for (int d = 1; d < game_.denominations; ++d) {
      larger[d] = int16_t(number % (most_[d] + 1));
      number /= most_[d] + 1;
    }
    return larger;
  }

  bool can_meet(const Pile& mover, const Pile& other) const {
    bool fits = true;
    for (int d = 1; d < game_.denominations; ++d) fits &= mover[d] + other[d] <= shared_[d];
    return fits;
  }
  size_t slice(const Pile& mover, const Pile& other) const {
    size_t entry = 0;
    for (int d = 1; d < game_.denominations; ++d) {
      entry += (rows_[d][mover[d]] + other[d]) * strides_[d];
    }
    return entry;
  }
  size_t entry(const Pile& mover, const Pile& other) const {
    COINSOLVE_ASSERT(holds(mover, other));
    return slice(mover, other) + row(mover[0]) + other[0];
  }

  // Calls `use(slice, pennies)` for the moves that spend a larger coin: the slice that the move
  // leads to, and how many pennies still fit into its change.
  template <class Use>
  COINSOLVE_HOT void for_larger_moves(const Pile& mover, const Pile& other, Pacer& pacer,
                                      const Use& use) const {
    Pile table{};
    for (int d = 1; d < game_.denominations; ++d) {
      table[d] = int16_t(shared_[d] - mover[d] - other[d]);
    }
    for (MoveGenerator moves; moves.next(game_, mover, table, pacer);) {
      Pile next = mover;
      --next[moves.move().coin];
      bool indexed = true;  // always, in a position that can be reached
      for (int d = 1; d < moves.move().coin; ++d) {
        next[d] = int16_t(next[d] + moves.move().change[d]);
        indexed &= next[d] <= most_[d];
      }
      if (indexed) use(slice(other, next), std::min<int>(most_[0], moves.room() / game_.values[0]));
    }
  }

 private:
  bool holds(const Pile& mover, const Pile& other) const {
    for (int d = 0; d < game_.denominations; ++d) {
      if (std::max(mover[d], other[d]) > most_[d] || mover[d] + other[d] > shared_[d]) return false;
    }
    return true;
  }

  Game game_;
  Pile most_{}, shared_{};  // that one hand can hold, and that both can
  std::array<std::vector<size_t>, kMaxDenominations> rows_;
  std::array<size_t, kMaxDenominations> strides_{};
  double entries_ = 1, larger_sets_ = 1;
};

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

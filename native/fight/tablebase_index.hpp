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
#pragma once

#include <algorithm>
#include <vector>

#include "fight/moves.hpp"
#include "support/assert.hpp"

namespace coinsolve::fight {

class TablebaseIndex {
 public:
  // For two seats: `root` and all that can follow it.
  explicit TablebaseIndex(const Position& root);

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
  Pile larger_set(size_t number) const;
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

}  // namespace coinsolve::fight

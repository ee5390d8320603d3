// The true distance of a board of two kinds from a target, out of the full table.
#pragma once

#include "change/pdb/two_kind_table.hpp"

namespace coinsolve::change {

class TwoKindPdb {
 public:
  struct State {
    TwoKindTable::Coins coins;
    int distance;
  };

  explicit TwoKindPdb(const TwoKindTable& table) : table_(&table) {}

  int load(const Board& board, State& state) const {
    state.coins = table_->coins_of(board);
    return state.distance = table_->distance(state.coins, board.gap);
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(State old, State& state, const auto&, Slide slide) const {
    state = {kVertical ? table_->after(old.coins, slide.from, slide.to) : old.coins, old.distance};
  }

  COINSOLVE_HOT int finish(State& state, Slide slide) const {
    return state.distance += table_->change(table_->bit(state.coins, slide.from), state.distance);
  }

 private:
  const TwoKindTable* table_;
};

}  // namespace coinsolve::change

// An additive pattern database: how many moves *of one group's own coins* its goal takes.
//
// Neighbouring states differ by at most one move, so a search that knows the last distance needs
// only the next one modulo 4. On the way to a target, every move also flips the parity of the
// distance, as it takes a coin to the other colour of a chessboard. So an entry is one bit for a
// target, and two for the mirror goal.
#pragma once

#include "cache/table.hpp"
#include "change/pdb/group_index.hpp"

namespace coinsolve::change {

class GroupTable final : public Table {
 public:
  struct State {
    CellSet cells;
    uint32_t order;
    int distance;
  };

  // In `group`, the counts are the group's own, and the target has kNoCoin for all other coins.
  static TablePlan plan(const Puzzle& group, double regions_per_combination);
  static double build_cost(const GroupIndex::Totals& totals);

  GroupTable(const Puzzle& group, Budget& budget);

  size_t payload_bytes() const override { return plane_words_ * 8 * (group_.target ? 1 : 2); }
  Pages compute_payload(Budget& budget) const override;

  // `board` has kNoCoin for the other coins, and can be solved.
  State state_of(const Board& board) const;

  // Slides a coin of the group, and gives the word for `change`. The distance is not yet updated.
  const uint64_t* move(State& state, int from, int to) const {
    state.order = index_.reorder(state.cells, from, to)[state.order];
    state.cells ^= CellSet{1} << from | CellSet{1} << to;
    return entry(index_.region_number(state.cells, from), state.order);
  }

  // What the last `move` adds to the distance: -1, 0 or 1.
  int change(const State& moved, const uint64_t* word) const {
    return ((residue(word, moved.order, ~moved.distance & 1) - moved.distance + 1) & 3) - 1;
  }

 private:
  const uint64_t* entry(size_t region, uint32_t order) const {
    return payload().as<uint64_t>() + region * region_words_ + order / 64;
  }

  // The distance modulo 4, given its parity in case the table does not hold that.
  int residue(const uint64_t* word, uint32_t order, int parity) const {
    if (!group_.target) parity = int(word[plane_words_] >> order % 64 & 1);
    return int(*word >> order % 64 & 1) * 2 + parity;
  }

  Puzzle group_;
  GroupIndex index_;
  size_t region_words_, plane_words_;
};

}  // namespace coinsolve::change

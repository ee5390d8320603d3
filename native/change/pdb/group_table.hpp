// An additive pattern database: how many moves *of one group's own coins* its goal takes.
//
// Neighbouring states differ by at most one move, so a search that knows the last distance needs
// only the next one modulo 4. On the way to a target, every move also flips the parity of the
// distance, as it takes a coin to the other colour of a chessboard. So an entry is one bit for a
// target, and two for the mirror goal.
#pragma once

#include "change/pdb/group_index.hpp"
#include "change/pdb/planned_table.hpp"

namespace coinsolve::change {

class GroupTable final : public Table {
 public:
  using Place = GroupIndex::Place;

  static PlanFor<GroupTable> plan(const GroupGoal& group, double regions_per_combination);
  // The goal that a stored table's key draws, if it is a group's target on this grid.
  static std::optional<GroupGoal> target_of(const std::string& key, const Grid& grid);
  static Work work(const GroupIndex::Totals& totals, bool to_target);

  GroupTable(const GroupGoal& group, Budget& budget);

  const GroupGoal& goal() const { return group_; }
  size_t payload_bytes() const override { return plane_words_ * 8 * (group_.target ? 1 : 2); }
  uint64_t states() const override { return index_->regions() * index_->orders(); }
  Pages compute_payload(Budget& budget) const override;

  // `board` has kNoCoin for the other coins.
  Place locate(const Board& board) const { return index_->locate(board); }
  // For a place from which the goal can be reached. This takes a look-up for each move.
  int distance(Place place, int gap) const;

  // Slides a coin of the group, and gives the number of the new combination.
  COINSOLVE_HOT uint32_t move(Place& place, int from, int to) const {
    const int before = GroupIndex::place(place.cells, from);
    place.cells ^= CellSet{1} << from | CellSet{1} << to;
    place.order = index_->reorder(before, GroupIndex::place(place.cells, to))[place.order];
    return index_->combination_number(place.cells);
  }
  COINSOLVE_HOT void prefetch_combination(uint32_t number) const {
    prefetch(index_->combination(number));
  }
  // The word for `change`.
  COINSOLVE_HOT const uint64_t* word(uint32_t combination, int gap, uint32_t order) const {
    return payload().as<uint64_t>() + index_->region_in(combination, gap) * stride_ + order / 64;
  }

  // What that move adds to the distance, -1, 0 or 1, given the last distance modulo 4.
  COINSOLVE_HOT int change(const uint64_t* word, uint32_t order, int before) const {
    if (group_.target) return change_to_target(word, order, before);
    return ((residue(word, order, 0) - before + 1) & 3) - 1;
  }
  // One more and one less than a distance differ in the bit that a target's table holds.
  COINSOLVE_HOT static int change_to_target(const uint64_t* word, uint32_t order, int before) {
    return 1 - ((int(*word >> order % 64) << 1 ^ (before + 1)) & 2);
  }

 private:
  // The distance modulo 4, given its parity in case the table does not hold that.
  int residue(const uint64_t* word, uint32_t order, int parity) const {
    if (!group_.target) parity = int(word[to_ones_] >> order % 64 & 1);
    return int(*word >> order % 64 & 1) * 2 + parity;
  }

  GroupGoal group_;
  std::shared_ptr<const GroupIndex> index_;
  size_t plane_words_;
  size_t stride_;       // in words, from one region to the next
  size_t to_ones_;      // from a word of twos to that of ones
  CellSet goal_cells_;  // of a target
};

}  // namespace coinsolve::change

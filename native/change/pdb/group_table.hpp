// An additive pattern database: how many moves *of one group's own coins* its goal takes.
//
// Neighbouring states differ by at most one move, so a search that knows the last distance needs
// only the next one modulo 4. On the way to a target, every move also flips the parity of the
// distance, as it takes a coin to the other colour of a chessboard. So an entry is one bit for a
// target, and two for the mirror goal.
#pragma once

#include <span>

#include "change/pdb/group_index.hpp"
#include "change/pdb/planned_table.hpp"

namespace coinsolve::change {

// All that a search knows of a group.
struct GroupWord {
  static constexpr int kResidue = 30;

  uint32_t cells_and_residue;  // the top two bits are the distance, modulo 4
  uint32_t order;              // packed, if the table's index packs orders

  CellSet cells() const { return cells_and_residue % (1u << kResidue); }
  uint32_t residue() const { return cells_and_residue >> kResidue; }
};

class GroupTable final : public Table {
 public:
  static PlanFor<GroupTable> plan(const GroupGoal& group, double regions);
  // The goal that a stored table's key draws, if it is a group's target on this grid.
  static std::optional<GroupGoal> target_of(const std::string& key, const Grid& grid);
  static Work work(const GroupIndex::Totals& totals, bool to_target);

  GroupTable(const GroupGoal& group, Budget& budget);

  const GroupGoal& goal() const { return group_; }
  size_t payload_bytes() const override { return plane_words_ * 8 * (group_.target ? 1 : 2); }
  uint64_t states() const override { return index_->regions() * index_->orders(); }
  Pages compute_payload(Budget& budget) const override;

  const GroupIndex& index() const { return *index_; }
  bool allows_fast_instructions() const { return fast_; }
  // `board` has kNoCoin for the other coins.
  GroupWord locate(const Board& board) const;

  // Where the bit of weight 2 in a state's distance lies.
  COINSOLVE_HOT const uint64_t* word(uint32_t region, uint32_t order) const {
    return payload().as<uint64_t>() + region * stride_ + order / 64;
  }
  // The distance modulo 4, given its parity in case the table does not hold that.
  COINSOLVE_HOT uint32_t residue(const uint64_t* word, uint32_t order, uint32_t parity) const {
    if (!group_.target) parity = uint32_t(word[to_ones_] >> order % 64);
    return uint32_t(*word >> order % 64 & 1) * 2 + parity % 2;
  }

 private:
  GroupGoal group_;
  std::shared_ptr<const GroupIndex> index_;
  size_t plane_words_;
  size_t stride_;       // in words, from one region to the next
  size_t to_ones_;      // from a word of twos to that of ones
  CellSet goal_cells_;  // of a target
  bool fast_;
};

// The look-up after a slide. It misses the cache twice, in the index and then in the table, so it
// has three stages, and its caller takes many probes through each in turn.
class GroupProbe {
 public:
  COINSOLVE_HOT void start(const GroupTable& table, GroupWord word, int from, int to) {
    const GroupIndex& index = table.index();
    const uint32_t old_place = GroupIndex::place(word.cells_and_residue, from);
    word.cells_and_residue ^= CellSet{1} << from | CellSet{1} << to;
    const uint32_t place = GroupIndex::place(word.cells_and_residue, to);
    if (index.packs_orders()) {
      GroupIndex::move_in_packed(word.order, old_place, place);
      rank_ = index.rank_packed(word.order);
    } else {
      rank_ = word.order = index.reorder(old_place, place)[word.order];
    }
    word_ = word;
    gap_ = uint8_t(from);
    prefetch(record_ = index.record(word.cells()));
  }

  COINSOLVE_HOT void aim(const GroupTable& table) {
    prefetch(entry_ = table.word(record_->region(gap_), rank_));
  }

  // What the slide adds to the distance: -1, 0 or 1.
  COINSOLVE_HOT int finish(const GroupTable& table) {
    const uint32_t nearer = word_.residue() - 1;
    const int change = int((table.residue(entry_, rank_, nearer) - nearer) % 4) - 1;
    word_.cells_and_residue += uint32_t(change) << GroupWord::kResidue;
    return change;
  }

  GroupWord word() const { return word_; }
  int gap() const { return gap_; }

 private:
  union {
    const GroupIndex::Record* record_;  // until `aim`
    const uint64_t* entry_;
  };
  GroupWord word_;
  uint32_t rank_;
  uint8_t gap_;
};

// A table holds no whole distance, so that is found by walking downhill to the goal.
class GroupWalk {
 public:
  // `board` has kNoCoin for the other coins, and its goal can be reached.
  GroupWalk(const GroupTable& table, const Board& board);

  // The walks try a slide each by turns, which overlaps their look-ups.
  static void finish_all(std::span<GroupWalk> walks);

  GroupWord origin() const { return origin_; }
  int steps() const { return steps_; }

 private:
  void arrive(GroupWord word, int gap);
  bool try_slide();

  const GroupTable& table_;
  GroupWord origin_, here_;
  CellSet blanks_;         // that the gap can reach
  CellSet coins_, holes_;  // untried: the coins beside those, and the ways of the first such coin
  int steps_ = 0;
  GroupProbe probe_;
};

// Breadth-first search backward from the goals, one bit a state.
// Sets each state's bit in `twos` and `ones` to those bits of its distance. Both are laid out
// [region][order], with `stride` words from one region to the next; `ones` may be null.
void search_backward(const GroupGoal& group, const GroupIndex& index, uint64_t* twos,
                     uint64_t* ones, size_t stride, Budget& budget);

}  // namespace coinsolve::change

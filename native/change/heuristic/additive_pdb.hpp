// Additive pattern databases (Korf and Felner). The groups of a partition share no coin, and each
// table counts only its own coins' moves, so their sum counts no move twice. With several
// partitions, the estimate is the largest sum.
//
//   a a a a      a a b b
//   a a a a      a a b b      The fifteen puzzle's partition, and its reflection, which is looked
//   b b b b      a a b b      up in the same two tables.
//   b b b _      a a b _
//
// A slide changes one group of each partition. For the others, the gap stays within its region.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "change/board.hpp"
#include "change/pdb/group_table.hpp"

namespace coinsolve::change {

// Some kinds, and how to look them up. Seen through `cells`, their goal is the table's.
struct Group {
  std::vector<Kind> kinds;  // the table's kind i is kinds[i]
  CellMap cells;
  const GroupTable* table = nullptr;

  // The board as the table knows it, with kNoCoin for all other coins.
  Board seen_in(const Board& board, const Grid& grid) const;
};

constexpr size_t kMostPartitions = 7, kMostGroups = 16;  // the groups of all partitions together
constexpr size_t kMostVectorGroups = 6;  // in each of two partitions, for the AVX2 kernel

class AdditivePdb {
 public:
  struct State {
    std::array<int16_t, kMostPartitions> sums;
    uint16_t tightest;                          // the partition with the largest sum
    std::array<GroupWord, kMostGroups> groups;  // partition by partition
  };

  // A kind's group in one partition.
  struct alignas(64) Member {
    const GroupTable* table;
    CellMap cells;
    uint8_t partition, group;
  };

  // One partition's look-up for one slide.
  struct Probe : GroupProbe {
    int16_t sum;
    const Member* member;

    COINSOLVE_HOT void aim() { GroupProbe::aim(*member->table); }
    // Gives the partition's sum after the slide.
    COINSOLVE_HOT int finish() { return sum = int16_t(sum + GroupProbe::finish(*member->table)); }
  };

  // Each partition holds every kind.
  AdditivePdb(const Grid& grid, std::vector<std::vector<Group>> partitions);

  const std::vector<std::vector<Group>>& partitions() const { return partitions_; }

  int load(const Board& board, State& state) const;
  // The same for many boards, which is far quicker as their look-ups overlap.
  void load(std::span<const Board> boards, std::span<State> states) const;
  static int estimate(const State& state) { return state.sums[state.tightest]; }

  // A slide takes a pass for each partition. The tightest goes first, as the likeliest to cut it.
  size_t passes() const { return passes_; }

  COINSOLVE_HOT void start(const State& old, Slide slide, size_t pass, Probe& probe) const {
    const Member& member = members_[slide.kind * 2 * passes_ + old.tightest + pass];
    probe.member = &member;
    probe.sum = old.sums[member.partition];
    probe.start(*member.table, old.groups[member.group], member.cells[slide.from],
                member.cells[slide.to]);
  }

  // Makes the state after a slide from its finished probes, which are `probes[pass][slide]`.
  COINSOLVE_HOT void follow(const State& __restrict old, const auto* probes, size_t slide,
                            State& __restrict state) const {
    std::memcpy(&state.groups, &old.groups, sizeof state.groups / 2);
    if (groups_ > kMostGroups / 2) state.groups = old.groups;
    int largest = 0;  // a sum, and then its partition in three bits
    for (const auto& pass : std::span(probes, passes_)) {
      const Probe& probe = pass[slide];
      state.groups[probe.member->group] = probe.word();
      state.sums[probe.member->partition] = probe.sum;
      largest = std::max(largest, probe.sum << 3 | probe.member->partition);
    }
    state.tightest = uint16_t(largest & 7);
  }

 private:
  Grid grid_;
  std::vector<std::vector<Group>> partitions_;
  size_t passes_, groups_ = 0;
  // By kind and partition. The partitions come twice, so that the passes may start from any.
  std::vector<Member> members_;
};

}  // namespace coinsolve::change

// Additive pattern databases (Korf and Felner). The groups of a partition share no coin, and each
// table counts only its own coins' moves, so their sum counts no move twice.
//
// With two partitions, the estimate is the larger sum. Looking up the reflected board is the case
// where the second partition is the reflection of the first, and uses the same tables.
#pragma once

#include <algorithm>
#include <vector>

#include "change/model/symmetry.hpp"
#include "change/pdb/group_table.hpp"
#include "support/wide.hpp"

namespace coinsolve::change {

// Some kinds, and how to look them up. Seen through `cells`, their goal is the table's.
struct Group {
  std::vector<Kind> kinds;  // the table's kind i is kinds[i]
  CellMap cells;
  const GroupTable* table;
};

constexpr size_t kMostGroups = 12;  // in all partitions together

template <size_t kPartitions>
class AdditivePdb {
 public:
  struct alignas(16) State {
    std::array<GroupTable::Place, kMostGroups> places;
    std::array<uint8_t, kMostGroups> residues;  // each group's distance, modulo 4
    std::array<int16_t, 2> sums;
    std::array<const uint64_t*, 2> words;  // of the groups that moved, between the two calls
  };
  static_assert(kPartitions <= 2 && sizeof(State) == 128, "every child copies a state");

  AdditivePdb(const Grid& grid, const std::array<std::vector<Group>, kPartitions>& partitions)
      : size_(grid.size()) {
    for (size_t p = 0; p < kPartitions; ++p) {
      for (const Group& group : partitions[p]) {
        COINSOLVE_ASSERT(groups_ < kMostGroups);
        for (size_t i = 0; i < group.kinds.size(); ++i) {
          COINSOLVE_ASSERT(!members_[group.kinds[i]][p].table);
          members_[group.kinds[i]][p] = {group.table, group.cells, groups_, Kind(i)};
        }
        ++groups_;
      }
    }
  }

  int load(const Board& board, State& state) const {
    state = {};
    std::array<Board, kMostGroups> own;
    for (Board& each : own) each.kinds.fill(kNoCoin);
    for (size_t p = 0; p < kPartitions; ++p) {
      std::array<const GroupTable*, kMostGroups> tables{};
      for (int cell = 0; cell < size_; ++cell) {
        const Member& member = members_[board.kinds[cell]][p];
        if (!member.table) continue;
        tables[member.group] = member.table;
        own[member.group].kinds[member.cells[cell]] = member.kind;
        own[member.group].gap = member.cells[board.gap];
      }
      for (size_t g = 0; g < groups_; ++g) {
        if (!tables[g]) continue;
        state.places[g] = tables[g]->locate(own[g]);
        const int distance = tables[g]->distance(state.places[g], own[g].gap);
        state.residues[g] = uint8_t(distance);
        state.sums[p] = int16_t(state.sums[p] + distance);
      }
    }
    return std::max(state.sums[0], state.sums[1]);
  }

  // For every other group the gap stays within its region, so only one distance changes.
  template <bool>
  COINSOLVE_HOT void start(const State& old, State& state, const Board&, Slide slide) const {
    copy_wide<sizeof(State)>(&state, &old);
    for (size_t p = 0; p < kPartitions; ++p) {
      const Member& member = members_[slide.kind][p];
      if (!kWhole && !member.table) continue;
      GroupTable::Place place = old.places[member.group];
      const uint64_t* word =
          member.table->move(place, member.cells[slide.from], member.cells[slide.to]);
      prefetch(word);
      state.places[member.group] = place;
      state.words[p] = word;
    }
  }

  COINSOLVE_HOT int finish(State& state, Slide slide) const {
    std::array<int, kPartitions> sums;
    for (size_t p = 0; p < kPartitions; ++p) {
      const Member& member = members_[slide.kind][p];
      sums[p] = state.sums[p];
      if (!kWhole && !member.table) continue;
      const size_t g = member.group;
      const uint32_t order = state.places[g].order;
      const int before = state.residues[g];
      const int change = kWhole ? GroupTable::change_to_target(state.words[p], order, before)
                                : member.table->change(state.words[p], order, before);
      sums[p] += change;
      state.residues[g] = uint8_t(before + change);
      state.sums[p] = int16_t(sums[p]);
    }
    // The larger, in a form that no compiler turns into a branch.
    const int lead = sums.back() - sums[0];
    return sums[0] + (lead & ~(lead >> 31));
  }

  // No bound, but a finer ranking of boards than the larger sum is.
  int guide(const State& state) const { return state.sums[0] + state.sums[1]; }

 private:
  // Two partitions are for a target, and each holds every kind.
  static constexpr bool kWhole = kPartitions == 2;

  // A kind's part in one partition.
  struct alignas(64) Member {
    const GroupTable* table;  // null if it is in no group
    CellMap cells;
    uint8_t group;
    Kind kind;
  };

  int size_;
  uint8_t groups_ = 0;
  std::array<std::array<Member, kPartitions>, kKindSlots> members_{};
};

}  // namespace coinsolve::change

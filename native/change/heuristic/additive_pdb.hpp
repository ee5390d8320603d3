// Additive pattern databases (Korf and Felner). The groups of a partition share no coin, and each
// table counts only its own coins' moves, so their sum counts no move twice.
//
// With several partitions, the estimate is the largest sum. A group may be in more than one, and is
// then looked up once. Groups that are turns or reflections of each other use one table.
#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <vector>

#include "change/pdb/group_table.hpp"
#include "change/symmetry.hpp"
#include "support/wide.hpp"

namespace coinsolve::change {

// Some kinds, and how to look them up. Seen through `cells`, their goal is the table's.
struct Group {
  std::vector<Kind> kinds;  // the table's kind i is kinds[i]
  CellMap cells;
  const GroupTable* table;
  unsigned partitions = 0;  // a bit for each that it is in

  // The board as the table knows it, with kNoCoin for all other coins.
  Board seen_in(const Board& board, const Grid& grid) const {
    Kinds renamed;
    renamed.fill(kNoCoin);
    for (size_t i = 0; i < kinds.size(); ++i) renamed[kinds[i]] = Kind(i);
    Board own{{}, cells[board.gap]};
    for (int cell = 0; cell < grid.size(); ++cell)
      own.kinds[cells[cell]] = renamed[board.kinds[cell]];
    return own;
  }
};

constexpr size_t kMostGroups = 16, kMostPairedGroups = 8;
constexpr size_t kMostPartitions = 8, kMostGroupsOfKind = 7;

// `kPaired` is a leaner form for a target with two partitions that share no group, so that each
// kind is in two groups. It does not probe, which pays only where tables are too large for the
// cache.
template <bool kPaired>
class BasicAdditivePdb {
 public:
  // Each sum times kMostPartitions, plus its partition's number, so the largest names both.
  using Sums = Lanes;

  struct alignas(32) State {
    std::array<GroupTable::Place, kPaired ? kMostPairedGroups : kMostGroups> places;
    Sums sums;
    std::array<uint8_t, kMostGroups> residues;  // each group's distance, modulo 4
    // Between the calls: the table's word, or the combination, of each group that moved.
    std::conditional_t<kPaired, std::array<const uint64_t*, 2>,
                       std::array<uint32_t, kMostGroupsOfKind>>
        moved;
    unsigned largest;  // of the sums
  };

  // The look-up of one group.
  struct Probe {
    const GroupTable* table;
    const uint64_t* word;
    uint32_t combination, order;
    int gap, residue, sum;
  };

  BasicAdditivePdb(const Grid& grid, const std::vector<Group>& groups)
      : grid_(grid), groups_(groups) {
    COINSOLVE_ASSERT(groups.size() <= State().places.size());
    unsigned partitions = 1;
    for (size_t g = 0; g < groups.size(); ++g) {
      const Group& group = groups[g];
      Member member{{}, group.table, group.cells, uint8_t(g)};
      for (size_t p = 0; p < kMostPartitions; ++p) {
        member.weights[p] = int16_t((group.partitions >> p & 1) * kMostPartitions);
      }
      for (const Kind kind : group.kinds) {
        COINSOLVE_ASSERT(counts_[kind] < kMostGroupsOfKind);
        for (size_t p = 0; p < kMostPartitions; ++p) {
          if (member.weights[p]) by_partition_[kind][p] = counts_[kind];
        }
        members_[kind * kMostPartitions + counts_[kind]++] = member;
      }
      partitions |= group.partitions;
    }
    partitions_ = std::popcount(partitions);
  }

  int load(const Board& board, State& state) const {
    state = {};
    for (size_t p = 0; p < kMostPartitions; ++p) state.sums[p] = int16_t(p < partitions_ ? p : 0);
    for (size_t g = 0; g < groups_.size(); ++g) {
      const Group& group = groups_[g];
      const Board own = group.seen_in(board, grid_);
      state.places[g] = group.table->locate(own);
      const int distance = group.table->distance(state.places[g], own.gap);
      state.residues[g] = uint8_t(distance);
      for (size_t p = 0; p < kMostPartitions; ++p) {
        state.sums[p] += int16_t((group.partitions >> p & 1) * distance * kMostPartitions);
      }
    }
    return settle(state, state.sums);
  }

  // For every other group the gap stays within its region, so only the coin's own groups change.
  template <bool>
  COINSOLVE_HOT void start(const State& old, State& state, const auto&, Slide slide) const {
    copy_wide<offsetof(State, moved)>(&state, &old);
    auto* moved = state.moved.data();
    for (const Member& member : members_of(slide.kind)) {
      GroupTable::Place place = old.places[member.group];
      const int gap = member.cells[slide.from];
      const uint32_t combination = member.table->move(place, gap, member.cells[slide.to]);
      if constexpr (kPaired) {
        *moved = member.table->word(combination, gap, place.order);
        prefetch(*moved);
      } else {
        *moved = combination;
        member.table->prefetch_combination(combination);
      }
      ++moved;
      state.places[member.group] = place;
    }
  }

  COINSOLVE_HOT void go_on(const State& state, Slide slide) const
    requires(!kPaired)
  {
    const uint32_t* moved = state.moved.data();
    for (const Member& member : members_of(slide.kind)) {
      prefetch(word_of(member, *moved++, slide, state.places[member.group].order));
    }
  }

  COINSOLVE_HOT int finish(State& state, Slide slide) const {
    Sums sums = state.sums;
    const auto* moved = state.moved.data();
    for (const Member& member : members_of(slide.kind)) {
      const int before = state.residues[member.group];
      const uint32_t order = state.places[member.group].order;
      const uint64_t* word = word_of(member, *moved++, slide, order);
      const int change = kPaired ? GroupTable::change_to_target(word, order, before)
                                 : member.table->change(word, order, before);
      state.residues[member.group] = uint8_t(before + change);
      add_multiple(sums, member.weights, int16_t(change));
    }
    return settle(state, sums);
  }

  // Where there are several partitions, each holds every kind. The one that gave the estimate is
  // the likeliest to cut the child too.
  bool can_probe() const { return partitions_ > 1; }

  COINSOLVE_HOT Probe start_probe(const State& old, Slide slide) const {
    const size_t slot = by_partition_[slide.kind][old.largest % kMostPartitions];
    const Member& member = members_of(slide.kind).data()[slot];
    GroupTable::Place place = old.places[member.group];
    const int gap = member.cells[slide.from];
    const uint32_t combination = member.table->move(place, gap, member.cells[slide.to]);
    member.table->prefetch_combination(combination);
    return {member.table,
            nullptr,
            combination,
            place.order,
            gap,
            old.residues[member.group],
            int(old.largest / kMostPartitions)};
  }

  COINSOLVE_HOT void go_on(Probe& probe) const {
    probe.word = probe.table->word(probe.combination, probe.gap, probe.order);
    prefetch(probe.word);
  }

  COINSOLVE_HOT int finish_probe(const Probe& probe) const {
    return probe.sum + probe.table->change(probe.word, probe.order, probe.residue);
  }

  // The mean of the sums, in eighths of a move. No bound, but it tells more boards apart.
  int rank(const State& state) const {
    static_assert(kMostPartitions == 8);
    int total = 0;
    for (const int sum : state.sums) total += sum;
    return total / int(partitions_);
  }

 private:
  // A kind's part in one group.
  struct alignas(64) Member {
    Sums weights;  // of the group's distance in each sum
    const GroupTable* table;
    CellMap cells;
    uint8_t group;
  };

  std::span<const Member> members_of(int kind) const {
    return {&members_[kind * kMostPartitions], kPaired ? size_t{2} : counts_[kind]};
  }

  COINSOLVE_HOT static const uint64_t* word_of(const Member& member, auto moved, Slide slide,
                                               uint32_t order) {
    if constexpr (kPaired) {
      return moved;
    } else {
      return member.table->word(moved, member.cells[slide.from], order);
    }
  }

  COINSOLVE_HOT static int settle(State& state, const Sums& sums) {
    state.sums = sums;
    state.largest = unsigned(largest_of(sums));
    return int(state.largest / kMostPartitions);
  }

  Grid grid_;
  unsigned partitions_;
  std::vector<Group> groups_;
  std::array<uint8_t, kMaxSmallCells> counts_{};  // of each kind's groups
  std::array<std::array<uint8_t, kMostPartitions>, kMaxSmallCells>
      by_partition_{};  // which of those
  std::vector<Member> members_{kMaxSmallCells * kMostPartitions};
};

using AdditivePdb = BasicAdditivePdb<false>;
using PairedPdb = BasicAdditivePdb<true>;

}  // namespace coinsolve::change

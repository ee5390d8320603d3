// A lower bound from additive pattern databases (Korf and Felner). The groups share no coin and
// each table counts only its own coins' moves, so the sum counts no move twice.
#pragma once

#include <algorithm>
#include <vector>

#include "change/pdb/group_table.hpp"

namespace coinsolve::change {

// A reflection or half turn of the board that, with the kinds renamed, leaves the target as it
// is. A board and its image are then equally far from the target, so either's bound holds.
struct Symmetry {
  std::array<uint8_t, kMaxCells> cell;
  Kinds kind;

  static Symmetry identity();
  static std::optional<Symmetry> find(const Puzzle& puzzle);
};

constexpr size_t kMostGroups = 7;

struct Group {
  std::vector<Kind> kinds;  // the table's kind i is kinds[i]
  const GroupTable* table;
};

// With two views, the larger of the sums for the board and its image.
template <size_t kViews>
class AdditivePdb {
 public:
  struct Sum {
    std::array<GroupTable::State, kMostGroups> groups;
    int total;
    const uint64_t* entry;  // of the group that moved, between `start` and `finish`
  };
  using State = std::array<Sum, kViews>;

  AdditivePdb(const Grid& grid, const std::vector<Group>& groups,
              const std::array<Symmetry, kViews>& views)
      : size_(grid.size()), count_(groups.size()) {
    Kinds group_of, local_kind{};
    group_of.fill(kNoGroup);
    for (size_t g = 0; g < count_; ++g) {
      tables_[g] = groups[g].table;
      for (size_t i = 0; i < groups[g].kinds.size(); ++i) {
        group_of[groups[g].kinds[i]] = uint8_t(g);
        local_kind[groups[g].kinds[i]] = Kind(i);
      }
    }
    for (size_t v = 0; v < kViews; ++v) {
      views_[v].cell = views[v].cell;
      for (int kind = 0; kind < kMaxCells; ++kind) {
        views_[v].group_of[kind] = group_of[views[v].kind[kind]];
        views_[v].local_kind[kind] = local_kind[views[v].kind[kind]];
      }
    }
  }

  int load(const Board& board, State& state) const {
    int bound = 0;
    for (size_t v = 0; v < kViews; ++v) {
      const View& view = views_[v];
      state[v] = {};
      for (size_t g = 0; g < count_; ++g) {
        Board own{{}, view.cell[board.gap]};
        for (int cell = 0; cell < size_; ++cell) {
          const Kind kind = board.kinds[cell];
          const bool member = kind != kNoCoin && view.group_of[kind] == g;
          own.kinds[view.cell[cell]] = member ? view.local_kind[kind] : kNoCoin;
        }
        state[v].groups[g] = tables_[g]->state_of(own);
        state[v].total += state[v].groups[g].distance;
      }
      bound = std::max(bound, state[v].total);
    }
    return bound;
  }

  // For every other group the gap stays within its region, so only one distance changes.
  template <bool kVertical>
  void start(const State& old, State& state, const Board&, Slide slide) const {
    for (size_t v = 0; v < kViews; ++v) {
      const View& view = views_[v];
      state[v] = old[v];
      const uint8_t g = view.group_of[slide.kind];
      if (g == kNoGroup) continue;
      auto moved = old[v].groups[g];
      state[v].entry = tables_[g]->move(moved, view.cell[slide.from], view.cell[slide.to]);
      state[v].groups[g] = moved;
      prefetch(state[v].entry);
    }
  }

  int finish(State& state, Slide slide) const {
    int bound = 0;
    for (size_t v = 0; v < kViews; ++v) {
      if (const uint8_t g = views_[v].group_of[slide.kind]; g != kNoGroup) {
        auto& group = state[v].groups[g];
        const int change = tables_[g]->change(group, state[v].entry);
        group.distance += change;
        state[v].total += change;
      }
      bound = std::max(bound, state[v].total);
    }
    return bound;
  }

 private:
  static constexpr uint8_t kNoGroup = kMostGroups;

  struct View {
    std::array<uint8_t, kMaxCells> cell{}, group_of{}, local_kind{};
  };

  int size_;
  size_t count_;
  std::array<const GroupTable*, kMostGroups> tables_{};
  std::array<View, kViews> views_{};
};

}  // namespace coinsolve::change

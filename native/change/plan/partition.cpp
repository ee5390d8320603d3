#include "change/plan/partition.hpp"

#include <algorithm>
#include <numeric>

namespace coinsolve::change {
namespace {

int first_cell(const Board& board, Kind kind) {
  return int(std::find(board.kinds.begin(), board.kinds.end(), kind) - board.kinds.begin());
}

}  // namespace

std::vector<Group> PlannedPartition::with(const Tables& tables) const {
  std::vector<Group> groups;
  for (size_t g = 0; g < partition.size(); ++g) {
    groups.push_back({partition[g], static_cast<const GroupTable*>(tables[places[g]].get())});
  }
  return groups;
}

Counts Partitioner::counts_of(const std::vector<Kind>& kinds) const {
  Counts counts;
  for (const Kind kind : kinds) counts.push_back(puzzle_.counts[kind]);
  return counts;
}

double Partitioner::regions(const Counts& counts) {
  const int coins = std::accumulate(counts.begin(), counts.end(), 0);
  if (regions_[coins] == 0)
    regions_[coins] = GroupIndex::regions_per_combination(puzzle_.grid, coins);
  return regions_[coins];
}

// Coins hinder each other most when their targets are close, so groups grow as blocks that are
// two rows deep, or two columns wide on a tall board.
int Partitioner::remoteness(Kind kind, Kind seed) const {
  if (!puzzle_.target) return 0;
  const Grid& grid = puzzle_.grid;
  const int a = first_cell(*puzzle_.target, kind), b = first_cell(*puzzle_.target, seed);
  int across = std::abs(grid.row(a) - grid.row(b)), along = std::abs(grid.col(a) - grid.col(b));
  if (grid.rows() > grid.cols()) std::swap(across, along);
  return (across / 2 * kMaxCells + along) * 2 + across % 2;
}

Partition Partitioner::divide(double cap) {
  const size_t all = puzzle_.counts.size();
  std::vector<Kind> left(all);
  std::iota(left.begin(), left.end(), Kind{0});
  if (const auto& target = puzzle_.target) {
    // Starting far from the gap leaves the small last group where it loses least.
    const auto from_gap = [&](Kind kind) {
      return puzzle_.grid.distance(first_cell(*target, kind), target->gap);
    };
    std::stable_sort(left.begin(), left.end(),
                     [&](Kind a, Kind b) { return from_gap(a) > from_gap(b); });
  }

  Partition partition;
  while (!left.empty() && partition.size() < kMostGroups) {
    const Kind seed = left.front();
    auto nearest = left;
    std::stable_sort(nearest.begin(), nearest.end(),
                     [&](Kind a, Kind b) { return remoteness(a, seed) < remoteness(b, seed); });
    std::vector<Kind> group;
    for (const Kind kind : nearest) {
      group.push_back(kind);
      const Counts counts = counts_of(group);
      const auto totals = GroupIndex::estimate(puzzle_.grid, counts, regions(counts));
      if (group.size() == all || GroupTable::build_cost(totals) > cap) group.pop_back();
      if (group.empty()) break;
    }
    std::erase_if(left, [&](Kind k) { return k == seed || std::ranges::count(group, k); });
    std::sort(group.begin(), group.end());
    if (!group.empty()) partition.push_back(group);
  }
  return partition;
}

PlannedPartition Partitioner::plan(Partition partition, Tier& tier) {
  PlannedPartition planned{std::move(partition), {}};
  for (const auto& kinds : planned.partition) {
    Puzzle group{puzzle_.grid, counts_of(kinds), puzzle_.target};
    for (int cell = 0; group.target && cell < group.grid.size(); ++cell) {
      Kind& kind = group.target->kinds[cell];
      const auto member = std::find(kinds.begin(), kinds.end(), kind);
      kind = member == kinds.end() ? kNoCoin : Kind(member - kinds.begin());
    }
    planned.places.push_back(tier.use(GroupTable::plan(group, regions(group.counts))));
  }
  return planned;
}

}  // namespace coinsolve::change

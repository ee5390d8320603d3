#include "change/plan/target_tiers.hpp"

#include <numeric>
#include <utility>

#include "change/plan/partition.hpp"

namespace coinsolve::change {
namespace {

constexpr double kSmallestCap = 3e5, kLargestCap = 1e12, kCapGrowth = 3;
constexpr double kGroupNodeCost = 80;  // mostly cache misses

uint32_t all_kinds(const Puzzle& puzzle) { return (uint32_t{1} << puzzle.counts.size()) - 1; }

Tier additive_tier(const Puzzle& puzzle, Partitioner& partitioner, const Partition& partition) {
  Tier tier{{}, kGroupNodeCost, {}};
  const PlannedPartition planned = partitioner.plan(partition, tier);
  uint32_t ungrouped = all_kinds(puzzle);
  for (const auto& group : partition) {
    for (const Kind kind : group) ungrouped &= ~(uint32_t{1} << kind);
  }
  tier.exact = partition.size() == 1 && ungrouped == 0;
  const auto symmetry = tier.exact || ungrouped ? std::nullopt : Symmetry::find(puzzle);

  tier.make_heuristic = [=](const Tables& tables) -> AnyHeuristic {
    const auto groups = planned.with(tables);
    if (symmetry) return AdditivePdb<2>(puzzle.grid, groups, {Symmetry::identity(), *symmetry});
    const AdditivePdb<1> grouped(puzzle.grid, groups, {Symmetry::identity()});
    if (ungrouped == 0) return grouped;
    return SumOf<AdditivePdb<1>, Manhattan>{grouped, Manhattan(puzzle, ungrouped)};
  };
  return tier;
}

}  // namespace

std::vector<Tier> target_tiers(const Puzzle& puzzle, double memory) {
  std::vector<Tier> tiers;
  tiers.push_back({.plans = {}, .node_cost = 25, .make_heuristic = [=](const Tables&) {
                     return Manhattan(puzzle, all_kinds(puzzle));
                   }});
  Partitioner partitioner(puzzle);
  Partition last;
  for (double cap = kSmallestCap; cap < kLargestCap; cap *= kCapGrowth) {
    const Partition partition = partitioner.divide(cap);
    if (partition == std::exchange(last, partition)) continue;
    Tier tier = additive_tier(puzzle, partitioner, partition);
    if (tier.peak_bytes() <= memory) tiers.push_back(std::move(tier));
  }
  return tiers;
}

Tier full_target_tier(const Puzzle& puzzle) {
  std::vector<Kind> kinds(puzzle.counts.size());
  std::iota(kinds.begin(), kinds.end(), Kind{0});
  Partitioner partitioner(puzzle);
  return additive_tier(puzzle, partitioner, {kinds});
}

}  // namespace coinsolve::change

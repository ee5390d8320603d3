#include "change/planner/partition_pool.hpp"

#include <algorithm>
#include <numeric>

#include "support/random.hpp"

namespace coinsolve::change {
namespace {

// The chance of a conflict is a pair's closeness out of this.
constexpr uint64_t kCertain = 38, kClosenessOfLastMovers = 12;

constexpr int kMostKindsToDivide = 12;
constexpr double kPairsToKeep = 0.75;

bool has_room(const Partition& groups, size_t kinds) {
  for (size_t kind = 0; kind < kinds; ++kind) {
    const auto has_kind = [&](KindSet group) { return group >> kind & 1; };
    if (size_t(std::count_if(groups.begin(), groups.end(), has_kind)) > kMostGroupsOfKind)
      return false;
  }
  return groups.size() <= kMostGroups;
}

void add_groups(Partition& groups, const Partition& partition) {
  for (const KindSet group : partition) {
    if (std::find(groups.begin(), groups.end(), group) == groups.end()) groups.push_back(group);
  }
}

}  // namespace

PartitionPool::PartitionPool(const Puzzle& puzzle, Partitioner& partitioner,
                             AdditivePlanner& additive)
    : puzzle_(puzzle), partitioner_(partitioner), additive_(additive) {
  Random random(0);
  const auto add = [&](KindSet kinds, uint64_t closeness) {
    if (closeness == 0) return;
    Conflicts& conflicts = by_pair_.emplace_back(kinds, Conflicts{}).second;
    for (size_t i = 0; i < closeness * kSamples / kCertain; ++i)
      ++conflicts[random.below(kSamples)];
  };
  add(partitioner.last_movers(), puzzle.target ? kClosenessOfLastMovers : 0);
  for (int a = 0; a < int(puzzle.counts.size()); ++a) {
    for (int b = 0; b < a; ++b) add(KindSet{1} << a | KindSet{1} << b, partitioner.closeness(a, b));
  }
}

const PartitionPool::Conflicts& PartitionPool::conflicts_of(KindSet group) {
  const auto [known, is_new] = by_group_.try_emplace(group);
  if (!is_new) return known->second;
  Conflicts sum{};
  for (const auto& [kinds, conflicts] : by_pair_) {
    if (kinds & ~group) continue;
    for (size_t s = 0; s < kSamples; ++s) sum[s] += conflicts[s];
  }
  return known->second = sum;
}

void PartitionPool::raise(Conflicts& most, const Partition& partition) {
  Conflicts sum{};
  for (const KindSet group : partition) {
    const Conflicts& conflicts = conflicts_of(group);
    for (size_t s = 0; s < kSamples; ++s) sum[s] += conflicts[s];
  }
  for (size_t s = 0; s < kSamples; ++s) most[s] = std::max(most[s], sum[s]);
}

PartitionPool::Choice PartitionPool::extend(Choice chosen, std::vector<Partition> candidates,
                                            double most_states, bool may_vary) {
  const auto strength = [](const Conflicts& most) {
    return kCosts.strength_of_conflict * std::accumulate(most.begin(), most.end(), 0) / kSamples;
  };
  for (size_t varied = 0; chosen.partitions.size() < kMostPartitions;) {
    while (may_vary && varied < chosen.partitions.size()) {
      add_variants(chosen.partitions[varied++], candidates);
    }
    Partition groups;
    Conflicts most{};
    for (const Partition& partition : chosen.partitions) {
      add_groups(groups, partition);
      raise(most, partition);
    }
    const double before = strength(most), states = additive_.count_states(groups);
    const Partition* best = nullptr;
    double best_merit = 0, best_gain = 0;
    for (const Partition& candidate : candidates) {
      Conflicts raised = most;
      raise(raised, candidate);
      Partition more = groups;
      add_groups(more, candidate);
      const double gain = strength(raised) - before;
      double merit = gain - kCosts.strength_for_group * double(more.size() - groups.size());
      if (merit <= best_merit || !has_room(more, puzzle_.counts.size())) continue;
      const double more_states = additive_.count_states(more);
      merit -= kCosts.strength_for_tables * (more_states - states) / most_states;
      if (merit <= best_merit || more_states > most_states) continue;
      best = &candidate;
      best_merit = merit;
      best_gain = gain;
    }
    if (!best) break;
    chosen.partitions.push_back(*best);
    chosen.gain += best_gain;
    for (const Partition& image : additive_.reflections(chosen.partitions.back())) {
      candidates.push_back(image);
    }
  }
  return chosen;
}

void PartitionPool::add_variants(const Partition& partition, std::vector<Partition>& found) const {
  for (size_t a = 0; a < partition.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const KindSet both = partition[a] | partition[b];
      const int pairs =
          partitioner_.pairs_within(partition[a]) + partitioner_.pairs_within(partition[b]);
      if (std::popcount(both) > kMostKindsToDivide || partitioner_.pairs_within(both) == pairs)
        continue;
      for (KindSet part = both; part; part = (part - 1) & both) {
        const bool same_sizes =
            std::popcount(part) == std::popcount(partition[a]) &&
            partitioner_.estimate(part).coins == partitioner_.estimate(partition[a]).coins;
        if (!same_sizes) continue;
        const int kept = partitioner_.pairs_within(part) + partitioner_.pairs_within(both ^ part);
        if (kept < kPairsToKeep * pairs) continue;
        found.push_back(partition);
        found.back()[a] = part;
        found.back()[b] = both ^ part;
      }
    }
  }
}

}  // namespace coinsolve::change

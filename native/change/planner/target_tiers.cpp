// Lists the tiers for one exact target.
#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "change/planner/additive_plan.hpp"

namespace coinsolve::change {
namespace {

constexpr double kPairsWorthWeighing = 0.9;  // of the best

Partition joined(Partition first, const Partition& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class TargetPlanner {
 public:
  explicit TargetPlanner(const Puzzle& puzzle)
      : puzzle_(puzzle), partitioner_(puzzle), additive_(puzzle, partitioner_) {}

  KindSet all_kinds() const { return (KindSet{1} << puzzle_.counts.size()) - 1; }

  // Each choice is one partition or two.
  std::vector<std::vector<Partition>> choices(double cap) {
    const Partition strips = partitioner_.strips(cap);
    if (strips.size() < 2 || strips.size() > kMostGroups || !known_.insert(strips).second)
      return {};
    // A table for one coin knows little more than its Manhattan distance.
    if (partitioner_.counts_of(strips[0]) == Counts{1}) return {};
    if (cap < kCosts.worth_choosing_groups) return {with_reflection(strips)};
    auto candidates = partitioner_.blocks(cap);
    candidates.push_back(strips);
    return choices_among(candidates);
  }

  std::optional<Tier> stored_tier(const Catalogue& catalogue) {
    const auto candidates = additive_.stored_partitions(catalogue);
    if (candidates.empty()) return std::nullopt;
    return tier(choices_among(candidates).back());
  }

  Tier tier(const std::vector<Partition>& partitions) {
    Tier tier = additive_.plan(partitions);
    tier.strength = strength(partitions);
    tier.exact = partitions[0][0] == all_kinds();
    // Every machine plans alike, and most have AVX2.
    const size_t groups = std::max(partitions[0].size(), partitions.back().size());
    if (partitions.size() == 2 && groups <= kMostVectorGroups) {
      tier.node = {.vector_nodes = 1};
    } else {
      tier.node = {.additive_nodes = 1, .partitions = double(partitions.size())};
    }
    return tier;
  }

 private:
  std::vector<std::vector<Partition>> choices_among(const std::vector<Partition>& candidates) {
    const Partition best =
        best_of(candidates, [&](const Partition& each) { return with_reflection(each); });
    std::vector<std::vector<Partition>> choices{with_reflection(best)};
    if (choices.back().size() == 1) {
      const auto after_best = [&](const Partition& each) { return paired(best, each); };
      choices.push_back(after_best(best_of(candidates, after_best)));
    }
    return choices;
  }

  // The candidate that `complete` makes the most of, for the tables that it needs.
  template <class Complete>
  const Partition& best_of(const std::vector<Partition>& candidates, const Complete& complete) {
    int tightest = 0;
    for (const Partition& each : candidates)
      tightest = std::max(tightest, partitioner_.close_pairs(each));
    const Partition* best = nullptr;
    double most = -HUGE_VAL;
    for (const Partition& each : candidates) {
      const int own = partitioner_.close_pairs(each);
      if (own < kPairsWorthWeighing * tightest) continue;
      const std::vector<Partition> both = complete(each);
      const double close_pairs =
          1 + kCosts.weight_of_first * own + partitioner_.close_pairs(both[0], both.back());
      const double states = additive_.count_states(joined(both[0], both.back()));
      const double merit = std::log(close_pairs) - kCosts.pairs_for_halving * std::log2(states);
      if (merit <= most + 1e-9) continue;
      most = merit;
      best = &each;
    }
    return *best;
  }

  std::vector<Partition> with_reflection(const Partition& partition) const {
    for (const Partition& image : additive_.reflections(partition)) {
      if (auto both = paired(partition, image); both.size() == 2) return both;
    }
    return {partition};
  }

  // Both, if the second adds anything.
  std::vector<Partition> paired(const Partition& first, const Partition& second) const {
    const bool adds = partitioner_.close_pairs(first, second) > partitioner_.close_pairs(first);
    if (adds && first.size() + second.size() <= kMostGroups) return {first, second};
    return {first};
  }

  // The mean over the coins of the size of their table, and something for how the groups lie.
  double strength(const std::vector<Partition>& partitions) {
    const Partition& first = partitions[0];
    const int coins = puzzle_.grid.size() - 1;
    const double alone = std::log(puzzle_.grid.size());
    double mean = alone;
    for (const KindSet group : first) {
      const auto totals = partitioner_.estimate(group);
      for (const int count : partitioner_.counts_of(group)) {
        mean += (std::log(totals.states()) - alone) * count / coins;
      }
    }
    const double kept = kCosts.weight_of_first * partitioner_.close_pairs(first) +
                        partitioner_.close_pairs(first, partitions.back());
    const double most = (kCosts.weight_of_first + 1) * partitioner_.close_pairs({all_kinds()});
    // A kind of many coins has no one place.
    const double placed = std::pow(double(puzzle_.counts.size()) / coins, 2);
    return mean + kCosts.strength_of_pairs * placed * kept / (1 + most);
  }

  const Puzzle& puzzle_;
  Partitioner partitioner_;
  AdditivePlanner additive_;
  std::set<Partition> known_;
};

// The board is cut across its longer side, with `most` cells in the larger part, from either end.
Tier part_tier(const Puzzle& puzzle, int most) {
  const Grid& grid = puzzle.grid;
  Tier tier;
  std::vector<TableSlot<PartTable>> slots;
  for (const int size : std::set{most, grid.size() - most}) {
    CellSet first = 0;
    for (int i = 0; i < size; ++i) {
      first |= CellSet{1} << (grid.rows() >= grid.cols()
                                  ? i
                                  : i % grid.rows() * grid.cols() + i / grid.rows());
    }
    for (const CellSet cells : {first, grid.all() ^ first}) {
      PartTable::Part part{puzzle, cells};
      for (int cell = 0; cell < grid.size(); ++cell) {
        if (!(cells >> cell & 1)) part.target->kinds[cell] = kNoCoin;
      }
      slots.push_back(tier.use(PartTable::plan(part)));
    }
  }
  tier.node = {.part_nodes = 1};
  tier.strength = kCosts.strength_of_part +
                  std::log(std::max(tier.builds[0].part_states, tier.builds[1].part_states));
  tier.make_heuristic = [=](const Tables& tables) {
    std::vector<const PartTable*> parts;
    for (const auto& slot : slots) parts.push_back(slot.in(tables));
    return PartPdb(puzzle, parts);
  };
  return tier;
}

}  // namespace

std::vector<Tier> target_tiers(const Puzzle& puzzle, double memory) {
  std::vector<Tier> tiers(1);
  tiers[0].node = {.manhattan_nodes = 1};
  tiers[0].strength = std::log(puzzle.grid.size());
  tiers[0].make_heuristic = [=](const Tables&) { return Manhattan(puzzle); };
  if (!puzzle.grid.is_small()) return tiers;
  TargetPlanner planner(puzzle);
  for (double cap = kCosts.smallest_for_target; cap < kCosts.largest_table;
       cap *= kCosts.table_growth) {
    for (const auto& partitions : planner.choices(cap)) {
      Tier tier = planner.tier(partitions);
      const auto is_alike = [&](const Tier& other) {
        return other.strength == tier.strength && other.build_cost() == tier.build_cost() &&
               other.plans[0].key == tier.plans[0].key;
      };
      if (tier.peak_bytes() > memory || std::any_of(tiers.begin() + 1, tiers.end(), is_alike))
        continue;
      tiers.push_back(std::move(tier));
    }
  }
  if (puzzle.counts.size() == 3) {
    // Fewer coins cross a straight cut, so other uneven cuts are mostly weaker than the even one.
    const int half = (puzzle.grid.size() + 1) / 2;
    for (int most = half; most < puzzle.grid.size() * 2 / 3; ++most) {
      if (most > half && most % std::min(puzzle.grid.rows(), puzzle.grid.cols()) != 0) continue;
      Tier tier = part_tier(puzzle, most);
      if (tier.peak_bytes() <= memory) tiers.push_back(std::move(tier));
    }
  }
  return tiers;
}

std::optional<Tier> stored_target_tier(const Puzzle& puzzle, const Catalogue& catalogue) {
  return TargetPlanner(puzzle).stored_tier(catalogue);
}

Tier full_target_tier(const Puzzle& puzzle) {
  if (puzzle.counts.size() != 2) {
    TargetPlanner planner(puzzle);
    return planner.tier({{planner.all_kinds()}});
  }
  Tier tier;
  tier.exact = true;
  const auto slot = tier.use(TwoKindTable::plan(puzzle));
  tier.make_heuristic = [slot](const Tables& tables) { return TwoKindPdb(*slot.in(tables)); };
  return tier;
}

}  // namespace coinsolve::change

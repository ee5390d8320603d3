#include "change/plan/mirror_tiers.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "change/plan/abstractions.hpp"
#include "change/plan/additive_plan.hpp"

namespace coinsolve::change {
namespace {

constexpr double kSmallestCap = 1e5, kLargestCap = 1e11, kCapGrowth = 3;

// With fewer kinds, like coins stand in for each other so well that additive tables prune little.
constexpr size_t kKindsWorthAdding = 7;

template <class Word>
AnyHeuristic combine(const Grid& grid, const std::vector<Pattern>& patterns,
                     const std::vector<Group>& groups) {
  const MaxPdb<Word> merged(grid, patterns);
  if (groups.empty()) return merged;
  return MaxOf<AdditivePdb<1>, MaxPdb<Word>>{{grid, {groups}}, merged};
}

class MirrorPlanner {
 public:
  explicit MirrorPlanner(const Puzzle& puzzle) : puzzle_(puzzle), partitioner_(puzzle) {
    // An abstraction with a colour for each kind would be the full table.
    for (const size_t colours : {2, 3}) {
      if (colours < puzzle.counts.size() && MirrorTable::code_bits(puzzle.grid, colours)) {
        (colours == 2 ? in_two_ : in_three_) = abstractions(puzzle.counts, int(colours));
      }
    }
    // Two kinds have no coarser abstraction, so the search is guided by the kinds as they are.
    if (puzzle.counts.size() == 2) in_two_ = abstractions(puzzle.counts, 2);
  }

  // The strongest tier whose tables each cost at most `cap`. It has no plans if there is none.
  Tier within(double cap) {
    Tier tier{};
    auto chosen = affordable(in_three_, cap);
    // A few abstractions in three colours would leave some kinds never told apart.
    if (chosen.empty() || chosen.size() < std::min(in_three_.size(), kMostPatterns)) {
      chosen = affordable(in_two_, cap);
    }
    std::vector<size_t> places;
    for (const Abstraction& abstraction : chosen) places.push_back(tier.use(plan(abstraction)));
    const bool additive = puzzle_.counts.size() >= kKindsWorthAdding;
    const Partition partition = additive ? partitioner_.strips(cap) : Partition{};
    const auto groups = AdditivePlanner(puzzle_, partitioner_).plan({partition}, tier)[0];
    double states = 1;
    for (const Abstraction& abstraction : chosen)
      states += abstraction.orders * puzzle_.grid.size();
    for (const KindSet group : partition) {
      const auto totals = partitioner_.estimate(group);
      states += totals.regions * totals.orders;
    }
    tier.strength = std::log(states);
    tier.node_cost = 20 + 6 * double(chosen.size()) + (additive ? 30 : 0);

    tier.make_heuristic = [=, grid = puzzle_.grid](const Tables& tables) {
      std::vector<Pattern> patterns;
      for (size_t p = 0; p < chosen.size(); ++p) {
        patterns.push_back(
            {chosen[p].colouring, static_cast<MirrorTable*>(tables[places[p]].get())});
      }
      const bool three = !chosen.empty() && chosen[0].counts.size() == 3;
      return three ? combine<uint64_t>(grid, patterns, groups.with(tables))
                   : combine<uint32_t>(grid, patterns, groups.with(tables));
    };
    return tier;
  }

 private:
  // About what its table takes to build. Tables that users have stored were chosen by this measure,
  // and are found together only while it stays exactly as it is.
  double size(const Abstraction& abstraction) {
    const auto [known, is_new] = sizes_.try_emplace(abstraction.counts);
    if (is_new) {
      const auto totals = MirrorIndex::measure(puzzle_.grid, abstraction.counts);
      known->second = 2e4 + 3 * totals.entries + 100 * totals.words;
    }
    return known->second;
  }

  const TablePlan& plan(const Abstraction& abstraction) {
    const auto [known, is_new] = plans_.try_emplace(abstraction.counts);
    if (is_new) known->second = MirrorTable::plan(puzzle_.grid, abstraction.counts);
    return known->second;
  }

  std::vector<Abstraction> affordable(const std::vector<Abstraction>& all, double cap) {
    std::vector<Abstraction> chosen;
    for (const Abstraction& abstraction : all) {
      if (chosen.size() == kMostPatterns) break;
      const bool packs = abstraction.orders * puzzle_.grid.size() < UINT32_MAX;
      if (packs && size(abstraction) <= cap) chosen.push_back(abstraction);
    }
    return chosen;
  }

  const Puzzle& puzzle_;
  Partitioner partitioner_;
  std::vector<Abstraction> in_two_, in_three_;
  std::map<Counts, double> sizes_;
  std::map<Counts, TablePlan> plans_;
};

}  // namespace

std::vector<Tier> mirror_tiers(const Puzzle& puzzle, double memory) {
  std::vector<Tier> tiers;
  tiers.push_back({.plans = {},
                   .node_cost = 15,
                   .strength = std::log(puzzle.grid.size()),
                   .make_heuristic = [=](const Tables&) { return Mismatches(puzzle.grid); }});
  // On one column there is nothing to choose, so nothing to prune.
  if (puzzle.grid.cols() == 1) return tiers;
  MirrorPlanner planner(puzzle);
  for (double cap = kSmallestCap; cap < kLargestCap; cap *= kCapGrowth) {
    Tier tier = planner.within(cap);
    const bool stronger = !tier.plans.empty() && tier.strength != tiers.back().strength;
    if (stronger && tier.peak_bytes() <= memory) tiers.push_back(std::move(tier));
  }
  std::stable_sort(tiers.begin() + 1, tiers.end(),
                   [](const Tier& a, const Tier& b) { return a.strength < b.strength; });
  return tiers;
}

Tier full_mirror_tier(const Puzzle& puzzle) {
  return {
      .plans = {MirrorTable::plan(puzzle.grid, puzzle.counts)},
      .node_cost = 60,
      .strength = std::log(count_arrangements(puzzle.counts) * puzzle.grid.size()),
      .make_heuristic =
          [](const Tables& tables) { return ExactMirror(static_cast<MirrorTable&>(*tables[0])); },
      .exact = true};
}

}  // namespace coinsolve::change

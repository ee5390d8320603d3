// Lists the tiers for the mirror goal.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "change/planner/additive_plan.hpp"
#include "support/random.hpp"

namespace coinsolve::change {
namespace {

// With fewer kinds, like coins stand in for each other so well that additive tables prune little.
constexpr size_t kKindsWorthAdding = 7;
constexpr int kMostShuffles = 16, kMostTries = 256;

// A way to paint the kinds for MaxPdb.
struct Abstraction {
  Colouring colouring;
  Counts counts;  // by colour, falling, so that abstractions of equal sizes share a table
  double orders;  // of the painted coins: more orders tell more boards apart
};

// Numbers the colours by falling count, then by first kind, so that equal abstractions look equal.
Abstraction canonical(const Counts& counts, Colouring colouring, int colours) {
  std::vector<std::pair<int, int>> rank(colours);  // minus the count, the first kind
  for (int kind = int(counts.size()); kind-- > 0;) {
    auto& [minus_count, first] = rank[colouring[kind]];
    minus_count -= counts[kind];
    first = kind;
  }
  auto sorted = rank;
  std::sort(sorted.begin(), sorted.end());
  Abstraction abstraction{};
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    const auto place = std::find(sorted.begin(), sorted.end(), rank[colouring[kind]]);
    abstraction.colouring[kind] = Kind(place - sorted.begin());
  }
  for (const auto& colour : sorted) abstraction.counts.push_back(-colour.first);
  abstraction.orders = count_arrangements(abstraction.counts);
  return abstraction;
}

// Abstractions that use all of `colours`, the most telling first: every one where there are few
// kinds, and otherwise a fixed sample.
std::vector<Abstraction> abstractions(const Counts& counts, int colours) {
  const double ways = std::pow(colours, double(counts.size()));
  const bool sample = ways > kMostTries;
  Random random(0);
  std::set<Colouring> known;
  std::vector<Abstraction> found;
  for (int attempt = 0; attempt < std::min<double>(ways, kMostTries); ++attempt) {
    // Samples leave more and more kinds in colour 0, so that there are tables of every size.
    const uint64_t spread = colours + attempt % 4 * counts.size() / 3;
    Colouring colouring{};
    for (int kind = 0, digits = attempt; kind < int(counts.size()); ++kind, digits /= colours) {
      const int colour = sample ? int(random.below(spread)) : digits % colours;
      colouring[kind] = Kind(colour < colours ? colour : 0);
    }
    Abstraction abstraction = canonical(counts, colouring, colours);
    if (abstraction.counts.back() > 0 && known.insert(abstraction.colouring).second) {
      found.push_back(std::move(abstraction));
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](auto& a, auto& b) { return a.orders > b.orders; });
  return found;
}

// The first partition, and others with kinds of equal counts exchanged, which need no more tables.
std::vector<Partition> shuffled(const Counts& counts, const Partition& first) {
  std::vector<Partition> partitions{first};
  std::set<KindSet> groups(first.begin(), first.end());
  Kinds names;
  std::iota(names.begin(), names.end(), Kind{0});
  Random random(0);
  const size_t most = std::min(kMostPartitions, kMostGroups / first.size());
  for (int tries = 0; tries < kMostShuffles && partitions.size() < most; ++tries) {
    for (size_t kind = 0, alike = 0; kind < counts.size(); kind += alike) {
      alike = std::count(counts.begin(), counts.end(), counts[kind]);
      random.shuffle(&names[kind], alike);
    }
    Partition renamed(first.size());
    for (size_t g = 0; g < first.size(); ++g) {
      for (size_t kind = 0; kind < counts.size(); ++kind)
        renamed[g] |= (first[g] >> kind & 1) << names[kind];
    }
    const size_t known = groups.size();
    groups.insert(renamed.begin(), renamed.end());
    if (groups.size() > known) partitions.push_back(renamed);
  }
  return partitions;
}

// Additive tables for many kinds. Patterns for few, and while the first kind, which has the most
// coins, is too large for a group.
class MirrorPlanner {
 public:
  explicit MirrorPlanner(const Puzzle& puzzle)
      : puzzle_(puzzle), partitioner_(puzzle), additive_(puzzle, partitioner_) {
    if (adds() && puzzle.counts[0] <= 2) return;  // the table of a pair is always cheap
    // An abstraction with a colour for each kind would be the full table.
    for (const size_t colours : {2, 3}) {
      if (colours < puzzle.counts.size() && MirrorTable::code_bits(puzzle.grid, colours)) {
        (colours == 2 ? in_two_ : in_three_) = abstractions(puzzle.counts, int(colours));
      }
    }
    // Two kinds have no coarser abstraction, so the search is guided by the kinds as they are.
    if (puzzle.counts.size() == 2) in_two_ = abstractions(puzzle.counts, 2);
  }

  // The strongest tier whose tables each cost at most `cap`. It may have no plans.
  Tier within(double cap) {
    if (adds() && partitioner_.fits(1, cap)) return additive_tier(partitioner_.strips(cap));
    return pattern_tier([&](const TablePlan& plan) { return plan.build_cost <= cap; });
  }

  Tier stored(const Catalogue& catalogue) {
    const auto partitions = additive_.stored_partitions(adds() ? catalogue : Catalogue{});
    if (!partitions.empty()) return additive_tier(partitions[0]);
    return pattern_tier(
        [&](const TablePlan& plan) { return !plan.worth_storing || catalogue.contains(plan.key); });
  }

 private:
  using Filter = std::function<bool(const TablePlan&)>;

  bool adds() const { return puzzle_.counts.size() >= kKindsWorthAdding; }

  Tier additive_tier(const Partition& first) {
    if (first.size() > kMostGroups) return {};
    const auto partitions = shuffled(puzzle_.counts, first);
    Tier tier = additive_.plan(partitions);
    double states = 1;
    for (const KindSet group : first) {
      const auto totals = partitioner_.estimate(group);
      states += totals.states();
    }
    tier.strength = std::log(states) * (partitions.size() > 1 ? kCosts.power_of_shuffles : 1);
    tier.node = {.additive_nodes = 1, .partitions = double(partitions.size())};
    return tier;
  }

  Tier pattern_tier(const Filter& may_use) {
    auto chosen = usable(in_three_, may_use);
    // A few abstractions in three colours would leave some kinds never told apart.
    const bool in_three =
        !chosen.empty() && chosen.size() == std::min(in_three_.size(), kMostPatterns);
    if (!in_three) chosen = usable(in_two_, may_use);
    Tier tier;
    std::vector<TableSlot<MirrorTable>> slots;
    double states = 1;
    for (const Abstraction& abstraction : chosen) {
      slots.push_back(tier.use(plan(abstraction)));
      states += abstraction.orders * puzzle_.grid.size();
    }
    tier.strength = std::log(states);
    tier.node = {.pattern_nodes = 1, .patterns = double(chosen.size())};
    tier.make_heuristic = [=, grid = puzzle_.grid](const Tables& tables) -> AnyHeuristic {
      std::vector<Pattern> patterns;
      for (size_t p = 0; p < chosen.size(); ++p)
        patterns.push_back({chosen[p].colouring, slots[p].in(tables)});
      if (in_three) return MaxPdb<uint64_t>(grid, patterns);
      return MaxPdb<uint32_t>(grid, patterns);
    };
    return tier;
  }

  const PlanFor<MirrorTable>& plan(const Abstraction& abstraction) {
    const Counts& counts = abstraction.counts;
    if (!plans_.contains(counts)) plans_.emplace(counts, MirrorTable::plan(puzzle_.grid, counts));
    return plans_.at(counts);
  }

  std::vector<Abstraction> usable(const std::vector<Abstraction>& all, const Filter& may_use) {
    std::vector<Abstraction> chosen;
    for (const Abstraction& abstraction : all) {
      if (chosen.size() == kMostPatterns) break;
      const bool packs = abstraction.orders * puzzle_.grid.size() < UINT32_MAX;
      if (packs && may_use(plan(abstraction))) chosen.push_back(abstraction);
    }
    return chosen;
  }

  const Puzzle& puzzle_;
  Partitioner partitioner_;
  AdditivePlanner additive_;
  std::vector<Abstraction> in_two_, in_three_;
  std::map<Counts, PlanFor<MirrorTable>> plans_;
};

}  // namespace

std::vector<Tier> mirror_tiers(const Puzzle& puzzle, double memory) {
  std::vector<Tier> tiers(1);
  tiers[0].node = {.mismatch_nodes = 1};
  tiers[0].strength = std::log(puzzle.grid.size());
  tiers[0].make_heuristic = [=](const Tables&) { return Mismatches(puzzle.grid); };
  // On one column there is nothing to choose, so nothing to prune.
  if (puzzle.grid.cols() == 1 || !puzzle.grid.is_small()) return tiers;
  MirrorPlanner planner(puzzle);
  for (double cap = kCosts.smallest_for_mirror; cap < kCosts.largest_table;
       cap *= kCosts.table_growth) {
    Tier tier = planner.within(cap);
    const auto is_alike = [&](const Tier& other) { return other.strength == tier.strength; };
    if (tier.plans.empty() || std::any_of(tiers.begin(), tiers.end(), is_alike)) continue;
    if (tier.peak_bytes() <= memory) tiers.push_back(std::move(tier));
  }
  return tiers;
}

std::optional<Tier> stored_mirror_tier(const Puzzle& puzzle, const Catalogue& catalogue) {
  Tier tier = MirrorPlanner(puzzle).stored(catalogue);
  const auto is_stored = [&](const TablePlan& plan) { return catalogue.contains(plan.key); };
  if (std::none_of(tier.plans.begin(), tier.plans.end(), is_stored)) return std::nullopt;
  return tier;
}

Tier full_mirror_tier(const Puzzle& puzzle) {
  Tier tier;
  const auto slot = tier.use(MirrorTable::plan(puzzle.grid, puzzle.counts));
  tier.strength = std::log(count_arrangements(puzzle.counts) * puzzle.grid.size());
  tier.make_heuristic = [slot](const Tables& tables) { return ExactMirror(*slot.in(tables)); };
  tier.exact = true;
  return tier;
}

}  // namespace coinsolve::change

#include "change/planner/mirror_tiers.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "change/planner/abstractions.hpp"
#include "change/planner/additive_plan.hpp"
#include "support/random.hpp"

namespace coinsolve::change {
namespace {

// With fewer kinds, like coins stand in for each other so well that additive tables prune little.
constexpr size_t kKindsWorthAdding = 7;
constexpr int kMostShuffles = 16;

template <class Word>
AnyHeuristic combine(const Grid& grid, const std::vector<Pattern>& patterns,
                     const std::vector<Group>& groups) {
  if (patterns.empty()) return AdditivePdb(grid, groups);
  const MaxPdb<Word> merged(grid, patterns);
  if (groups.empty()) return merged;
  return MaxOf<AdditivePdb, MaxPdb<Word>>{{grid, groups}, merged};
}

class MirrorPlanner {
 public:
  explicit MirrorPlanner(const Puzzle& puzzle)
      : puzzle_(puzzle), partitioner_(puzzle), additive_(puzzle, partitioner_) {
    if (adds() && puzzle.counts[0] <= 2) return;  // groups of pairs leave patterns nothing to add
    // An abstraction with a colour for each kind would be the full table.
    for (const size_t colours : {2, 3}) {
      if (colours < puzzle.counts.size() && MirrorTable::code_bits(puzzle.grid, colours)) {
        (colours == 2 ? in_two_ : in_three_) = abstractions(puzzle.counts, int(colours));
      }
    }
    // Two kinds have no coarser abstraction, so the search is guided by the kinds as they are.
    if (puzzle.counts.size() == 2) in_two_ = abstractions(puzzle.counts, 2);
  }

  // The strongest tiers whose tables each cost at most `cap`. One may have no plans.
  std::vector<Tier> within(double cap) {
    // Beside groups, patterns add little.
    const double most = adds() ? cap / kCosts.range_of_stored : cap;
    const auto is_cheap = [&](const TablePlan& plan) { return plan.build_cost <= most; };
    if (!adds()) return {tier(is_cheap, {})};
    const auto partitions = shuffled(partitioner_.strips(cap));
    return {tier(is_cheap, {partitions[0]}), tier(is_cheap, partitions)};
  }

  Tier stored(const Catalogue& catalogue) {
    const auto is_at_hand = [&](const TablePlan& plan) {
      return !plan.worth_storing || catalogue.contains(plan.key);
    };
    const auto partitions = additive_.stored_partitions(adds() ? catalogue : Catalogue{});
    return tier(is_at_hand, partitions.empty() ? partitions : shuffled(partitions[0]));
  }

 private:
  using Filter = std::function<bool(const TablePlan&)>;

  bool adds() const { return puzzle_.counts.size() >= kKindsWorthAdding; }

  // With kinds of equal counts exchanged, which needs no more tables.
  std::vector<Partition> shuffled(const Partition& first) const {
    std::vector<Partition> partitions{first};
    if (covered(first) + 1 != KindSet{1} << puzzle_.counts.size()) return partitions;
    std::set<KindSet> groups(first.begin(), first.end());
    const Counts& counts = puzzle_.counts;
    Kinds names;
    std::iota(names.begin(), names.end(), Kind{0});
    Random random(0);
    for (int tries = 0; tries < kMostShuffles && partitions.size() < kMostGroupsOfKind; ++tries) {
      for (size_t kind = 0, alike = 0; kind < counts.size(); kind += alike) {
        alike = std::count(counts.begin(), counts.end(), counts[kind]);
        random.shuffle(&names[kind], alike);
      }
      Partition renamed(first.size());
      for (size_t g = 0; g < first.size(); ++g) {
        for (size_t kind = 0; kind < counts.size(); ++kind)
          renamed[g] |= (first[g] >> kind & 1) << names[kind];
      }
      auto more = groups;
      more.insert(renamed.begin(), renamed.end());
      if (more.size() == groups.size() || more.size() > kMostGroups) continue;
      groups = more;
      partitions.push_back(renamed);
    }
    return partitions;
  }

  Tier tier(const Filter& may_use, const std::vector<Partition>& partitions) {
    Tier tier;
    auto chosen = usable(in_three_, may_use);
    // A few abstractions in three colours would leave some kinds never told apart.
    if (chosen.empty() || chosen.size() < std::min(in_three_.size(), kMostPatterns)) {
      chosen = usable(in_two_, may_use);
    }
    std::vector<TableSlot<MirrorTable>> slots;
    for (const Abstraction& abstraction : chosen) slots.push_back(tier.use(plan(abstraction)));
    const auto groups = additive_.plan(partitions, tier);
    const Partition partition = partitions.empty() ? Partition{} : partitions[0];
    double states = 1;
    for (const Abstraction& abstraction : chosen)
      states += abstraction.orders * puzzle_.grid.size();
    for (const KindSet group : partition) {
      const auto totals = partitioner_.estimate(group);
      states += totals.regions * totals.orders;
    }
    tier.strength = std::log(states) + (partitions.size() > 1 ? kCosts.strength_of_shuffles : 0);
    tier.node = {.table_nodes = 1,
                 .mirror_patterns = double(chosen.size()),
                 .mirror_partitions =
                     double(groups.groups.size()) / std::max(1.0, double(partition.size()))};

    tier.make_heuristic = [=, grid = puzzle_.grid](const Tables& tables) {
      std::vector<Pattern> patterns;
      for (size_t p = 0; p < chosen.size(); ++p) {
        patterns.push_back({chosen[p].colouring, slots[p].in(tables)});
      }
      const bool three = !chosen.empty() && chosen[0].counts.size() == 3;
      return three ? combine<uint64_t>(grid, patterns, groups.with(tables))
                   : combine<uint32_t>(grid, patterns, groups.with(tables));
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
    for (Tier& tier : planner.within(cap)) {
      const auto is_alike = [&](const Tier& other) { return other.strength == tier.strength; };
      if (tier.plans.empty() || std::any_of(tiers.begin(), tiers.end(), is_alike)) continue;
      if (tier.peak_bytes() <= memory) tiers.push_back(std::move(tier));
    }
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
  tier.node = {.full_table_nodes = 1};
  tier.strength = std::log(count_arrangements(puzzle.counts) * puzzle.grid.size());
  tier.make_heuristic = [slot](const Tables& tables) { return ExactMirror(*slot.in(tables)); };
  tier.exact = true;
  return tier;
}

}  // namespace coinsolve::change

#include "change/planner/additive_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <stdexcept>
#include <tuple>

namespace coinsolve::change {
namespace {

constexpr size_t kMostFamilies = 4096;  // of disjoint stored groups that are weighed

struct PlannedGroup {
  Group group;
  GroupGoal goal;  // as the group sees the puzzle's
  TableSlot<GroupTable> slot;

  Group with(const Tables& tables) const {
    const GroupTable* table = slot.in(tables);
    if (table->goal() != goal) throw std::logic_error("a table is for another goal");
    return {group.kinds, group.cells, table};
  }
};

}  // namespace

AdditivePlanner::AdditivePlanner(const Puzzle& puzzle, Partitioner& partitioner)
    : puzzle_(puzzle), partitioner_(partitioner), symmetries_(symmetries(puzzle.grid)) {}

Group AdditivePlanner::as_it_lies(KindSet kinds) const {
  Group group{{}, symmetries_[0], nullptr};
  for (; kinds; kinds &= kinds - 1) group.kinds.push_back(Kind(std::countr_zero(kinds)));
  return group;
}

// The target of these kinds alone, seen through `group.cells`. The group's kinds are listed by
// their first place in it.
Board AdditivePlanner::own_target(KindSet kinds, Group& group) const {
  Board own{{}, group.cells[puzzle_.target->gap]};
  for (int cell = 0; cell < puzzle_.grid.size(); ++cell) {
    own.kinds[group.cells[cell]] = puzzle_.target->kinds[cell];
  }
  Kinds renamed;
  renamed.fill(kNoCoin);
  group.kinds.clear();
  for (int cell = 0; cell < puzzle_.grid.size(); ++cell) {
    const Kind kind = own.kinds[cell];
    const bool member = kinds >> kind & 1;
    if (member && renamed[kind] == kNoCoin) {
      renamed[kind] = Kind(group.kinds.size());
      group.kinds.push_back(kind);
    }
    own.kinds[cell] = member ? renamed[kind] : kNoCoin;
  }
  return own;
}

const AdditivePlanner::Shape& AdditivePlanner::shape_of(KindSet kinds) {
  const auto [known, is_new] = shapes_.try_emplace(kinds);
  Shape& least = known->second;
  if (!is_new) return least;
  Group group{};
  for (size_t image = 0; image < symmetries_.size(); ++image) {
    group.cells = symmetries_[image];
    const Board own = own_target(kinds, group);
    CellSet blanks = 0;
    for (int cell = 0; cell < puzzle_.grid.size(); ++cell) {
      blanks |= CellSet{own.kinds[cell] == kNoCoin} << cell;
    }
    const Goal goal{own.kinds, puzzle_.grid.region(CellSet{1} << own.gap, blanks)};
    if (image == 0 ||
        std::tie(goal.kinds, goal.gap_region) < std::tie(least.goal.kinds, least.goal.gap_region)) {
      least = {goal, image};
    }
  }
  least.number = std::find(goals_.begin(), goals_.end(), least.goal) - goals_.begin();
  if (least.number == goals_.size()) goals_.push_back(least.goal);
  return least;
}

double AdditivePlanner::count_states(const Partition& groups) {
  double states = 0;
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    const auto is_alike = [&](KindSet other) {
      return shape_of(other).number == shape_of(*group).number;
    };
    if (std::none_of(groups.begin(), group, is_alike))
      states += partitioner_.estimate(*group).states();
  }
  return states;
}

std::vector<Partition> AdditivePlanner::reflections(const Partition& partition) const {
  const Board& target = *puzzle_.target;
  std::vector<Partition> images;
  for (size_t image = 1; image < symmetries_.size(); ++image) {
    const CellMap& cells = symmetries_[image];
    if (cells[target.gap] != target.gap) continue;
    Partition reflected;
    for (const KindSet group : partition) reflected.push_back(partitioner_.image(group, cells));
    const auto same_counts = [&](KindSet a, KindSet b) {
      const Counts first = partitioner_.counts_of(a), second = partitioner_.counts_of(b);
      return std::is_permutation(first.begin(), first.end(), second.begin(), second.end());
    };
    // A group's image that has just as many coins holds whole kinds, so no two images overlap.
    if (std::equal(partition.begin(), partition.end(), reflected.begin(), same_counts)) {
      images.push_back(reflected);
    }
  }
  return images;
}

// The first group of each shape is looked up as it lies. A later one is turned to their common
// least image, and from there back to the first.
Tier AdditivePlanner::plan(const std::vector<Partition>& partitions) {
  Tier tier;
  std::map<size_t, std::pair<size_t, TableSlot<GroupTable>>> firsts;  // by number: image and table
  const auto plan_group = [&](KindSet kinds) -> PlannedGroup {
    Group group = as_it_lies(kinds);
    const auto stored = std::find_if(stored_.begin(), stored_.end(), [&](auto& each) {
      if (puzzle_.target) return each.first == kinds;
      return partitioner_.counts_of(each.first) == partitioner_.counts_of(kinds);
    });
    if (stored != stored_.end()) {
      if (puzzle_.target) group = stored->second.group;
      return {group, goal_of(group, stored->second.is_old), tier.use(stored->second.plan)};
    }
    if (!puzzle_.target) return {group, goal_of(group), tier.use(plan_table(goal_of(group)))};
    const Shape& shape = shape_of(kinds);
    if (!firsts.contains(shape.number)) {
      own_target(kinds, group);
      firsts[shape.number] = {shape.image, tier.use(plan_table(goal_of(group)))};
    }
    const auto [image, slot] = firsts[shape.number];
    const CellMap& first = symmetries_[image];
    for (int cell = 0; cell < puzzle_.grid.size(); ++cell) {
      const auto back = std::find(first.begin(), first.end(), symmetries_[shape.image][cell]);
      group.cells[cell] = uint8_t(back - first.begin());
    }
    own_target(kinds, group);
    return {group, goal_of(group), slot};
  };
  std::vector<std::vector<PlannedGroup>> planned(partitions.size());
  for (size_t p = 0; p < partitions.size(); ++p) {
    for (const KindSet kinds : partitions[p]) planned[p].push_back(plan_group(kinds));
  }
  tier.make_heuristic = [planned = std::move(planned), grid = puzzle_.grid](const Tables& tables) {
    std::vector<std::vector<Group>> groups(planned.size());
    for (size_t p = 0; p < planned.size(); ++p) {
      for (const PlannedGroup& each : planned[p]) groups[p].push_back(each.with(tables));
    }
    return AdditivePdb(grid, std::move(groups));
  };
  return tier;
}

// A key draws its table's goal. Each turn of that drawing covers some kinds, and the table serves
// them if that is just their own goal.
void AdditivePlanner::find_target_groups(const std::string& key) {
  const auto drawn = GroupTable::target_of(key, puzzle_.grid);
  if (!drawn) return;
  for (const CellMap& cells : symmetries_) {
    KindSet kinds = 0;
    for (int cell = 0; cell < puzzle_.grid.size(); ++cell) {
      if (drawn->target->kinds[cells[cell]] == kNoCoin || cell == puzzle_.target->gap) continue;
      kinds |= KindSet{1} << puzzle_.target->kinds[cell];
    }
    Group group{{}, cells, nullptr};
    own_target(kinds, group);
    if (kinds && goal_of(group) == *drawn) {
      stored_.try_emplace(kinds, Stored{group, false, plan_table(*drawn)});
    }
  }
}

// For the mirror goal only a group's counts matter, so runs of kinds stand for all groups.
void AdditivePlanner::find_mirror_groups(const std::string& key) {
  const int kinds = int(puzzle_.counts.size());
  const int members = 1 + int(std::count(key.begin(), key.end(), '+'));
  for (int first = 0; first + members <= kinds && key.ends_with(" additive"); ++first) {
    const KindSet run = ((KindSet{1} << members) - 1) << first;
    const bool is_old = key.find(" middle ") == key.npos;
    const auto plan = plan_table(goal_of(as_it_lies(run), is_old));
    if (plan.key == key) stored_.insert_or_assign(run, Stored{as_it_lies(run), is_old, plan});
  }
}

std::vector<Partition> AdditivePlanner::stored_partitions(const Catalogue& catalogue) {
  for (const std::string& key : catalogue) {
    puzzle_.target ? find_target_groups(key) : find_mirror_groups(key);
  }
  const KindSet all = (KindSet{1} << puzzle_.counts.size()) - 1;
  stored_.erase(all);  // that is the full table
  double dearest = 0;
  for (const auto& [kinds, stored] : stored_) dearest = std::max(dearest, stored.plan.build_cost);
  const double cheap = dearest / kCosts.range_of_stored;

  std::vector<Partition> families{{}};
  for (const auto& [kinds, stored] : stored_) {
    for (size_t i = 0, count = families.size(); i < count && stored.plan.build_cost > cheap; ++i) {
      if (covered(families[i]) & kinds || families.size() == kMostFamilies) continue;
      families.push_back(families[i]);
      families.back().push_back(kinds);
    }
  }
  // A coin counts for the size of its table, and the rest as one group that is cheap to build.
  const double cap = std::max(cheap, kCosts.worth_storing);
  const auto merit_of = [&](KindSet group, double most) {
    const auto totals = partitioner_.estimate(group);
    return totals.coins * std::log(std::min(most, GroupTable::work(totals, true).cost()));
  };
  std::map<double, std::vector<Partition>> by_merit;
  for (const Partition& family : std::span(families).subspan(1)) {
    const KindSet rest = all & ~covered(family);
    double merit = rest ? merit_of(rest, cheap) : 0;
    for (const KindSet group : family) merit += merit_of(group, HUGE_VAL);
    by_merit[std::round(merit)].push_back(family);
  }
  if (by_merit.empty()) return {};
  std::vector<Partition> partitions = by_merit.rbegin()->second;
  for (Partition& partition : partitions) partition = partitioner_.strips(cap, partition);
  std::erase_if(partitions, [](const Partition& each) { return each.size() > kMostGroups; });
  return partitions;
}

GroupGoal AdditivePlanner::goal_of(const Group& group, bool is_old) const {
  GroupGoal goal{{puzzle_.grid, {}, std::nullopt}};
  for (const Kind kind : group.kinds) goal.counts.push_back(puzzle_.counts[kind]);
  if (puzzle_.target) {
    goal.target = group.seen_in(*puzzle_.target, puzzle_.grid);
  } else if (!is_old) {
    const auto odd = std::count_if(puzzle_.counts.begin(), puzzle_.counts.end(),
                                   [](int count) { return count % 2; });
    goal.middle_pairs = (puzzle_.grid.cols() - 1 - int(odd)) / 2;
  }
  return goal;
}

PlanFor<GroupTable> AdditivePlanner::plan_table(const GroupGoal& goal) {
  const int coins = std::accumulate(goal.counts.begin(), goal.counts.end(), 0);
  return GroupTable::plan(goal, partitioner_.regions(coins));
}

}  // namespace coinsolve::change

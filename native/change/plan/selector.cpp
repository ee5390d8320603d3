#include "change/plan/selector.hpp"

#include <algorithm>
#include <limits>

#include "cache/memory_cache.hpp"
#include "change/plan/mirror_tiers.hpp"
#include "change/plan/target_tiers.hpp"

namespace coinsolve::change {

std::shared_ptr<HeuristicSelector> HeuristicSelector::of(const Puzzle& puzzle, Method method,
                                                         const Budget& budget) {
  const std::string key = "selector " + puzzle.name() + " " + std::to_string(int(method)) + " " +
                          std::to_string(budget.memory());
  if (auto kept = memory_cache::find<HeuristicSelector>(key)) return kept;
  auto selector = std::make_shared<HeuristicSelector>(puzzle, method, budget);
  memory_cache::put(key, selector, 0);
  return selector;
}

HeuristicSelector::HeuristicSelector(const Puzzle& puzzle, Method method, const Budget& budget) {
  const double memory = double(budget.memory());
  if (method != Method::kTable) {
    tiers_ = puzzle.target ? target_tiers(puzzle, memory) : mirror_tiers(puzzle, memory);
  }
  if (method == Method::kIda) return;
  Tier full = puzzle.target ? full_target_tier(puzzle) : full_mirror_tier(puzzle);
  if (method == Method::kTable) budget.require_memory(full.peak_bytes(), "the full table");
  if (full.peak_bytes() > memory) return;
  std::erase_if(tiers_, [&](const Tier& tier) { return tier.build_cost() >= full.build_cost(); });
  tiers_.push_back(std::move(full));
}

size_t HeuristicSelector::start() const {
  const auto in_memory = [](const TablePlan& plan) { return memory_cache::holds(plan.key); };
  size_t number = top();
  while (number > 0 && !std::ranges::all_of(tiers_[number].plans, in_memory)) --number;
  return number;
}

double HeuristicSelector::cost(size_t number, const Budget& budget) const {
  double sum = 0;
  for (const TablePlan& plan : tiers_[number].plans) sum += fetch_cost(plan, budget);
  return sum;
}

double HeuristicSelector::cheapest_upgrade(size_t from, const Budget& budget) const {
  double least = std::numeric_limits<double>::infinity();
  for (size_t number = from + 1; number <= top(); ++number) {
    least = std::min(least, cost(number, budget));
  }
  return least;
}

size_t HeuristicSelector::upgrade(size_t from, double credit, const Budget& budget) {
  size_t number = top();
  while (number > from && cost(number, budget) > credit) --number;
  if (number != from) spent = 0;
  spent_when_priced = spent.load();
  return number;
}

LoadedTier HeuristicSelector::load(size_t number, Budget& budget) const {
  const Tier& tier = tiers_[number];
  // Marking this tier's tables as just used makes the cache drop all others first.
  for (const TablePlan& plan : tier.plans) memory_cache::find<Table>(plan.key);
  Tables tables;
  for (const TablePlan& plan : tier.plans) tables.push_back(fetch(plan, budget));
  memory_cache::make_room(0, budget.memory());
  return {tables, tier.make_heuristic(tables), tier.exact};
}

}  // namespace coinsolve::change

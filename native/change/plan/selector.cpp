#include "change/plan/selector.hpp"

#include <algorithm>
#include <limits>

#include "cache/memory_cache.hpp"

namespace coinsolve::change {

std::shared_ptr<Ladder> Ladder::of(const Puzzle& puzzle, Method method, const Budget& budget) {
  const std::string key = "ladder " + puzzle.name() + " " + std::to_string(int(method)) + " " +
                          std::to_string(budget.memory());
  if (auto kept = memory_cache::find(key)) return std::static_pointer_cast<Ladder>(kept);
  auto ladder = std::make_shared<Ladder>(puzzle, method, budget);
  memory_cache::put(key, ladder, 0);
  return ladder;
}

Ladder::Ladder(const Puzzle& puzzle, Method method, const Budget& budget) {
  const double memory = double(budget.memory());
  if (method != Method::kTable) {
    rungs_ = puzzle.target ? target_rungs(puzzle, memory) : mirror_rungs(puzzle, memory);
  }
  if (method == Method::kIda) return;
  Rung full = puzzle.target ? full_target_rung(puzzle) : full_mirror_rung(puzzle);
  if (method == Method::kTable) budget.require_memory(full.peak_bytes(), "the full table");
  if (full.peak_bytes() > memory) return;
  std::erase_if(rungs_, [&](const Rung& rung) { return rung.build_cost() >= full.build_cost(); });
  rungs_.push_back(std::move(full));
}

size_t Ladder::start() const {
  const auto in_memory = [](const TablePlan& plan) { return memory_cache::holds(plan.key); };
  size_t number = top();
  while (number > 0 && !std::ranges::all_of(rungs_[number].plans, in_memory)) --number;
  return number;
}

double Ladder::cost(size_t number, const Budget& budget) const {
  double sum = 0;
  for (const TablePlan& plan : rungs_[number].plans) sum += fetch_cost(plan, budget);
  return sum;
}

double Ladder::cheapest_step(size_t from, const Budget& budget) const {
  double least = std::numeric_limits<double>::infinity();
  for (size_t number = from + 1; number <= top(); ++number) {
    least = std::min(least, cost(number, budget));
  }
  return least;
}

size_t Ladder::climb(size_t from, double credit, const Budget& budget) {
  size_t number = top();
  while (number > from && cost(number, budget) > credit) --number;
  if (number != from) spent = 0;
  spent_when_priced = spent.load();
  return number;
}

Foothold Ladder::reach(size_t number, Budget& budget) const {
  const Rung& rung = rungs_[number];
  // Marking this rung's tables as just used makes the cache drop all others first.
  for (const TablePlan& plan : rung.plans) memory_cache::find(plan.key);
  Tables tables;
  for (const TablePlan& plan : rung.plans) tables.push_back(fetch(plan, budget));
  memory_cache::make_room(0, budget.memory());
  auto searcher = rung.make_searcher(tables, budget.fast());
  return {number, std::move(tables), std::move(searcher)};
}

}  // namespace coinsolve::change

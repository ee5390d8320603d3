// One strength of tables for a puzzle. They run from none to the strongest.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "cache/disk_cache.hpp"
#include "cache/table.hpp"
#include "change/heuristic/any_heuristic.hpp"
#include "change/puzzle.hpp"

namespace coinsolve::change {

// Where a table of this type lies among a tier's.
template <class Type>
struct TableSlot {
  size_t place;

  const Type* in(const Tables& tables) const { return &dynamic_cast<const Type&>(*tables[place]); }
};

struct Tier {
  std::vector<TablePlan> plans;  // no two alike
  std::vector<Work> builds;      // one for each plan
  Work node;                     // of expanding one
  // The logarithm of how many states a look-up tells apart. Nodes fall as this rises.
  double strength = 0;
  // The heuristic borrows the tables, which come in the order of the plans.
  std::function<AnyHeuristic(const Tables&)> make_heuristic;
  bool exact = false;  // the heuristic gives the true distance

  // Adds the plan, if it is new.
  template <class Type>
  TableSlot<Type> use(const PlanFor<Type>& plan) {
    for (size_t i = 0; i < plans.size(); ++i) {
      if (plans[i].memory_key == plan.memory_key) return {i};
    }
    plans.push_back(plan);
    builds.push_back(plan.work);
    return {plans.size() - 1};
  }

  double peak_bytes() const {
    double kept = 0, scratch = 0;
    for (const TablePlan& plan : plans) {
      kept += plan.bytes;
      scratch = std::max(scratch, plan.scratch_bytes);
    }
    return kept + scratch;
  }

  double build_cost() const {
    double cost = 0;
    for (const TablePlan& plan : plans) cost += plan.build_cost;
    return cost;
  }
};

using SharedTier = std::shared_ptr<const Tier>;
using disk_cache::Catalogue;

// The tiers that need a search. The first has no tables, and all fit `memory`.
std::vector<Tier> mirror_tiers(const Puzzle& puzzle, double memory);
std::vector<Tier> target_tiers(const Puzzle& puzzle, double memory);
// The strongest that stored tables make, with cheap ones beside them.
std::optional<Tier> stored_mirror_tier(const Puzzle& puzzle, const Catalogue& catalogue);
std::optional<Tier> stored_target_tier(const Puzzle& puzzle, const Catalogue& catalogue);
// The full distance table, whether it fits or not.
Tier full_mirror_tier(const Puzzle& puzzle);
Tier full_target_tier(const Puzzle& puzzle);

}  // namespace coinsolve::change

// One strength of tables for a puzzle. They run from none to the strongest.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "cache/table.hpp"
#include "change/heuristic/any_heuristic.hpp"
#include "change/model/puzzle.hpp"

namespace coinsolve::change {

struct Tier {
  std::vector<TablePlan> plans;  // no two alike
  double node_cost;              // of one node of search, in the plans' units
  // The logarithm of how many states a look-up tells apart. Nodes fall as this rises.
  double strength;
  // The heuristic borrows the tables, which come in the order of the plans.
  std::function<AnyHeuristic(const Tables&)> make_heuristic;
  bool exact = false;  // the heuristic gives the true distance

  // The place of `plan` among the plans, where it is added if it is new.
  size_t use(TablePlan plan);
  double peak_bytes() const;
  double build_cost() const;
};

}  // namespace coinsolve::change

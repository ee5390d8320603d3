#include "change/planner/tier.hpp"

#include <algorithm>

namespace coinsolve::change {

double Tier::peak_bytes() const {
  double kept = 0, scratch = 0;
  for (const TablePlan& plan : plans) {
    kept += plan.bytes;
    scratch = std::max(scratch, plan.scratch_bytes);
  }
  return kept + scratch;
}

double Tier::build_cost() const {
  double cost = 0;
  for (const TablePlan& plan : plans) cost += plan.build_cost;
  return cost;
}

}  // namespace coinsolve::change

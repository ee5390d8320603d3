// Deals shuffles to order: those that can reach a goal, or that take a given number of moves.
//
// Users rely on what a seed gives. So the draws here never change, and depend on nothing but the
// seed and the true lengths of boards. The first boards of a deal do not depend on how many follow.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "change/model/grid.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

struct Order {
  Grid grid;
  std::vector<int32_t> first;  // the coins in rising order, then the gap
  const int32_t* target;       // with those coins; null for the mirror goal
  std::optional<int> length;
  uint64_t seed;
};

// Fills `cells` with boards. Throws InputError if it is proved that no shuffle meets the order.
void deal_to_order(std::span<int32_t> cells, const Order& order, Budget& budget);

}  // namespace coinsolve::change

// Deals shuffles to order: those that can reach a goal, or that take a given number of moves.
//
// Users rely on what a seed gives. So the draws here never change, and depend on nothing but the
// seed and the true lengths of boards. The first boards of a deal do not depend on how many follow.
#pragma once

#include <functional>
#include <optional>

#include "change/puzzle.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

struct Order {
  Board first;  // the coins by rising value, then the gap
  size_t count;
  std::optional<int> length;
  uint64_t seed;
  bool any_gap = false;      // otherwise the gap is in the last cell
  bool distinct = false;     // a board that was dealt already is skipped
  bool any_shuffle = false;  // even one that cannot reach the goal; there is then no `length`
  bool walk = false;         // `length` counts random moves from the target; it needs `any_gap`
};

// Gives `put` each board. Throws InputError if it is proved that too few shuffles meet the
// order.
void deal_to_order(const Puzzle& puzzle, const Order& order,
                   const std::function<void(const Board&)>& put, Budget& budget);

}  // namespace coinsolve::change

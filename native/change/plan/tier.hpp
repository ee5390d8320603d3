// One strength of tables for a puzzle. A ladder of them runs from none to the strongest.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "cache/table.hpp"
#include "change/model/puzzle.hpp"
#include "change/search/searcher.hpp"

namespace coinsolve::change {

using Tables = std::vector<std::shared_ptr<Table>>;

struct Rung {
  std::vector<TablePlan> plans;  // no two alike
  double node_cost;              // of one node of search, in the plans' units
  // The searcher borrows the tables, which come in the order of the plans.
  std::function<std::unique_ptr<Searcher>(const Tables&, bool fast)> make_searcher;

  // The place of `plan` among the plans, where it is added if it is new.
  size_t use(TablePlan plan);
  double peak_bytes() const;
  double build_cost() const;
};

// Rungs that search with lower bounds, weakest first. The first has no tables; all fit `memory`.
std::vector<Rung> mirror_rungs(const Puzzle& puzzle, double memory);
std::vector<Rung> target_rungs(const Puzzle& puzzle, double memory);

// The full distance table, whether it fits or not.
Rung full_mirror_rung(const Puzzle& puzzle);
Rung full_target_rung(const Puzzle& puzzle);

}  // namespace coinsolve::change

// The entry points of the Change Change engine. Cells are coin values, row by row, 0 for the gap.
#pragma once

#include <span>

#include "change/plan/selector.hpp"
#include "change/search/parallel_ida.hpp"

namespace coinsolve::change {

// `cells` holds one board for each answer. `target` is null for the mirror goal.
void solve_boards(const Grid& grid, std::span<const int32_t> cells, const int32_t* target,
                  Method method, Answers& answers, Budget& budget);

Obstacle find_obstacle(const Grid& grid, const int32_t* cells, const int32_t* target);

struct Prepared {
  std::string key;
  uint64_t bytes;
  bool stored;
};

// Builds and stores the strongest tables that fit.
std::vector<Prepared> prepare(const Grid& grid, const int32_t* cells, const int32_t* target,
                              Budget& budget);

}  // namespace coinsolve::change

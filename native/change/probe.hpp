// Runs one board on each tier of IDA* in turn, so that tests reach every lower bound.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "change/model/grid.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

// For each tier that costs at most `most_cost` to build: its bound, and the solution it finds.
// The board is not solved, but can be.
std::vector<std::pair<int, std::string>> probe_rungs(const Grid& grid, const int32_t* cells,
                                                     const int32_t* target, double most_cost,
                                                     Budget& budget);

}  // namespace coinsolve::change

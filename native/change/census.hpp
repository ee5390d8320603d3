// The shortest solutions of all shuffles, counted by length.
#pragma once

#include <cstdint>
#include <vector>

#include "change/puzzle.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

struct Census {
  std::vector<uint64_t> histogram;  // by length; unsolvable shuffles are not in it
  std::vector<Kinds> hardest;       // the first few of the greatest length, in lexicographic order
};

// For the mirror goal on three rows or more.
Census take_census(const Grid& grid, const Counts& counts, size_t most_hardest, Budget& budget);

}  // namespace coinsolve::change

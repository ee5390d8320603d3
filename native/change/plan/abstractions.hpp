// Chooses the ways to paint a puzzle's kinds for MaxPdb.
#pragma once

#include <vector>

#include "change/heuristic/max_pdb.hpp"

namespace coinsolve::change {

struct Painting {
  Colouring colouring;
  Counts counts;  // by colour, falling, so that paintings of equal sizes share a table
  double orders;  // of the painted coins: more orders tell more boards apart
};

// Paintings that use all of `colours`, the most telling first: every one where there are few
// kinds, and otherwise a fixed sample.
std::vector<Painting> paintings(const Counts& counts, int colours);

}  // namespace coinsolve::change

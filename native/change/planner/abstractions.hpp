// Chooses the ways to paint a puzzle's kinds for MaxPdb.
#pragma once

#include <vector>

#include "change/heuristic/max_pdb.hpp"

namespace coinsolve::change {

struct Abstraction {
  Colouring colouring;
  Counts counts;  // by colour, falling, so that abstractions of equal sizes share a table
  double orders;  // of the painted coins: more orders tell more boards apart
};

// Abstractions that use all of `colours`, the most telling first: every one where there are few
// kinds, and otherwise a fixed sample.
std::vector<Abstraction> abstractions(const Counts& counts, int colours);

}  // namespace coinsolve::change

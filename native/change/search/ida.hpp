// One iteration of IDA*: depth first, cut wherever the bound exceeds the moves that are left.
//
// The search descends with a *batch* of nodes, kept in alphabetical order, in place of one. The
// bound then runs over lists of moves without a branch, so cache misses overlap and little is
// mispredicted. A search starts plain, and its batches widen as it proves long, which limits the
// work done beyond the first solution.
#pragma once

#include "change/heuristic/any_heuristic.hpp"
#include "change/search/searcher.hpp"

namespace coinsolve::change {

// `exact` says that the heuristic gives the true distance.
std::unique_ptr<Searcher> make_searcher(const Puzzle& puzzle, const AnyHeuristic& heuristic,
                                        bool exact, bool fast);

}  // namespace coinsolve::change

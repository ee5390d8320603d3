// One iteration of IDA*: depth first, cut wherever the estimate exceeds the moves that are left.
//
// The open nodes lie on a stack, the alphabetically first on top. A step expands a *batch* from the
// top in place of one node. The heuristic then runs over lists of moves without a branch, so cache
// misses overlap and little is mispredicted. Batches start at one node and widen as the search
// proves long, which limits the work done beyond the first solution.
#pragma once

#include "change/heuristic/any_heuristic.hpp"
#include "change/move_pruning.hpp"
#include "change/searcher.hpp"

namespace coinsolve::change {

// The searcher borrows the puzzle and the automaton.
std::unique_ptr<Searcher> make_ida(const Puzzle& puzzle, const AnyHeuristic& heuristic, bool exact,
                                   const MoveAutomaton& automaton, bool fast);

}  // namespace coinsolve::change

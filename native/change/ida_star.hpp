// One iteration of IDA*: depth first, cut wherever the estimate exceeds the moves that are left.
// The nodes themselves are the work of a kernel; see heuristic/kernel.hpp.
#pragma once

#include "change/heuristic/any_heuristic.hpp"
#include "change/move_pruning.hpp"
#include "change/searcher.hpp"

namespace coinsolve::change {

// The searcher borrows the puzzle and the automaton.
std::unique_ptr<Searcher> make_ida(const Puzzle& puzzle, const AnyHeuristic& heuristic, bool exact,
                                   const MoveAutomaton& automaton, bool fast);

}  // namespace coinsolve::change

// Beam search: breadth first, but each layer keeps only its most promising boards. It finds short
// solutions where IDA* would not finish, and proves nothing.
#pragma once

#include "change/approximate/fitted_score.hpp"
#include "change/heuristic/any_heuristic.hpp"
#include "change/puzzle.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

struct BeamOptions {
  int longest;     // longer solutions are of no use
  double seconds;  // each layer is as wide as its share of these allows
  double bytes;    // the most memory to take, beside the heuristic's tables
  uint64_t seed;   // breaks ties
  ScoreWeights weights = {};
};

// The moves to a goal or, failing that, to the most promising board that it met. `board` is not a
// goal. Adds to `nodes` as it goes.
Moves beam_search(const Puzzle& puzzle, const Board& board, const AnyHeuristic& heuristic,
                  const BeamOptions& options, uint64_t& nodes, Budget& budget);

}  // namespace coinsolve::change

// Questions about every board of an array. The boards of one puzzle share a solver.
#pragma once

#include "change/board_array.hpp"
#include "change/solver.hpp"

namespace coinsolve::change {

// There is an answer for each place, and an empty place gets kNoBoard.
void solve_each(const BoardArray& boards, const SolveOptions& options, Answers& answers,
                Budget& budget);

// Each board gets `options.board_seconds`, or else an even share of the time, or else one second.
void approximate_each(const BoardArray& boards, const SolveOptions& options, Answers& answers,
                      Budget& budget);

// These two write the labels of a board as soon as they are known, and leave the others alone.
// A label for each board: a lower bound, by the tables at hand.
void bound_each(const BoardArray& boards, std::span<int16_t> labels, Budget& budget);
// Four labels for each board: the lengths if a coin first goes up, down, left or right.
void analyze_each(const BoardArray& boards, std::span<int16_t> labels, Budget& budget);

}  // namespace coinsolve::change

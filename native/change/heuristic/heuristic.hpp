// What a search asks of a heuristic.
//
// For a board that can be solved, every heuristic promises this, and the tests check it on every
// state of small puzzles:
//
//   admissible   the estimate is never above the length of the shortest solution
//   incremental  following a slide gives what `load` gives for the board after it
//   parity       for a target, the estimate is odd exactly if the length is. A move takes one coin
//                to the other colour of a chessboard, and each coin's moves count exactly once.
//
// An estimate of 0 need not be a goal. Heuristics borrow their tables, and are safe to share.
#pragma once

#include <concepts>

#include "change/board.hpp"

namespace coinsolve::change {

// What a heuristic knows of a board travels with the search as a `State`. `load` fills it, and
// gives the board's estimate.
template <class Type, class State = typename Type::State>
concept Heuristic =
    std::is_trivially_copyable_v<State> && requires(const Type heuristic, State state) {
      { heuristic.load(Board(), state) } -> std::same_as<int>;
    };

// All but `AdditivePdb` follow a slide in one pass. That takes two calls, so that the first can
// start loads from memory which the second needs.
template <class Type, class State = typename Type::State>
concept OnePass = requires(const Type heuristic, const State old, State state, Slide slide) {
  // `old` and the kinds are from before the slide. The flag says whether it is vertical.
  heuristic.template start<true>(old, state, Kinds(), slide);
  // Gives the estimate after the slide.
  { heuristic.finish(state, slide) } -> std::same_as<int>;
};

}  // namespace coinsolve::change

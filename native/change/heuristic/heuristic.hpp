// What a search asks of a heuristic, and two ways to combine heuristics.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>

#include "change/board.hpp"

namespace coinsolve::change {

// What a heuristic knows of a board travels with the search as a `State`. A move takes two calls,
// so that the first can start loads from memory which the second needs.
//
// For a board that can be solved, every heuristic promises this, and the tests check it on every
// state of small puzzles:
//
//   admissible   the estimate is never above the length of the shortest solution
//   incremental  `start` and `finish` give what `load` gives for the board after the slide
//   parity       for a target, the estimate is odd exactly if the length is. A move takes one coin
//                to the other colour of a chessboard, and each coin's moves count exactly once.
//
// An estimate of 0 need not be a goal. Heuristics borrow their tables, and are safe to share.
template <class Type, class State = typename Type::State>
concept Heuristic =
    std::is_trivially_copyable_v<State> &&
    requires(const Type heuristic, const State old, State state, const Board board, Slide slide) {
      // Fills the state, and gives the board's estimate.
      { heuristic.load(board, state) } -> std::same_as<int>;
      // `old` and the kinds are from before the slide. The flag says whether it is vertical.
      heuristic.template start<true>(old, state, board.kinds, slide);
      // Gives the estimate after the slide.
      { heuristic.finish(state, slide) } -> std::same_as<int>;
    };

// A heuristic whose look-ups miss the cache twice, in an index and then in a table. Between `start`
// and `finish`, a search may call `go_on` to start the second loads.
//
// Where `can_probe`, it can also often cut a child at a part of the cost. A probe takes three calls
// too, and gives at most the estimate after the slide.
template <class Type, class State = typename Type::State>
concept Probing =
    Heuristic<Type> && requires(const Type heuristic, const State state, Slide slide) {
      heuristic.go_on(state, slide);
      { heuristic.can_probe() } -> std::same_as<bool>;
      { heuristic.finish_probe(heuristic.start_probe(state, slide)) } -> std::same_as<int>;
    };

template <Heuristic First, Heuristic Second, class Combine>
struct Combined {
  struct State {
    typename First::State first;
    typename Second::State second;
  };

  int load(const Board& board, State& state) const {
    return Combine()(first.load(board, state.first), second.load(board, state.second));
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(const State& old, State& state, const auto& kinds, Slide slide) const {
    first.template start<kVertical>(old.first, state.first, kinds, slide);
    second.template start<kVertical>(old.second, state.second, kinds, slide);
  }

  COINSOLVE_HOT int finish(State& state, Slide slide) const {
    return Combine()(first.finish(state.first, slide), second.finish(state.second, slide));
  }

  bool can_probe() const
    requires Probing<First>
  {
    return first.can_probe();
  }
  COINSOLVE_HOT auto start_probe(const State& old, Slide slide) const
    requires Probing<First>
  {
    return first.start_probe(old.first, slide);
  }
  COINSOLVE_HOT void go_on(const State& state, Slide slide) const
    requires Probing<First>
  {
    first.go_on(state.first, slide);
  }
  COINSOLVE_HOT void go_on(auto& probe) const { first.go_on(probe); }
  COINSOLVE_HOT int finish_probe(const auto& probe) const { return first.finish_probe(probe); }

  First first;
  Second second;
};

struct Larger {
  int operator()(int a, int b) const { return std::max(a, b); }
};

template <Heuristic First, Heuristic Second>
using MaxOf = Combined<First, Second, Larger>;

// Only for heuristics that count the moves of different coins.
template <Heuristic First, Heuristic Second>
using SumOf = Combined<First, Second, std::plus<>>;

}  // namespace coinsolve::change

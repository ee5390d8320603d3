// The results for a batch of boards, and the boards that still wait for theirs.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <vector>

#include "change/board.hpp"

namespace coinsolve::change {

constexpr int16_t kUnsolvable = -1, kUnfinished = -2, kNoBoard = -3;

// Filled in as the work goes, so that it is whole even when the call ends in an exception.
struct Answers {
  Answers(size_t count, bool with_moves)
      : lengths(count, kUnfinished), bounds(count), moves(with_moves ? count : 0), closed(count) {}

  // Gives a board its last word, after its moves and its bound.
  void close(size_t place, int length) {
    lengths[place] = int16_t(length);
    closed[place].store(true, std::memory_order_release);
  }
  // Whether the board's answer may be read while others are still being searched.
  bool is_closed(size_t place) const { return closed[place].load(std::memory_order_acquire); }
  // The length where it is known, and otherwise the bound.
  int16_t lower_bound(size_t place) const {
    return lengths[place] == kUnfinished ? bounds[place] : lengths[place];
  }

  std::vector<int16_t> lengths;
  std::vector<int16_t> bounds;  // no solution is shorter
  std::vector<Moves> moves;
  std::vector<std::atomic<bool>> closed;
  std::atomic<uint64_t> nodes{0};
};

// The first moves of a path, two bits each from bit 61 down, so that prefixes compare as the
// alphabet does. A shorter path is padded with zeros.
using Prefix = uint64_t;
constexpr int kPrefixMoves = 31;
constexpr Prefix kPastAllPrefixes = Prefix{1} << 2 * kPrefixMoves;

// A board that needs a search, and what its caller allows.
struct OpenBoard {
  Board board;
  int16_t longest;  // no threshold above this is searched
  uint32_t place;   // among the answers
  double seconds_left = std::numeric_limits<double>::infinity();
  Prefix open = 0;  // where the iteration for its bound is to go on
};

}  // namespace coinsolve::change

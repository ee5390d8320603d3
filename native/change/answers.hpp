// The results for a batch of boards.
#pragma once

#include <atomic>
#include <cstdint>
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

}  // namespace coinsolve::change

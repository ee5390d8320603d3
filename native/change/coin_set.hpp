// How the bindings turn coin values into a puzzle and its boards.
#pragma once

#include "change/puzzle.hpp"

namespace coinsolve::change {

// Turns values into kinds. Only the counts matter to a search, so kinds are numbered by falling
// count, or by first place in the target, and coin sets that differ only in value share tables.
class CoinSet {
 public:
  // From a board's cells, 0 for the gap. Throws InputError unless there is exactly one gap.
  CoinSet(const Grid& grid, const int32_t* cells, bool by_first_place);

  // `target` may be null. Throws InputError if the shape does not suit the goal.
  Puzzle puzzle(const Grid& grid, const int32_t* target) const;
  // Nothing if the cells hold other coins.
  std::optional<Board> encode(const int32_t* cells) const;
  void decode(const Board& board, int32_t* cells) const;

 private:
  Kind kind_of(int32_t value) const;

  int size_;
  std::array<Kind, 256> small_kinds_;  // by value
  std::vector<int32_t> values_;
  Counts counts_;
};

}  // namespace coinsolve::change

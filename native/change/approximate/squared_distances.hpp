// How far coins lie from where they should be, by *squared* distance. It is no lower bound, but it
// makes a beam fetch stragglers early, which a sum of distances puts off until they are dear.
//
// Like coins are matched in the cheapest way: with their homes for a target, and with each other's
// images for the mirror goal. Safe to share between threads.
#pragma once

#include <atomic>
#include <vector>

#include "change/puzzle.hpp"

namespace coinsolve::change {

class SquaredDistances {
 public:
  // What a move of a heuristic's estimate weighs on the same scale. Tuned on random boards.
  static constexpr int kPerMove = 8;
  static constexpr size_t kMostBytes = size_t{256} << 10;

  explicit SquaredDistances(const Puzzle& puzzle);

  int of(const Board& board) const;

  // What sliding the coin at `from` adds.
  int change(const Board& board, int from) const {
    const Kind kind = board.kinds[from];
    if (puzzle_.counts[kind] > 1) return change_of_many(board, from);
    return alone_[kind][board.gap] - alone_[kind][from];
  }

 private:
  LargeCellSet cells_of(const Board& board, Kind kind) const;
  int change_of_many(const Board& board, int from) const;
  int cost(int rows_apart, int cols_apart) const;
  int of_kind(Kind kind, LargeCellSet cells) const;
  int match_with_homes(Kind kind, LargeCellSet cells) const;
  int match_in_pairs(LargeCellSet cells) const;

  const Puzzle& puzzle_;
  std::vector<std::vector<int>> homes_;               // by kind
  std::vector<std::array<int, kMaxCells>> alone_;     // by kind and cell
  mutable std::vector<std::atomic<uint64_t>> known_;  // a hash of kind and cells, then their sum
};

}  // namespace coinsolve::change

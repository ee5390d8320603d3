// The distance of every board of two kinds from a target.
//
// Its bits are those of a GroupTable for all the coins, in the same file. But a board's order is
// just the rank of a string of bits, so it needs none of that table's gigabytes of reorderings.
#pragma once

#include "change/pdb/combinations.hpp"
#include "change/pdb/planned_table.hpp"
#include "change/puzzle.hpp"

namespace coinsolve::change {

class TwoKindTable final : public Table {
 public:
  // The coins' kinds, read row by row past the gap, the first as the highest bit.
  using Coins = uint32_t;

  static PlanFor<TwoKindTable> plan(const Puzzle& puzzle);

  TwoKindTable(const Puzzle& puzzle, Budget& budget);

  size_t payload_bytes() const override { return grid_.size() * gap_words_ * sizeof(uint64_t); }
  uint64_t states() const override { return uint64_t{ranks_.count()} * grid_.size(); }
  Pages compute_payload(Budget& budget) const override;

  Coins coins_of(const Board& board) const;
  // For a board that can be solved. This takes a look-up for each move.
  int distance(Coins coins, int gap) const;

  // The coins from one cell to the other turn by a place, so a sideways move changes nothing.
  COINSOLVE_HOT Coins after(Coins coins, int from, int gap) const {
    const int lowest = grid_.size() - 1 - std::max(from, gap), last = std::abs(from - gap) - 1;
    const Coins mask = (Coins{2} << last) - 1, window = coins >> lowest & mask;
    const Coins turned = from > gap ? window >> 1 | window << last : window << 1 | window >> last;
    return coins ^ ((window ^ turned) & mask) << lowest;
  }

  // Where the bit of weight 2 in a board's distance lies among the payload's bits.
  size_t bit(Coins coins, int gap) const { return first_word(gap) * 64 + ranks_.rank(coins); }
  const uint64_t* word(size_t bit) const { return payload().as<uint64_t>() + bit / 64; }
  // What a move to this board adds to the distance, -1 or 1. The two differ in that bit.
  int change(size_t bit, int before) const {
    return 1 - ((int(*word(bit) >> bit % 64) << 1 ^ (before + 1)) & 2);
  }

 private:
  class Bfs;

  size_t first_word(int gap) const { return (grid_.size() - 1 - gap) * gap_words_; }

  Grid grid_;
  Board target_;
  Combinations ranks_;
  size_t gap_words_;
};

}  // namespace coinsolve::change

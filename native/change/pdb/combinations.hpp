// Ranks the sets of equally many bits in rising order, by a table for each half of the bits.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "change/board.hpp"

namespace coinsolve::change {

class Combinations {
 public:
  Combinations(int bits, int members)
      : members_(members),
        low_bits_(bits / 2),
        low_mask_((1u << low_bits_) - 1),
        low_part_(1u << low_bits_),
        high_part_(1u << (bits - low_bits_)) {
    std::array<uint32_t, kMaxSmallCells + 1> with_size{};
    for (uint32_t low = 0; low <= low_mask_; ++low)
      low_part_[low] = with_size[std::popcount(low)]++;
    for (uint32_t high = 0; high < high_part_.size(); ++high) {
      high_part_[high] = count_;
      if (std::popcount(high) <= members) count_ += with_size[members - std::popcount(high)];
    }
  }

  uint32_t count() const { return count_; }
  uint32_t rank(uint32_t set) const {
    COINSOLVE_ASSERT(std::popcount(set) == members_);
    return low_part_[set & low_mask_] + high_part_[set >> low_bits_];
  }

  uint32_t first() const { return (1u << members_) - 1; }
  static uint32_t next(uint32_t set) {
    const uint32_t carried = set + (set & (~set + 1));
    return carried | (set ^ carried) >> (std::countr_zero(set) + 2);
  }

 private:
  int members_, low_bits_;
  uint32_t low_mask_, count_ = 0;
  std::vector<uint32_t> low_part_, high_part_;
};

}  // namespace coinsolve::change

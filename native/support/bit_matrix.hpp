// Transposes matrices of bits, four at a time, so that each step is one vector instruction.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "support/cpu.hpp"

namespace coinsolve {

constexpr size_t kMatricesAtOnce = 4;
using BitMatrices = std::array<std::array<uint64_t, kMatricesAtOnce>, 64>;  // [row][matrix]

// The first `side` rows, a power of two, hold squares of that side next to each other. Transposes
// every one in its place: swaps its two off-diagonal quarters, then those of each quarter.
template <size_t kHalf = 32>
COINSOLVE_HOT void transpose(BitMatrices& rows, size_t side) {
  constexpr uint64_t kLeftColumns = UINT64_MAX / ((uint64_t{1} << kHalf) + 1);
  for (size_t square = 0; kHalf < side && square < side; square += 2 * kHalf) {
    for (size_t row = square; row < square + kHalf; ++row) {
#ifdef COINSOLVE_GNU_DIALECT
      // Left to find the vectors for themselves, compilers use half the width, or none of it.
      typedef uint64_t Wide __attribute__((vector_size(32), aligned(8), may_alias));
      Wide &first = *reinterpret_cast<Wide*>(&rows[row]),
           &second = *reinterpret_cast<Wide*>(&rows[row + kHalf]);
      const Wide upper = first, lower = second, differing = (upper >> kHalf ^ lower) & kLeftColumns;
      first = upper ^ differing << kHalf;
      second = lower ^ differing;
#else
      for (size_t m = 0; m < kMatricesAtOnce; ++m) {
        const uint64_t differing = (rows[row][m] >> kHalf ^ rows[row + kHalf][m]) & kLeftColumns;
        rows[row][m] ^= differing << kHalf;
        rows[row + kHalf][m] ^= differing;
      }
#endif
    }
  }
  if constexpr (kHalf > 1) transpose<kHalf / 2>(rows, side);
}

}  // namespace coinsolve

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
COINSOLVE_HOT void transpose(BitMatrices& rows, size_t side) {
  uint64_t left_columns = UINT32_MAX;
  for (size_t half = 32; half > 0; half /= 2, left_columns ^= left_columns << half) {
    for (size_t row = 0; half < side && row < side; row = (row + half + 1) & ~half) {
      auto upper = rows[row], lower = rows[row + half];
      for (size_t m = 0; m < kMatricesAtOnce; ++m) {
        const uint64_t differing = (upper[m] >> half ^ lower[m]) & left_columns;
        upper[m] ^= differing << half;
        lower[m] ^= differing;
      }
      rows[row] = upper;
      rows[row + half] = lower;
    }
  }
}

}  // namespace coinsolve

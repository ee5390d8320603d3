#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace coinsolve {

using BitMatrix = std::array<uint64_t, 64>;

// Swaps the two off-diagonal quarters of every square of 2 * kSide bits, then of smaller ones.
template <int kSide = 32>
void transpose(BitMatrix& rows) {
  constexpr uint64_t kLeftColumns = UINT64_MAX / ((uint64_t{1} << kSide) + 1);
  for (int square = 0; square < 64; square += 2 * kSide) {
    for (int row = square; row < square + kSide; ++row) {
      const uint64_t differing = (rows[row] >> kSide ^ rows[row + kSide]) & kLeftColumns;
      rows[row] ^= differing << kSide;
      rows[row + kSide] ^= differing;
    }
  }
  if constexpr (kSide > 1) transpose<kSide / 2>(rows);
}

// Bit p of byte i is bit i of planes[p].
inline std::array<uint8_t, 64> bytes_from_planes(const std::array<uint64_t, 8>& planes) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kLowBits = 0x0101010101010101;
  std::array<uint64_t, 8> by_bit{};  // word b holds bytes b, 8 + b, 16 + b and so on
  for (int p = 0; p < 8; ++p) {
    for (int b = 0; b < 8; ++b) by_bit[b] |= (planes[p] >> b & kLowBits) << p;
  }
  const auto shuffled = std::bit_cast<std::array<uint8_t, 64>>(by_bit);
  std::array<uint8_t, 64> bytes;
  for (int group = 0; group < 8; ++group) {
    for (int b = 0; b < 8; ++b) bytes[group * 8 + b] = shuffled[b * 8 + group];
  }
  return bytes;
}

}  // namespace coinsolve

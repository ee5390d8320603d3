// Eight 32-bit numbers in an AVX2 register, and what the compiler's own operators cannot do to
// them.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

#include "support/cpu.hpp"

#define COINSOLVE_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define COINSOLVE_AVX2_HOT COINSOLVE_AVX2 inline __attribute__((always_inline))
#define COINSOLVE_UNROLL _Pragma("GCC unroll 32")

namespace coinsolve::change::lanes {

constexpr size_t kCount = 8;
// Clang honours the lower alignment only in a typedef.
typedef uint32_t Lanes __attribute__((vector_size(32), aligned(4), may_alias));
// For what is passed to a template by reference, since a template forgets that alignment.
typedef uint32_t Aligned __attribute__((vector_size(32)));

COINSOLVE_AVX2_HOT Lanes& at(uint32_t* first) { return *reinterpret_cast<Lanes*>(first); }
COINSOLVE_AVX2_HOT Lanes at(const uint32_t* first) {
  return *reinterpret_cast<const Lanes*>(first);
}
COINSOLVE_AVX2_HOT Lanes all(uint32_t value) { return Lanes{} + value; }
COINSOLVE_AVX2_HOT Lanes widen(const uint8_t* bytes) {
  return Lanes(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes)));
}
COINSOLVE_AVX2_HOT Lanes gather(const uint32_t* table, Lanes places) {
  return Lanes(_mm256_i32gather_epi32(reinterpret_cast<const int*>(table), __m256i(places), 4));
}
COINSOLVE_AVX2_HOT Lanes pick(Lanes values, Lanes places) {
  return Lanes(_mm256_permutevar8x32_epi32(__m256i(values), __m256i(places)));
}

// A condition holds in the lanes whose top bit is set.
COINSOLVE_AVX2_HOT Lanes choose(Lanes condition, Lanes yes, Lanes no) {
  return Lanes(_mm256_blendv_ps(__m256(no), __m256(yes), __m256(condition)));
}
COINSOLVE_AVX2_HOT void set_where(Lanes condition, Lanes& values, Lanes others) {
  values = choose(condition, others, values);
}

// Sets of lanes, as a bit for each.
COINSOLVE_AVX2_HOT unsigned signs(Lanes values) { return _mm256_movemask_ps(__m256(values)); }
COINSOLVE_AVX2_HOT unsigned zeros(Lanes values) { return signs(Lanes(values == 0)); }
COINSOLVE_AVX2_HOT unsigned first(size_t count) { return _bzhi_u32(255, unsigned(count)); }

inline constexpr auto kMembers = [] {
  std::array<std::array<uint8_t, kCount>, 1 << kCount> members{};
  for (size_t set = 0; set < members.size(); ++set) {
    for (uint8_t lane = 0, count = 0; lane < kCount; ++lane) {
      if (set >> lane & 1) members[set][count++] = lane;
    }
  }
  return members;
}();
// The places with which `pick` moves a set's lanes to the front, in order.
COINSOLVE_AVX2_HOT Lanes listed(unsigned set) { return widen(kMembers[set].data()); }

COINSOLVE_AVX2_HOT Lanes count_bits(Lanes values) {
  const __m256i in_four =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const auto low = Lanes(_mm256_shuffle_epi8(in_four, __m256i(values & 0x0f0f0f0f)));
  const auto high = Lanes(_mm256_shuffle_epi8(in_four, __m256i(values >> 4 & 0x0f0f0f0f)));
  return (low + high) * 0x01010101 >> 24;
}

}  // namespace coinsolve::change::lanes

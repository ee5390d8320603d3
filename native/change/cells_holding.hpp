// Compares all the cells of a board at once.
#pragma once

#include "change/board.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace coinsolve::change {

// For kind 0, this includes the cells past the board's last.
template <size_t kCells>
inline LargeCellSet cells_holding(const std::array<Kind, kCells>& kinds, int kind) {
  LargeCellSet cells = 0;
#if defined(__SSE2__)
  for (size_t next = 0; next < kCells; next += 16) {
    const size_t first = std::min(next, kCells - 16);
    const __m128i some = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&kinds[first]));
    const int matches = _mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_set1_epi8(char(kind))));
    cells |= LargeCellSet(matches) << first;
  }
#else
  for (size_t cell = 0; cell < kCells; ++cell) cells |= LargeCellSet{kinds[cell] == kind} << cell;
#endif
  return cells;
}

inline LargeCellSet cells_that_differ(const Kinds& ours, const Kinds& theirs) {
  Kinds difference;
  for (int cell = 0; cell < kMaxCells; ++cell) difference[cell] = ours[cell] ^ theirs[cell];
  return ~cells_holding(difference, 0);
}

}  // namespace coinsolve::change

// Two to four kinds in one word, for look-ups in a mirror table. The gap reads as kind
// 0:
//
//   lowest bits   top half | middle row | bottom half, last row first | middle row again
//
// so whichever half holds the gap, the board's sequence is one run of bits.
#pragma once

#include "change/board.hpp"

namespace coinsolve::change {

// `Word` is uint32_t for one bit a cell, and uint64_t for two.
template <class Word>
class MirrorWord {
 public:
  static constexpr int kBits = sizeof(Word) / 4;

  // Where a word's sequence and lane lie, for one cell of the gap.
  struct Window {
    Word before_gap, after_gap, lane_mask;
    uint8_t shift, lane_shift, row_start, column;

    Word sequence(Word word) const {
      return (word >> shift & before_gap) | (word >> shift >> kBits & after_gap);
    }
    Word lane(Word word) const { return word >> lane_shift & lane_mask; }
  };

  explicit MirrorWord(const Grid& grid) {
    const int gaps = grid.half() + grid.cols(), second_copy = gaps * kBits;
    for (int cell = 0; cell < grid.size(); ++cell) {
      const bool bottom = cell >= gaps;
      const int upright = bottom ? grid.mirror(cell) : cell, shift = bottom ? second_copy : 0;
      const Word own = first_cells(1) << upright * kBits;
      cell_bits_[cell] = own << shift | (upright >= grid.half() ? own << second_copy : 0);
      windows_[cell] = {.before_gap = first_cells(upright),
                        .after_gap = first_cells(gaps - 1) & ~first_cells(upright),
                        .lane_mask = first_cells(grid.half()),
                        .shift = uint8_t(shift),
                        .lane_shift = uint8_t(second_copy - shift),
                        .row_start = uint8_t(upright - grid.col(cell)),
                        .column = uint8_t(grid.col(cell))};
    }
  }

  // The kind in every cell's place.
  static Word everywhere(Word kind) { return kind * (~Word{0} / first_cells(1)); }
  Word cell_bits(int cell) const { return cell_bits_[cell]; }
  const Window& window(int gap) const { return windows_[gap]; }

 private:
  // A word holds each cell once and the middle row twice. That is most on three rows, and 3 x 8
  // fills a word exactly.
  static constexpr int kMostPlaces = kMaxSmallCells / 3 * 4;
  static_assert(kMostPlaces >= kMaxSmallCells + kMaxSmallCells / 5 &&
                kMostPlaces * kBits <= 8 * sizeof(Word));

  static Word first_cells(int count) { return (Word{1} << count * kBits) - 1; }

  std::array<Word, kMaxSmallCells> cell_bits_{};
  std::array<Window, kMaxSmallCells> windows_{};
};

}  // namespace coinsolve::change

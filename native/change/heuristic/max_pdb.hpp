// A lower bound for the mirror goal from patterns that paint the kinds in two or three colours.
// Merging kinds keeps every move legal and a mirrored board mirrored, so the painted board's
// distance is never more than the real one's. The bound is the largest over the patterns.
#pragma once

#include <algorithm>
#include <span>

#include "change/pdb/mirror_table.hpp"
#include "support/cpu.hpp"

namespace coinsolve::change {

using Colouring = Kinds;  // by kind

constexpr size_t kMostPatterns = 8;

struct Pattern {
  Colouring colouring;
  const MirrorTable* table;
};

// Each pattern's board is one word, one or two bits a cell, with the gap as colour 0:
//
//   lowest bits   top half | middle row | bottom half, last row first | middle row again
//
// so whichever half holds the gap, the board's sequence is one run of bits. `Word` is uint32_t for
// two colours and uint64_t for three.
template <class Word>
class MaxPdb {
 public:
  using Words = std::array<Word, kMostPatterns>;
  using Rows = std::array<const uint8_t*, kMostPatterns>;

  // A table keeps a row's gaps side by side, so sideways moves need no new look-up.
  struct State {
    Words words;
    Rows rows;
  };

  MaxPdb(const Grid& grid, std::span<const Pattern> patterns)
      : size_(grid.size()), count_(patterns.size()), lane_mask_(first_cells(grid.half())) {
    COINSOLVE_ASSERT(count_ <= kMostPatterns);
    for (int cell = 0; cell < size_; ++cell) lay_out(grid, cell);
    for (size_t p = 0; p < count_; ++p) {
      COINSOLVE_ASSERT(patterns[p].table->code_bits() == kBits);
      views_[p] = patterns[p].table->packed();
      for (int kind = 0; kind < kMaxCells; ++kind) {
        paint_[kind][p] = patterns[p].colouring[kind] * (~Word{0} / first_cells(1));
      }
    }
  }

  int load(const Board& board, State& state) const {
    Words words{};
    for (int cell = 0; cell < size_; ++cell) {
      const Words& paint = paint_[board.kinds[cell]];
      for (size_t p = 0; p < kMostPatterns; ++p) words[p] |= paint[p] & cell_bits_[cell];
    }
    state.words = words;
    look_up(words, board.gap, state.rows);
    return largest(state.rows, board.gap);
  }

  template <bool kVertical>
  void start(const State& old, State& state, const Board&, Slide slide) const {
    const Word touched = cell_bits_[slide.from] | cell_bits_[slide.to];
    const Words& paint = paint_[slide.kind];
    Words words;
    for (size_t p = 0; p < kMostPatterns; ++p) words[p] = old.words[p] ^ (paint[p] & touched);
    state.words = words;
    if constexpr (kVertical) {
      look_up(words, slide.from, state.rows);
    } else {
      state.rows = old.rows;
    }
  }

  int finish(const State& state, Slide slide) const { return largest(state.rows, slide.from); }

 private:
  static constexpr int kBits = sizeof(Word) / 4;

  // A word holds each cell once and the middle row twice. That is most on three rows, and 3 x 8
  // fills a word exactly.
  static constexpr int kMostPlaces = kMaxCells / 3 * 4;
  static_assert(kMostPlaces >= kMaxCells + kMaxCells / 5 &&
                kMostPlaces * kBits <= 8 * sizeof(Word));

  // Where a word's sequence and lane lie, for one cell of the gap.
  struct Window {
    Word before_gap, after_gap;
    int shift, lane_shift, row_start;
  };

  static Word first_cells(int count) { return (Word{1} << count * kBits) - 1; }

  void lay_out(const Grid& grid, int cell) {
    const int gaps = grid.half() + grid.cols(), second_copy = gaps * kBits;
    const bool bottom = cell >= gaps;
    const int upright = bottom ? grid.mirror(cell) : cell, shift = bottom ? second_copy : 0;
    const Word own = first_cells(1) << upright * kBits;
    cell_bits_[cell] = own << shift | (upright >= grid.half() ? own << second_copy : 0);
    column_[cell] = uint8_t(grid.col(cell));
    windows_[cell] = {first_cells(upright), first_cells(gaps - 1) & ~first_cells(upright), shift,
                      second_copy - shift, upright - grid.col(cell)};
  }

  void look_up(const Words& words, int gap, Rows& rows) const {
    const Window window = windows_[gap];
    Words sequences, lanes;
    for (size_t p = 0; p < kMostPatterns; ++p) {
      const Word upper = words[p] >> window.shift;
      sequences[p] = (upper & window.before_gap) | (upper >> kBits & window.after_gap);
      lanes[p] = words[p] >> window.lane_shift & lane_mask_;
    }
    for (size_t p = 0; p < count_; ++p) {
      prefetch(rows[p] = views_[p].find(sequences[p], lanes[p]) + window.row_start);
    }
  }

  int largest(const Rows& rows, int gap) const {
    const size_t column = column_[gap];
    int bound = 0;
    for (size_t p = 0; p < count_; ++p) bound = std::max<int>(bound, rows[p][column]);
    return bound;
  }

  int size_;
  size_t count_;
  Word lane_mask_;
  std::array<MirrorTable::PackedView, kMostPatterns> views_{};
  std::array<Word, kMaxCells> cell_bits_{};
  std::array<uint8_t, kMaxCells> column_{};
  std::array<Window, kMaxCells> windows_{};
  std::array<Words, kKindSlots> paint_{};  // by kind: its colours, repeated in every cell's place
};

}  // namespace coinsolve::change

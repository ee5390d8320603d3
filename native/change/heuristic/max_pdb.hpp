// A lower bound for the mirror goal from patterns that paint the kinds in two or three colours.
// Merging kinds keeps every move legal and a mirrored board mirrored, so the painted board's
// distance is never more than the real one's. The bound is the largest over the patterns.
#pragma once

#include <algorithm>
#include <span>

#include "change/pdb/mirror_table.hpp"
#include "change/pdb/mirror_word.hpp"
#include "support/cpu.hpp"

namespace coinsolve::change {

using Colouring = Kinds;  // by kind

constexpr size_t kMostPatterns = 8;

struct Pattern {
  Colouring colouring;
  const MirrorTable* table;
};

// Each pattern's board is one word: uint32_t for two colours, and uint64_t for three.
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
      : size_(grid.size()), count_((patterns.size() + 1) / 2 * 2), layout_(grid) {
    COINSOLVE_ASSERT(count_ <= kMostPatterns);
    for (size_t p = 0; p < count_; ++p) {
      const Pattern& pattern = patterns[p % patterns.size()];
      COINSOLVE_ASSERT(pattern.table->code_bits() == MirrorWord<Word>::kBits);
      views_[p] = pattern.table->packed();
      for (int kind = 0; kind < kMaxSmallCells; ++kind) {
        paint_[kind][p] = layout_.everywhere(pattern.colouring[kind]);
      }
    }
  }

  int load(const Board& board, State& state) const {
    Words words{};
    for (int cell = 0; cell < size_; ++cell) {
      if (cell == board.gap) continue;
      const Words& paint = paint_[board.kinds[cell]];
      for (size_t p = 0; p < kMostPatterns; ++p) words[p] |= paint[p] & layout_.cell_bits(cell);
    }
    state.words = words;
    look_up(words, board.gap, state.rows);
    return largest(state.rows, board.gap);
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(const State& old, State& state, const auto&, Slide slide) const {
    const Word touched = layout_.cell_bits(slide.from) | layout_.cell_bits(slide.to);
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
  COINSOLVE_HOT void look_up(const Words& words, int gap, Rows& rows) const {
    const auto window = layout_.window(gap);
    Words sequences, lanes;
    for (size_t p = 0; p < kMostPatterns; ++p) {
      sequences[p] = window.sequence(words[p]);
      lanes[p] = window.lane(words[p]);
    }
    for (size_t pair = 0, count = count_; pair < kMostPatterns && pair < count; pair += 2) {
      for (const size_t p : {pair, pair + 1}) {
        prefetch(rows[p] = views_[p].find(sequences[p], lanes[p]) + window.row_start);
      }
    }
  }

  COINSOLVE_HOT int largest(const Rows& rows, int gap) const {
    const size_t column = layout_.window(gap).column;
    uint64_t bound = 0;  // with 32 bits, gcc would take each byte to a vector register and back
    for (size_t p = 0; p < kMostPatterns && p < count_; p += 2) {
      bound = std::max<uint64_t>(bound, std::max(rows[p][column], rows[p + 1][column]));
    }
    return int(bound);
  }

  int size_;
  size_t count_;  // made even by taking one pattern twice, so that loops go by pairs
  MirrorWord<Word> layout_;
  std::array<MirrorTable::PackedView, kMostPatterns> views_{};
  std::array<Words, kMaxSmallCells>
      paint_{};  // by kind: its colours, repeated in every cell's place
};

}  // namespace coinsolve::change

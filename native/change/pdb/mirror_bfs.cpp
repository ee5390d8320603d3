#include "change/pdb/mirror_bfs.hpp"

#include <algorithm>
#include <bit>

#include "support/bit_matrix.hpp"
#include "support/pages.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

using Block = MirrorIndex::Block;
using Family = MirrorIndex::Family;

// Below this, starting threads for each distance costs more than they save.
constexpr double kWordsWorthThreads = 1e5;

void for_each_of(size_t count, const MirrorIndex& index, Budget& budget,
                 const std::function<void(size_t, Pacer&)>& work) {
  const int threads = index.totals().words < kWordsWorthThreads ? 1 : budget.threads();
  const size_t grain = 1 + count / (128 * size_t(threads));
  for_slices(budget, threads, count, grain, [&](size_t begin, size_t end) {
    Pacer pacer(budget);
    for (size_t i = begin; i < end; ++i) work(i, pacer);
  });
}

// With the gap in the middle row a board is indexed both ways up, with head and lane exchanged.
// Keeping the two alike stands in for the moves into the bottom half. That transposes a matrix of
// heads by lanes for each tail and gap.
class Flipper {
 public:
  Flipper(const MirrorIndex& index, const Block& from, const uint64_t* before, uint64_t* after)
      : index_(index),
        from_(from),
        to_(index.flipped(from)),
        source_(index.family(from_)),
        sink_(index.family(to_)),
        before_(before),
        after_(after) {}

  // A tile has 64 rows, so it takes several tails where the heads are few.
  COINSOLVE_HOT void run(Pacer& pacer) {
    const size_t heads = from_.heads, tails_at_once = std::max<size_t>(1, 64 / heads);
    for (size_t lane = 0; lane < to_.heads; lane += 64) {
      lanes_ = std::min<size_t>(64, to_.heads - lane);
      side_ = std::bit_ceil(lanes_);
      for (int gap = index_.grid().half(); gap < index_.gaps(); ++gap) {
        for (size_t tail = 0; tail < from_.tails; tail += tails_at_once) {
          for (size_t head = 0; head < heads; head += 64) {
            pacer.tick(16);
            add(source_.word(gap, from_.offset + tail * heads + head) + lane / 64,
                {.sink = sink_.word(gap, to_.offset + tail * to_.heads + lane) + head / 64,
                 .tails = std::min<size_t>(tails_at_once, from_.tails - tail),
                 .heads = std::min<size_t>(64, heads - head)});
            if (count_ == kMatricesAtOnce) flush();
          }
        }
      }
      if (count_ > 0) flush();
    }
  }

 private:
  struct Tile {
    size_t sink, tails, heads;
  };

  // Where the lanes are few, later rows go beside the first, which makes squares.
  COINSOLVE_HOT void add(size_t source, const Tile& tile) {
    const size_t rows = tile.tails * tile.heads, stride = source_.words, side = side_, m = count_;
    const uint64_t *before = before_ + source, *after = after_ + source;
    uint64_t any = 0;
    const auto fresh = [&](size_t row) { return after[row * stride] & ~before[row * stride]; };
    size_t row = 0;
    for (; row < std::min(side, rows); ++row) any |= matrices_[row][m] = fresh(row);
    for (size_t empty = row; empty < side; ++empty) matrices_[empty][m] = 0;
    for (; row < rows; ++row)
      any |= matrices_[row & (side - 1)][m] |= fresh(row) << (row & ~(side - 1));
    tiles_[m] = tile;
    count_ += any != 0;
  }

  COINSOLVE_HOT void flush() {
    transpose(matrices_, side_);
    const size_t stride = sink_.words, lanes = lanes_;
    for (size_t m = 0; m < count_; ++m) {
      const Tile tile = tiles_[m];
      const uint64_t heads = ~uint64_t{0} >> (64 - tile.heads);
      for (size_t tail = 0; tail < tile.tails; ++tail) {
        uint64_t* sink = after_ + tile.sink + tail * to_.heads * stride;
        for (size_t lane = 0; lane < lanes; ++lane) {
          sink[lane * stride] |= matrices_[lane][m] >> tail * tile.heads & heads;
        }
      }
    }
    count_ = 0;
  }

  const MirrorIndex& index_;
  const Block &from_, &to_;
  const Family &source_, &sink_;
  const uint64_t* const before_;
  uint64_t* const after_;
  size_t lanes_ = 0, side_ = 0, count_ = 0;
  std::array<Tile, kMatricesAtOnce> tiles_;
  alignas(32) BitMatrices matrices_{};
};

class MirrorBfs {
 public:
  MirrorBfs(const MirrorIndex& index, Budget& budget,
            const std::function<void(const Layer&)>& visit)
      : index_(index),
        budget_(budget),
        visit_(visit),
        cols_(index.grid().cols()),
        half_(index.grid().half()),
        gaps_(index.gaps()),
        links_(size_t(index.totals().sequences) * 2 * half_ * sizeof(uint32_t)),
        within_(size_t(index.totals().words) * sizeof(uint64_t)),
        other_(within_.size()) {}

  void run() {
    for_blocks(index_, budget_, [&](const Block& block, Pacer& pacer) {
      link(block, pacer);
      seed(block);
    });
    for (int distance = 0;; ++distance) {
      std::atomic<bool> grew{false};
      for_each_of(index_.families().size() * gaps_, index_, budget_, [&](size_t i, Pacer& pacer) {
        const Family& family = index_.families()[i / gaps_];
        const int gap = int(i % gaps_);
        pacer.tick(int64_t(family.words_per_gap() / 8));
        const Layer layer{family, gap, distance, within_.as<uint64_t>() + family.word(gap),
                          other_.as<uint64_t>() + family.word(gap)};
        visit_(layer);
        dispatch(budget_.fast(), [&] {
          if (note_growth(layer, grew)) grew = true;
          spread(family, gap);
        });
      });
      if (!grew) return;
      for_blocks(index_, budget_,
                 [&](const Block& block, Pacer& pacer) { flip_pair(block, pacer); });
      std::swap(within_, other_);
    }
  }

 private:
  // For each sequence, where it goes when the gap steps down from `cell`, or back up to it.
  uint32_t* links(const Family& family, int cell, Direction way) const {
    const size_t row = 2 * cell + (way == kUp);
    return links_.as<uint32_t>() + family.first_sequence * 2 * half_ + row * family.sequences;
  }

  void link(const Block& block, Pacer& pacer) const {
    const Family& family = index_.family(block);
    Kinds coins{};
    index_.read_sequence(block, block.offset, coins.data());
    for (uint32_t sequence = block.offset; sequence < block.end(); ++sequence) {
      pacer.tick(half_);
      for (int gap = 0; gap < half_; ++gap) {
        // The coin under the gap rises past the rest of a row's length.
        Kinds moved = coins;
        moved[gap] = coins[gap + cols_ - 1];
        for (int i = 1; i < cols_; ++i) moved[gap + i] = coins[gap + i - 1];
        const uint32_t below = index_.sequence_number(block.family, moved.data());
        links(family, gap, kDown)[sequence] = below;
        links(family, gap, kUp)[below] = sequence;
      }
      index_.next_sequence(coins.data());
    }
  }

  void seed(const Block& block) const {
    if (block.head_family != block.family) return;
    for (uint64_t sequence = block.offset; sequence < block.end(); ++sequence) {
      const uint64_t lane = (sequence - block.offset) % block.heads;
      for (int gap = half_; gap < gaps_; ++gap) {
        within_.as<uint64_t>()[index_.family(block).word(gap, sequence) + lane / 64] = uint64_t{1}
                                                                                       << lane % 64;
      }
    }
  }

  // Every cell of the gap has equally many boards, so the first stands for all in the progress.
  COINSOLVE_HOT bool note_growth(const Layer& layer, bool known) const {
    if (known && layer.gap > 0) return false;
    uint64_t found = 0;
    for (size_t w = 0, words = layer.family.words_per_gap(); w < words; ++w) {
      found += std::popcount(layer.fresh(w));
    }
    if (layer.gap == 0) budget_.advance(found * gaps_);
    return found > 0;
  }

  // A board is within d + 1 moves if it, or one of its neighbours, is within d.
  COINSOLVE_HOT void spread(const Family& family, int gap) const {
    const auto within = [&](int cell) { return within_.as<const uint64_t>() + family.word(cell); };
    const int col = gap % cols_;
    const uint64_t *own = within(gap), *left = within(gap - (col > 0)),
                   *right = within(gap + (col + 1 < cols_));
    uint64_t* __restrict out = other_.as<uint64_t>() + family.word(gap);
    for (size_t w = 0, words = family.words_per_gap(); w < words; ++w)
      out[w] = own[w] | left[w] | right[w];
    if (gap < half_) pull(family, links(family, gap, kDown), within(gap + cols_), out);
    if (gap >= cols_) pull(family, links(family, gap - cols_, kUp), within(gap - cols_), out);
  }

  COINSOLVE_HOT static void pull(const Family& family, const uint32_t* links, const uint64_t* from,
                                 uint64_t* out) {
    switch (const size_t count = family.sequences; family.words) {
      case 1: return pull_rows(count, std::integral_constant<size_t, 1>(), links, from, out);
      case 2: return pull_rows(count, std::integral_constant<size_t, 2>(), links, from, out);
      case 4: return pull_rows(count, std::integral_constant<size_t, 4>(), links, from, out);
      default: return pull_rows(count, size_t{family.words}, links, from, out);
    }
  }

  template <class Words>
  COINSOLVE_HOT static void pull_rows(size_t count, Words words, const uint32_t* links,
                                      const uint64_t* __restrict from, uint64_t* __restrict out) {
    for (size_t sequence = 0; sequence < count; ++sequence, out += words) {
      const uint64_t* row = from + links[sequence] * words;
      for (size_t w = 0; w < words; ++w) out[w] |= row[w];
    }
  }

  // A block and its flipped twin change only each other, so they make one unit of work.
  void flip_pair(const Block& block, Pacer& pacer) const {
    const Block& twin = index_.flipped(block);
    if (&twin < &block) return;
    for (const Block* from : {&block, &twin}) {
      Flipper flipper(index_, *from, within_.as<uint64_t>(), other_.as<uint64_t>());
      dispatch(budget_.fast(), [&] { flipper.run(pacer); });
      if (&twin == &block) return;
    }
  }

  const MirrorIndex& index_;
  Budget& budget_;
  const std::function<void(const Layer&)>& visit_;
  const int cols_, half_, gaps_;
  Pages links_;
  Pages within_, other_;  // `other_` is one move nearer, until `spread` makes it one farther
};

}  // namespace

void for_blocks(const MirrorIndex& index, Budget& budget,
                const std::function<void(const Block&, Pacer&)>& work) {
  const auto& blocks = index.blocks();
  for_each_of(blocks.size(), index, budget,
              [&](size_t i, Pacer& pacer) { work(blocks[i], pacer); });
}

double bfs_bytes(const Grid& grid, const MirrorIndex::Totals& totals) {
  return 2 * Pages::footprint(totals.words * sizeof(uint64_t)) +
         Pages::footprint(totals.sequences * 2 * grid.half() * sizeof(uint32_t));
}

void search_backward(const MirrorIndex& index, Budget& budget,
                     const std::function<void(const Layer&)>& visit) {
  MirrorBfs(index, budget, visit).run();
}

}  // namespace coinsolve::change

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
constexpr int kBitsWorthTransposing = 32;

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
        before_(size_t(index.totals().words) * sizeof(uint64_t)),
        after_(before_.size()) {}

  void run() {
    for_blocks(index_, budget_, [&](const Block& block, Pacer& pacer) { link(block, pacer); });
    for (int distance = 0;; ++distance) {
      std::atomic<uint64_t> found{0};
      for_blocks(index_, budget_, [&](const Block& block, Pacer& pacer) {
        dispatch(budget_.fast(), [&] { distance == 0 ? seed(block) : spread(block, pacer); });
      });
      for_blocks(index_, budget_, [&](const Block& block, Pacer& pacer) {
        found += dispatch(budget_.fast(), [&] { return settle_pair(block, distance, pacer); });
      });
      if (found == 0) return;
      budget_.advance(found);
      std::swap(before_, after_);
    }
  }

 private:
  // For each sequence, where it goes when the gap steps down from cell g, then up to cell g.
  uint32_t* links(const Family& family, uint32_t sequence) const {
    return links_.as<uint32_t>() + (family.first_sequence + sequence) * 2 * half_;
  }

  void link(const Block& block, Pacer& pacer) const {
    const Family& family = index_.family(block);
    for (uint32_t sequence = block.offset; sequence < block.end(); ++sequence) {
      pacer.tick(half_);
      Kinds coins;
      index_.read_sequence(block, sequence, coins.data());
      for (int gap = 0; gap < half_; ++gap) {
        // The coin under the gap rises past the rest of a row's length.
        Kinds moved = coins;
        moved[gap] = coins[gap + cols_ - 1];
        for (int i = 1; i < cols_; ++i) moved[gap + i] = coins[gap + i - 1];
        const uint32_t below = index_.sequence_number(block.family, moved.data());
        links(family, sequence)[gap] = below;
        links(family, below)[half_ + gap] = sequence;
      }
    }
  }

  // A block and its flipped twin change only each other, so they make one unit of work.
  uint64_t settle_pair(const Block& block, int distance, Pacer& pacer) const {
    const Block& twin = index_.flipped(block);
    if (&twin < &block) return 0;
    copy_flipped(block, twin, pacer);
    if (&twin == &block) return report(block, distance);
    copy_flipped(twin, block, pacer);
    return report(block, distance) + report(twin, distance);
  }

  void seed(const Block& block) const {
    if (block.head_family != block.family) return;
    const Family& family = index_.family(block);
    uint64_t* after = after_.as<uint64_t>() + family.first_word;
    for (uint64_t sequence = block.offset; sequence < block.end(); ++sequence) {
      const uint64_t lane = (sequence - block.offset) % block.heads;
      for (int gap = half_; gap < gaps_; ++gap) {
        after[(sequence * gaps_ + gap) * family.words + lane / 64] = uint64_t{1} << lane % 64;
      }
    }
  }

  void spread(const Block& block, Pacer& pacer) const {
    const uint32_t words = index_.family(block).words;
    switch (words) {
      case 1: return spread_rows(block, std::integral_constant<size_t, 1>(), pacer);
      case 2: return spread_rows(block, std::integral_constant<size_t, 2>(), pacer);
      case 4: return spread_rows(block, std::integral_constant<size_t, 4>(), pacer);
      default: return spread_rows(block, size_t{words}, pacer);
    }
  }

  // A board is within d + 1 moves if it, or one of its neighbours, is within d.
  template <class Words>
  void spread_rows(const Block& block, Words words, Pacer& pacer) const {
    const Family& family = index_.family(block);
    const uint64_t* __restrict before = before_.as<uint64_t>() + family.first_word;
    uint64_t* __restrict after = after_.as<uint64_t>() + family.first_word;
    const size_t cols = cols_, half = half_, gaps = gaps_, stride = gaps * words;
    std::array<size_t, kMaxCells> left, right;  // at an edge, the gap's own words
    for (size_t gap = 0, col = 0; gap < gaps; ++gap, col = col + 1 < cols ? col + 1 : 0) {
      left[gap] = (gap - (col > 0)) * words;
      right[gap] = (gap + (col + 1 < cols)) * words;
    }

    for (uint32_t sequence = block.offset; sequence < block.end(); ++sequence) {
      pacer.tick(words);
      const uint64_t* own = before + sequence * stride;
      uint64_t* out = after + sequence * stride;
      for (size_t gap = 0; gap < gaps; ++gap) {
        for (size_t w = 0; w < words; ++w) {
          out[gap * words + w] = own[gap * words + w] | own[left[gap] + w] | own[right[gap] + w];
        }
      }
      const uint32_t* link = links(family, sequence);
      for (size_t gap = 0; gap < half; ++gap) {
        const uint64_t* below = before + link[gap] * stride + (gap + cols) * words;
        const uint64_t* above = before + link[half + gap] * stride + gap * words;
        for (size_t w = 0; w < words; ++w) {
          out[gap * words + w] |= below[w];
          out[(gap + cols) * words + w] |= above[w];
        }
      }
    }
  }

  // With the gap in the middle row a board is indexed both ways up, with head and lane exchanged.
  // Keeping the two alike stands in for the moves into the bottom half.
  void copy_flipped(const Block& from, const Block& to, Pacer& pacer) const {
    const Family &source = index_.family(from), &sink = index_.family(to);
    const size_t source_stride = size_t{source.words} * gaps_;
    const size_t sink_stride = size_t{sink.words} * gaps_;
    for (size_t tail = 0; tail < from.tails; ++tail) {
      const size_t first = source.first_word + (from.offset + tail * from.heads) * source_stride;
      const size_t image = sink.first_word + (to.offset + tail * to.heads) * sink_stride;
      for (size_t head = 0; head < from.heads; head += 64) {
        for (size_t gap = half_; gap < size_t(gaps_); ++gap) {
          for (size_t lane = 0; lane < to.heads; lane += 64) {
            pacer.tick(16);
            copy_tile({first + head * source_stride + gap * source.words + lane / 64, source_stride,
                       std::min<size_t>(64, from.heads - head)},
                      {image + lane * sink_stride + gap * sink.words + head / 64, sink_stride,
                       std::min<size_t>(64, to.heads - lane)});
          }
        }
      }
    }
  }

  struct Tile {
    size_t first_word, stride, rows;
  };

  void copy_tile(Tile from, Tile to) const {
    const uint64_t* before = before_.as<uint64_t>();
    uint64_t* after = after_.as<uint64_t>();
    BitMatrix fresh;
    uint64_t busy_rows = 0;
    int bits = 0;
    for (size_t row = 0, at = from.first_word; row < from.rows; ++row, at += from.stride) {
      fresh[row] = after[at] & ~before[at];
      busy_rows |= uint64_t{fresh[row] != 0} << row;
      bits += std::popcount(fresh[row]);
    }
    after += to.first_word;
    if (bits >= kBitsWorthTransposing) {
      std::fill(fresh.begin() + from.rows, fresh.end(), 0);
      transpose(fresh);
      for (size_t row = 0; row < to.rows; ++row) after[row * to.stride] |= fresh[row];
      return;
    }
    while (busy_rows) {
      const int row = std::countr_zero(busy_rows);
      after[std::countr_zero(fresh[row]) * to.stride] |= uint64_t{1} << row;
      fresh[row] &= fresh[row] - 1;
      busy_rows ^= uint64_t{fresh[row] == 0} << row;
    }
  }

  uint64_t report(const Block& block, int distance) const {
    const Family& family = index_.family(block);
    const Layer layer{block, distance, before_.as<uint64_t>() + family.first_word,
                      after_.as<uint64_t>() + family.first_word};
    const uint64_t stride = uint64_t{family.words} * gaps_;
    uint64_t found = 0;
    for (uint64_t at = block.offset * stride, end = block.end() * stride; at < end; ++at) {
      found += std::popcount(layer.fresh(at));
    }
    if (found) visit_(layer);
    return found;
  }

  const MirrorIndex& index_;
  Budget& budget_;
  const std::function<void(const Layer&)>& visit_;
  const int cols_, half_, gaps_;
  Pages links_, before_, after_;
};

}  // namespace

void for_blocks(const MirrorIndex& index, Budget& budget,
                const std::function<void(const Block&, Pacer&)>& work) {
  const auto& blocks = index.blocks();
  const int threads = index.totals().words < kWordsWorthThreads ? 1 : budget.threads();
  const size_t grain = 1 + blocks.size() / (512 * size_t(threads));
  for_slices(budget, threads, blocks.size(), grain, [&](size_t begin, size_t end) {
    Pacer pacer(budget);
    for (size_t i = begin; i < end; ++i) work(blocks[i], pacer);
  });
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

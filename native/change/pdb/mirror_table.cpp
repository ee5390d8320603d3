#include "change/pdb/mirror_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "change/pdb/mirror_bfs.hpp"
#include "support/bit_matrix.hpp"
#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

constexpr int kMostCodeBits = 22;

int sequence_length(const Grid& grid) { return grid.half() + grid.cols() - 1; }

// Packed look-ups hold offsets of 32 bits.
int packed_bits(const Grid& grid, size_t kinds, double entries) {
  return entries < UINT32_MAX ? MirrorTable::code_bits(grid, kinds) : 0;
}

uint32_t pack(const Kinds& coins, int count, int bits) {
  uint32_t code = 0;
  for (int i = 0; i < count; ++i) code |= uint32_t{coins[i]} << i * bits;
  return code;
}

// The digits of eight gaps, for one word of lanes, make a square of bits. Its transpose has a row
// for each lane, with those gaps' bytes. The last eight gaps may overlap the eight before.
COINSOLVE_HOT void write_bytes(const MirrorIndex& index, const MirrorIndex::Block& block,
                               std::span<const Pages> planes, uint8_t* distances, Pacer& pacer) {
  static_assert(std::endian::native == std::endian::little);
  const auto family = index.family(block);
  const int gaps = index.gaps(), at_once = std::min(8, gaps);
  const size_t end = size_t{block.end()} * family.words;
  for (size_t first = size_t{block.offset} * family.words; first < end; first += kMatricesAtOnce) {
    pacer.tick(64);
    const size_t count = std::min(kMatricesAtOnce, end - first);
    for (int next_gap = 0; next_gap < gaps; next_gap += at_once) {
      const int first_gap = std::min(next_gap, gaps - at_once);
      alignas(32) BitMatrices rows{};
      for (int gap = 0; gap < at_once; ++gap) {
        std::array<uint64_t, kMatricesAtOnce> binary{};  // the Gray digits from here up, added
        for (size_t p = planes.size(); p-- > 0;) {
          const uint64_t* gray = planes[p].as<uint64_t>() + family.word(first_gap + gap) + first;
          for (size_t m = 0; m < kMatricesAtOnce; ++m) binary[m] ^= gray[m];
          rows[8 * gap + p] = binary;
        }
      }
      transpose(rows, 64);
      for (size_t m = 0; m < count; ++m) {
        const auto sequence = uint32_t((first + m) / family.words);
        const auto lane = uint32_t((first + m) % family.words * 64);
        uint8_t* entry = distances + index.entry(family, sequence, lane, first_gap);
        for (size_t row = 0, lanes = std::min(64u, family.lanes - lane); row < lanes; ++row) {
          if (at_once == 8) {
            std::memcpy(entry + row * gaps, &rows[row][m], 8);
          } else {
            std::memcpy(entry + row * gaps, &rows[row][m], at_once);
          }
        }
      }
    }
  }
}

}  // namespace

int MirrorTable::code_bits(const Grid& grid, size_t kinds) {
  const int bits = kinds <= 2 ? 1 : 2;
  return kinds <= 4 && bits * sequence_length(grid) <= kMostCodeBits ? bits : 0;
}

PlanFor<MirrorTable> MirrorTable::plan(const Grid& grid, const Counts& counts) {
  const auto totals = MirrorIndex::measure(grid, counts);
  const int bits = packed_bits(grid, counts.size(), totals.entries);
  const double code_bytes = Pages::footprint(std::ldexp(4.0, bits * sequence_length(grid))) +
                            Pages::footprint(std::ldexp(4.0, bits * grid.half()));
  // Only long, narrow boards lie 64 moves or more from the goal.
  const int planes = grid.rows() > 7 ? 8 : 6;
  const Puzzle puzzle{grid, counts, {}};
  return {puzzle, puzzle.name(), Pages::footprint(totals.entries) + totals.index_bytes + code_bytes,
          bfs_bytes(grid, totals) + planes * Pages::footprint(totals.words * sizeof(uint64_t)),
          Work{.mirror_tables = 1,
               .mirror_entries = totals.entries,
               .mirror_words = totals.words,
               .mirror_links = grid.half() * totals.sequences}};
}

MirrorTable::MirrorTable(const Puzzle& puzzle, Budget& budget)
    : index_(puzzle.grid, puzzle.counts),
      code_bits_(packed_bits(puzzle.grid, puzzle.counts.size(), index_.totals().entries)) {
  if (code_bits_) index_codes(code_bits_, budget);
}

void MirrorTable::index_codes(int bits, Budget& budget) {
  const Grid& grid = index_.grid();
  by_sequence_ = Pages(sizeof(uint32_t) << bits * sequence_length(grid));
  by_lane_ = Pages(sizeof(uint32_t) << bits * grid.half());
  Pacer pacer(budget);
  Kinds coins{};
  for (const auto& block : index_.blocks()) {
    index_.read_sequence(block, block.offset, coins.data());
    for (uint32_t sequence = block.offset; sequence < block.end(); ++sequence) {
      pacer.tick();
      by_sequence_.as<uint32_t>()[pack(coins, sequence_length(grid), bits)] =
          uint32_t(index_.entry(index_.family(block), sequence, 0, 0));
      index_.next_sequence(coins.data());
    }
  }
  for (const auto& family : index_.families()) {
    for (uint32_t lane = 0; lane < family.lanes; ++lane) {
      index_.read_lane(family, lane, coins.data());
      by_lane_.as<uint32_t>()[pack(coins, grid.half(), bits)] = lane * index_.gaps();
    }
  }
}

// Writing each layer into the bytes would sweep the whole table for every distance. Instead the
// boards not yet reached count the layers, in a plane of bits for each digit of a Gray code. Only
// one digit changes at a time, so a layer touches one plane. The bytes are written once.
Pages MirrorTable::compute_payload(Budget& budget) const {
  std::array<Pages, 8> planes;
  const size_t words_read = size_t(index_.totals().words) + kMatricesAtOnce;
  for (Pages& plane : planes) plane = Pages(words_read * sizeof(uint64_t));
  std::atomic<unsigned> layers{0};
  search_backward(index_, budget, [&](const Layer& layer) {
    if (layer.distance >= UINT8_MAX) throw LimitError("these boards are too deep for a table");
    layers.store(layer.distance, std::memory_order_relaxed);
    const Pages& digit = planes[std::countr_zero(layer.distance + 1u)];
    dispatch(budget.fast(), [&] {
      uint64_t* __restrict plane = digit.as<uint64_t>() + layer.family.word(layer.gap);
      const uint64_t* within = layer.within;
      const size_t words = layer.family.words_per_gap();
      // A fresh page that is read before it is written faults twice.
      const bool is_fresh = std::has_single_bit(layer.distance + 1u);
      for (size_t w = 0; w < words; ++w) plane[w] = is_fresh ? ~within[w] : plane[w] ^ ~within[w];
    });
  });

  Pages distances(payload_bytes());
  const auto used = std::span(planes).first(std::bit_width(std::max(1u, layers.load()) - 1));
  for_blocks(index_, budget, [&](const MirrorIndex::Block& block, Pacer& pacer) {
    dispatch(budget.fast(),
             [&] { write_bytes(index_, block, used, distances.as<uint8_t>(), pacer); });
  });
  return distances;
}

}  // namespace coinsolve::change

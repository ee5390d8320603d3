#include "change/pdb/mirror_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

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

}  // namespace

int MirrorTable::code_bits(const Grid& grid, size_t kinds) {
  const int bits = kinds <= 2 ? 1 : 2;
  return kinds <= 4 && bits * sequence_length(grid) <= kMostCodeBits ? bits : 0;
}

TablePlan MirrorTable::plan(const Grid& grid, const Counts& counts) {
  const auto totals = MirrorIndex::measure(grid, counts);
  const int bits = packed_bits(grid, counts.size(), totals.entries);
  const double code_bytes = Pages::footprint(std::ldexp(4.0, bits * sequence_length(grid))) +
                            Pages::footprint(std::ldexp(4.0, bits * grid.half()));
  // Only long, narrow boards lie 64 moves or more from the goal.
  const int planes = grid.rows() > 7 ? 8 : 6;
  const std::string key = Puzzle{grid, counts, {}}.name();
  return {key, Pages::footprint(totals.entries) + totals.index_bytes + code_bytes,
          bfs_bytes(grid, totals) + planes * Pages::footprint(totals.words * sizeof(uint64_t)),
          2e4 + 3 * totals.entries + 100 * totals.words,
          [=](Budget& budget) { return std::make_shared<MirrorTable>(grid, counts, budget); }};
}

MirrorTable::MirrorTable(const Grid& grid, const Counts& counts, Budget& budget)
    : index_(grid, counts),

      code_bits_(packed_bits(grid, counts.size(), index_.totals().entries)) {
  if (code_bits_) index_codes(code_bits_, budget);
}

void MirrorTable::index_codes(int bits, Budget& budget) {
  const Grid& grid = index_.grid();
  by_sequence_ = Pages(sizeof(uint32_t) << bits * sequence_length(grid));
  by_lane_ = Pages(sizeof(uint32_t) << bits * grid.half());
  Pacer pacer(budget);
  Kinds coins{};
  for (const auto& block : index_.blocks()) {
    for (uint32_t sequence = block.offset; sequence < block.end(); ++sequence) {
      pacer.tick();
      index_.read_sequence(block, sequence, coins.data());
      by_sequence_.as<uint32_t>()[pack(coins, sequence_length(grid), bits)] =
          uint32_t(index_.entry(index_.family(block), sequence, 0, 0));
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
// layers go into one plane of bits for each binary digit, and the bytes are written once.
Pages MirrorTable::compute_payload(Budget& budget) const {
  std::array<Pages, 8> planes;
  for (Pages& plane : planes) plane = Pages(size_t(index_.totals().words) * sizeof(uint64_t));
  std::atomic<unsigned> deepest{0};
  search_backward(index_, budget, [&](const Layer& layer) {
    if (layer.distance > UINT8_MAX) throw LimitError("these boards are too deep for a table");
    deepest.store(layer.distance, std::memory_order_relaxed);
    const auto& family = index_.family(layer.block);
    const uint64_t stride = uint64_t{family.words} * index_.gaps();
    const uint64_t begin = layer.block.offset * stride, end = layer.block.end() * stride;
    for (unsigned digits = layer.distance; digits; digits &= digits - 1) {
      uint64_t* plane = planes[std::countr_zero(digits)].as<uint64_t>() + family.first_word;
      dispatch(budget.fast(), [&, layer] {
        for (uint64_t at = begin; at < end; ++at) plane[at] |= layer.fresh(at);
      });
    }
  });

  Pages distances(payload_bytes());
  const auto used = std::span(planes).first(std::bit_width(deepest.load()));
  for_blocks(index_, budget, [&](const MirrorIndex::Block& block, Pacer& pacer) {
    dispatch(budget.fast(), [&] { write_bytes(block, used, distances.as<uint8_t>(), pacer); });
  });
  return distances;
}

void MirrorTable::write_bytes(const MirrorIndex::Block& block, std::span<const Pages> planes,
                              uint8_t* distances, Pacer& pacer) const {
  const auto family = index_.family(block);
  const size_t gaps = index_.gaps();
  size_t at = family.first_word + block.offset * gaps * family.words;
  for (uint32_t sequence = block.offset; sequence < block.end(); ++sequence) {
    pacer.tick(family.lanes);
    for (size_t gap = 0; gap < gaps; ++gap) {
      uint8_t* entry = distances + index_.entry(family, sequence, 0, int(gap));
      for (size_t first = 0; first < family.lanes; first += 64, ++at) {
        const size_t lanes = std::min<size_t>(64, family.lanes - first);
        std::array<uint64_t, 8> digits{};
        for (size_t p = 0; p < planes.size(); ++p) digits[p] = planes[p].as<uint64_t>()[at];
        const auto bytes = bytes_from_planes(digits);
        for (size_t lane = 0; lane < lanes; ++lane, entry += gaps) *entry = bytes[lane];
      }
    }
  }
}

}  // namespace coinsolve::change

#include "change/pdb/mirror_index.hpp"

#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

uint64_t words_for(uint64_t lanes) { return (lanes + 63) / 64; }

MirrorIndex::Totals add_up(const Grid& grid, const Arrangements& orders, size_t kinds) {
  const int gaps = grid.half() + grid.cols();
  MirrorIndex::Totals totals;
  double families = 0;
  for (Arrangements::Bag bag = 0; bag <= orders.full(); ++bag) {
    if (orders.size(bag) != grid.half()) continue;
    const double sequences = double(orders.orders(orders.full() - bag));
    families += 1;
    totals.sequences += sequences;
    totals.words += sequences * gaps * double(words_for(orders.orders(bag)));
    totals.entries += sequences * gaps * double(orders.orders(bag));
  }
  totals.index_bytes = families * families * (4 + sizeof(MirrorIndex::Block)) +
                       (orders.full() + 1.0) * double(16 + 8 * kinds);
  return totals;
}

}  // namespace

MirrorIndex::Totals MirrorIndex::measure(const Grid& grid, const Counts& counts) {
  // Past any machine's memory even the count of words is costly, so give its lower bound.
  const double entries = count_arrangements(counts) * (grid.half() + grid.cols());
  if (entries > 1e13) return {.words = entries / 64, .entries = entries};
  return add_up(grid, Arrangements(counts), counts.size());
}

MirrorIndex::MirrorIndex(const Grid& grid, const Counts& counts)
    : grid_(grid), orders_(counts), totals_(add_up(grid, orders_, counts.size())) {
  COINSOLVE_ASSERT(grid.rows() % 2 == 1 && orders_.size(orders_.full()) == grid.size() - 1);
  family_of_.resize(orders_.full() + 1);
  Family next{};
  for (Bag bag = 0; bag <= orders_.full(); ++bag) {
    if (orders_.size(bag) != grid.half()) continue;
    const uint64_t sequences = orders_.orders(orders_.full() - bag);
    if (sequences > UINT32_MAX) throw LimitError("these coins have too many orders for a table");
    next.lane_bag = bag;
    next.sequences = uint32_t(sequences);
    next.lanes = uint32_t(orders_.orders(bag));
    next.words = uint32_t(words_for(next.lanes));
    family_of_[bag] = uint32_t(families_.size());
    families_.push_back(next);
    next.first_sequence += sequences;
    next.first_word += sequences * gaps() * next.words;
    next.first_entry += sequences * gaps() * next.lanes;
  }

  block_of_.resize(families_.size() * families_.size());
  for (uint32_t lane = 0; lane < families_.size(); ++lane) {
    const Bag rest = orders_.full() - families_[lane].lane_bag;
    for (uint32_t head = 0, offset = 0; head < families_.size(); ++head) {
      const Bag head_bag = families_[head].lane_bag;
      if (!orders_.contains(rest, head_bag)) continue;
      block_of_[lane * families_.size() + head] = uint32_t(blocks_.size());
      const auto tails = uint32_t(orders_.orders(rest - head_bag));
      blocks_.push_back({lane, head, offset, families_[head].lanes, tails});
      offset = blocks_.back().end();
    }
  }
}

uint32_t MirrorIndex::sequence_number(uint32_t family, const Kind* sequence) const {
  const auto head = orders_.place(sequence, grid_.half());
  const auto tail = orders_.place(sequence + grid_.half(), grid_.cols() - 1);
  const Block& block = find(family, family_of_[head.bag]);
  return uint32_t(block.offset + tail.rank * block.heads + head.rank);
}

void MirrorIndex::read_sequence(const Block& block, uint32_t number, Kind* sequence) const {
  const Bag head_bag = families_[block.head_family].lane_bag;
  const Bag tail_bag = orders_.full() - family(block).lane_bag - head_bag;
  number -= block.offset;
  orders_.unrank({head_bag, number % block.heads}, sequence);
  orders_.unrank({tail_bag, number / block.heads}, sequence + grid_.half());
}

uint64_t MirrorIndex::entry(const Board& board) const {
  const bool flip = board.gap >= gaps();
  const auto upright = [&](int cell) { return flip ? grid_.mirror(cell) : cell; };
  const int gap = upright(board.gap);
  Kinds sequence, lane_coins;
  for (int i = 0; i < gaps() - 1; ++i) sequence[i] = board.kinds[upright(i + (i >= gap))];
  for (int i = 0; i < grid_.half(); ++i) lane_coins[i] = board.kinds[upright(grid_.mirror(i))];
  const auto lane = orders_.place(lane_coins.data(), grid_.half());
  const uint32_t family = family_of_[lane.bag];
  const uint32_t number = sequence_number(family, sequence.data());
  return entry(families_[family], number, uint32_t(lane.rank), gap);
}

}  // namespace coinsolve::change

#include "change/planner/partition.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "change/pdb/group_table.hpp"

namespace coinsolve::change {
namespace {

constexpr size_t kMostBlocks = 8;
constexpr size_t kBlocksAtAnyCorner = 2,
                 kBlocksWithAChoice = 4;  // the others lie as the board does

KindSet only(int kind) { return KindSet{1} << kind; }

}  // namespace

KindSet covered(const Partition& partition) {
  return std::accumulate(partition.begin(), partition.end(), KindSet{0}, std::bit_or());
}

Partitioner::Partitioner(const Puzzle& puzzle)
    : puzzle_(puzzle),
      all_(only(int(puzzle.counts.size())) - 1),
      symmetries_(symmetries(puzzle.grid)) {
  const int kinds = int(puzzle.counts.size());
  std::iota(far_to_near_.begin(), far_to_near_.end(), Kind{0});
  if (!puzzle.target) return;
  const Grid& grid = puzzle.grid;
  const Board& target = *puzzle.target;
  for (int cell = grid.size(); cell-- > 0;) {
    if (cell != target.gap) cell_[target.kinds[cell]] = uint8_t(cell);
  }
  const auto from_gap = [&](int kind) { return grid.distance(cell_[kind], target.gap); };
  std::stable_sort(far_to_near_.begin(), far_to_near_.begin() + kinds,
                   [&](Kind a, Kind b) { return from_gap(a) > from_gap(b); });
  for (const int cell : grid.neighbours(target.gap)) last_movers_ |= only(target.kinds[cell]);
  for (int a = 0; a < kinds; ++a) {
    for (int b = 0; b < kinds; ++b) {
      const int distance = grid.distance(cell_[a], cell_[b]);
      if (distance == 1) beside_[a] |= only(b);
      if (distance == 2) near_[a] |= only(b);
    }
  }
}

Counts Partitioner::counts_of(KindSet group) const {
  Counts counts;
  for (; group; group &= group - 1) counts.push_back(puzzle_.counts[std::countr_zero(group)]);
  return counts;
}

double Partitioner::regions(int coins) {
  if (regions_[coins] == 0) regions_[coins] = GroupIndex::estimate_regions(puzzle_.grid, coins);
  return regions_[coins];
}

GroupIndex::Totals Partitioner::estimate(KindSet group) {
  int coins = 0;
  double orders = 1;
  std::array<int, kMaxSmallCells> kinds_of_count{};
  for (; group; group &= group - 1) {
    const int count = puzzle_.counts[std::countr_zero(group)];
    for (int i = 1; i <= count; ++i) orders = orders * ++coins / i;
    if (!puzzle_.target) orders /= ++kinds_of_count[count];
  }
  return {.coins = double(coins), .regions = regions(coins), .orders = orders, .bytes = 0};
}

bool Partitioner::fits(KindSet group, double cap) {
  if (group == all_) return false;
  return GroupTable::work(estimate(group), puzzle_.target.has_value()).cost() <= cap;
}

// A block two cells deep along the row of the cell `seed`, or its column if `tall`. Empty if the
// nearest kind is too large.
KindSet Partitioner::grow(int seed, bool tall, KindSet left, double cap) {
  const Grid& grid = puzzle_.grid;
  std::array<int, kMaxSmallCells> nearest;  // the remoteness, then the place in `far_to_near_`
  size_t count = 0;
  for (int place = 0; place < int(puzzle_.counts.size()); ++place) {
    const Kind kind = far_to_near_[place];
    int across = std::abs(grid.row(cell_[kind]) - grid.row(seed));
    int along = std::abs(grid.col(cell_[kind]) - grid.col(seed));
    if (tall) std::swap(across, along);
    const int remoteness = (across / 2 * kMaxSmallCells + along) * 2 + across % 2;
    if (left & only(kind)) nearest[count++] = remoteness * kMaxSmallCells + place;
  }
  std::sort(nearest.begin(), nearest.begin() + count);

  KindSet group = 0;
  int refused = kMaxSmallCells;  // a kind of so many coins did not fit, so no other of as many will
  for (size_t i = 0; i < count && (group || i == 0); ++i) {
    const Kind kind = far_to_near_[nearest[i] % kMaxSmallCells];
    if (puzzle_.counts[kind] == refused) continue;
    if (fits(group | only(kind), cap)) {
      group |= only(kind);
      refused = kMaxSmallCells;
    } else {
      refused = puzzle_.counts[kind];
    }
  }
  return group;
}

// Starting far from the gap leaves the small last group where it loses least.
Partition Partitioner::strips(double cap, Partition partition) {
  KindSet left = all_ & ~covered(partition);
  for (size_t place = 0; left; ++place) {
    const Kind seed = far_to_near_[place];
    if (!(left & only(seed))) continue;
    const KindSet group = grow(cell_[seed], puzzle_.grid.rows() > puzzle_.grid.cols(), left, cap);
    partition.push_back(group ? group : only(seed));
    left &= ~partition.back();
  }
  return partition;
}

// Of the cells that have the fewest neighbours left, the farthest from the gap.
int Partitioner::most_cornered(KindSet left) const {
  const auto openness = [&](Kind kind) {
    if (!(left & only(kind))) return 2 * kMaxSmallCells;
    const int walls = kDirections - puzzle_.grid.neighbours(cell_[kind]).count;
    return 2 * std::max(2, std::popcount(beside_[kind] & left)) - (walls >= 2) +
           (last_movers_ & only(kind) ? kMaxSmallCells : 0);
  };
  return cell_[*std::min_element(far_to_near_.begin(), far_to_near_.begin() + puzzle_.counts.size(),
                                 [&](Kind a, Kind b) { return openness(a) < openness(b); })];
}

KindSet Partitioner::image(KindSet group, const CellMap& cells) const {
  KindSet kinds = 0;
  for (int cell = 0; cell < puzzle_.grid.size(); ++cell) {
    kinds |= (group >> puzzle_.target->kinds[cell] & 1) << puzzle_.target->kinds[cells[cell]];
  }
  return kinds;
}

std::vector<KindSet> Partitioner::next_blocks(const Partition& so_far, KindSet left, double cap) {
  const Grid& grid = puzzle_.grid;
  std::vector<KindSet> groups;
  const auto offer = [&](KindSet group) {
    if (group && std::find(groups.begin(), groups.end(), group) == groups.end())
      groups.push_back(group);
  };
  const bool tall = grid.rows() > grid.cols();
  offer(grow(most_cornered(left), tall, left, cap));
  if (so_far.size() >= kBlocksWithAChoice) return groups;
  offer(grow(most_cornered(left), !tall, left, cap));
  if (so_far.size() >= kBlocksAtAnyCorner) return groups;
  for (const int corner : {0, grid.cols() - 1, grid.size() - grid.cols(), grid.size() - 1}) {
    const Kind kind = puzzle_.target->kinds[corner];
    if (!(kind == kNoCoin ? left & last_movers_ : left & only(kind))) continue;
    offer(grow(corner, tall, left, cap));
    offer(grow(corner, !tall, left, cap));
  }
  for (size_t way = 1; way < symmetries_.size() && !so_far.empty(); ++way) {
    const KindSet group = image(so_far.back(), symmetries_[way]);
    if ((group & ~left) == 0 && fits(group, cap)) offer(group);
  }
  return groups;
}

void Partitioner::add_blocks(Partition& so_far, KindSet left, double cap,
                             std::vector<Partition>& found) {
  if (!left) return found.push_back(so_far);
  if (so_far.size() == kMostBlocks) return;
  for (const KindSet group : next_blocks(so_far, left, cap)) {
    so_far.push_back(group);
    add_blocks(so_far, left & ~group, cap, found);
    so_far.pop_back();
  }
}

std::vector<Partition> Partitioner::blocks(double cap) {
  std::vector<Partition> found;
  Partition so_far;
  add_blocks(so_far, all_, cap, found);
  return found;
}

int Partitioner::close_pairs(const Partition& first, const Partition& second) const {
  // One of the coins beside the target's gap moves last, which only a group with all can tell.
  const auto has_last_movers = [&](KindSet group) { return (last_movers_ & ~group) == 0; };
  int pairs = 0;
  std::array<KindSet, kMaxSmallCells> fellows{};
  for (const Partition* partition : {&first, &second}) {
    if (std::any_of(partition->begin(), partition->end(), has_last_movers)) pairs = 24;
    for (const KindSet group : *partition) {
      for (KindSet left = group; left; left &= left - 1) fellows[std::countr_zero(left)] |= group;
    }
  }
  for (size_t kind = 0; kind < puzzle_.counts.size(); ++kind) {
    pairs += 3 * std::popcount(beside_[kind] & fellows[kind]) +
             std::popcount(near_[kind] & fellows[kind]);
  }
  return pairs;
}

}  // namespace coinsolve::change

#include "change/pdb/group_index.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "cache/memory_cache.hpp"
#include "change/board.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

double choose(int n, int k) { return k > n ? 0 : count_arrangements({k, n - k}); }

template <class Use>
void for_regions(const Grid& grid, CellSet cells, const Use& use) {
  for (CellSet open = grid.all() & ~cells; open;) {
    const CellSet region = grid.region(open & (~open + 1), open);
    use(region);
    open &= ~region;
  }
}

// A vertical move passes the coins in at most a row's length less one. One table is for no change.
size_t count_reorders(const Grid& grid, int coins) {
  size_t count = 1;
  for (int span = 1; span < std::min(grid.cols(), coins); ++span) count += 2 * (coins - span);
  return count;
}

double count_orders(const Counts& counts, bool kinds_alike) {
  double orders = count_arrangements(counts);
  for (auto kind = counts.begin(); kinds_alike && kind != counts.end(); ++kind) {
    orders /= double(std::count(kind, counts.end(), *kind));
  }
  return orders;
}

}  // namespace

CellSet GroupGoal::gap_region() const {
  const auto blanks = CellSet(cells_holding(target->kinds, kNoCoin));
  return grid.region(CellSet{1} << target->gap & blanks, blanks);
}

bool GroupGoal::operator==(const GroupGoal& other) const {
  if (grid.rows() != other.grid.rows() || grid.cols() != other.grid.cols()) return false;
  if (counts != other.counts || middle_pairs != other.middle_pairs) return false;
  if (!target || !other.target) return !target && !other.target;
  return target->kinds == other.target->kinds && gap_region() == other.gap_region();
}

double GroupIndex::estimate_regions(const Grid& grid, int coins) {
  constexpr int kSamples = 128;
  constexpr double kMargin = 1.15;
  Random random(0);
  std::array<int, kMaxSmallCells> order;
  std::iota(order.begin(), order.end(), 0);
  int regions = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    random.shuffle(order.data(), grid.size());
    CellSet cells = 0;
    for (int i = 0; i < coins; ++i) cells |= CellSet{1} << order[i];
    for_regions(grid, cells, [&](CellSet) { ++regions; });
  }
  const double each = std::min<double>(grid.size() - coins, kMargin * regions / kSamples);
  return choose(grid.size(), coins) * each;
}

GroupIndex::Totals GroupIndex::estimate(const GroupGoal& group, double regions) {
  const Grid& grid = group.grid;
  const int coins = std::accumulate(group.counts.begin(), group.counts.end(), 0);
  const double combinations = choose(grid.size(), coins);
  const double orders = count_orders(group.counts, group.middle_pairs.has_value());
  const double half_sets = 2 << grid.size() / 2;
  return {double(coins), regions, orders,
          sizeof(GroupIndex) + Pages::footprint(combinations * sizeof(Record)) +
              regions * sizeof(Region) +
              Pages::footprint(orders * double(count_reorders(grid, coins)) * sizeof(uint32_t)) +
              2 * half_sets * sizeof(uint32_t)};
}

std::shared_ptr<const GroupIndex> GroupIndex::of(const GroupGoal& group, Budget& budget) {
  // The tables own it, and count its memory as theirs.
  struct InUse : memory_cache::Item {
    std::weak_ptr<const GroupIndex> index;
  };
  const std::string key =
      (group.middle_pairs ? "alike " : "index ") + Puzzle{group.grid, group.counts, {}}.name();
  auto in_use = memory_cache::find<InUse>(key);
  if (auto index = in_use ? in_use->index.lock() : nullptr) return index;
  const auto index = std::make_shared<const GroupIndex>(group, budget);
  in_use = std::make_shared<InUse>();
  in_use->index = index;
  memory_cache::put(key, in_use, 0);
  return index;
}

GroupIndex::GroupIndex(const GroupGoal& group, Budget& budget)
    : grid_(group.grid),
      counts_(group.counts),
      arrangements_(counts_),
      coins_(arrangements_.size(arrangements_.full())),
      ranks_(grid_.size(), coins_) {
  for (int cell = 0; cell < grid_.size(); ++cell) {
    for (const int next : grid_.neighbours(cell)) around_[cell] |= CellSet{1} << next;
  }
  if (group.middle_pairs) {
    COINSOLVE_ASSERT(std::is_sorted(counts_.rbegin(), counts_.rend()));
    Kinds coins{};
    Counts left = counts_;
    list_classes(coins, left, 0);
  }
  orders_ =
      uint32_t(classes_.empty() ? arrangements_.orders(arrangements_.full()) : classes_.size());
  find_regions(budget);
  packs_orders_ = classes_.empty() && coins_ <= 8;
  if (packs_orders_) tabulate_packed();
  if (!packs_orders_) reorders_ = reorders(budget);
}

uint32_t GroupIndex::pack(uint32_t order) const {
  Kinds coins;
  read_order(order, coins.data());
  uint32_t packed = 0;
  for (int place = 0; place < coins_; ++place) packed |= uint32_t{coins[place]} << 3 * place;
  return packed;
}

// Orders that begin alike lie in a row. The head gives the first of them, and the tail the rest.
void GroupIndex::tabulate_packed() {
  for (uint32_t order = 0, first = 0, head = kHalves; order < orders_; ++order) {
    const uint32_t packed = pack(order);
    if (std::exchange(head, packed % kHalves) != packed % kHalves) first = order;
    head_[head] = uint16_t(first);
    tail_[packed / kHalves] = uint16_t(order - first);
  }
}

// In the first order of a class, kinds of equal counts begin in the order of their numbers.
void GroupIndex::list_classes(Kinds& coins, Counts& left, int placed) {
  if (placed == coins_) return classes_.push_back(arrangements_.place(coins.data(), coins_).rank);
  for (size_t kind = 0; kind < left.size(); ++kind) {
    const bool must_wait = kind > 0 && left[kind] == counts_[kind] &&
                           left[kind - 1] == counts_[kind] && counts_[kind - 1] == counts_[kind];
    if (left[kind] == 0 || must_wait) continue;
    coins[placed] = Kind(kind);
    --left[kind];
    list_classes(coins, left, placed + 1);
    ++left[kind];
  }
}

void GroupIndex::read_order(uint32_t order, Kind* coins) const {
  arrangements_.unrank({arrangements_.full(), classes_.empty() ? order : classes_[order]}, coins);
}

uint32_t GroupIndex::order_of(Kinds coins) const {
  if (classes_.empty()) return uint32_t(arrangements_.place(coins.data(), coins_).rank);
  Kinds renamed, next_of_count;
  renamed.fill(kNoCoin);
  for (size_t kind = counts_.size(); kind-- > 0;) next_of_count[counts_[kind]] = Kind(kind);
  for (Kind& kind : std::span(coins.data(), coins_)) {
    if (renamed[kind] == kNoCoin) renamed[kind] = next_of_count[counts_[kind]]++;
    kind = renamed[kind];
  }
  const uint64_t rank = arrangements_.place(coins.data(), coins_).rank;
  return uint32_t(std::lower_bound(classes_.begin(), classes_.end(), rank) - classes_.begin());
}

GroupIndex::Place GroupIndex::locate(const Board& board) const {
  CellSet cells = 0;
  Kinds coins{};
  for (int cell = 0, count = 0; cell < grid_.size(); ++cell) {
    if (board.kinds[cell] == kNoCoin) continue;
    cells |= CellSet{1} << cell;
    coins[count++] = board.kinds[cell];
  }
  return {cells, order_of(coins)};
}

void GroupIndex::find_regions(Budget& budget) {
  records_ = Pages(ranks_.count() * sizeof(Record));
  Record* next = records_.as<Record>();
  regions_.reserve(size_t(estimate_regions(grid_, coins_)));
  Pacer pacer(budget);
  for (CellSet cells = ranks_.first(); cells <= grid_.all(); cells = ranks_.next(cells)) {
    pacer.tick();
    Record record{uint32_t(regions_.size()), {}};
    for_regions(grid_, cells, [&](CellSet blanks) {
      for (CellSet left = blanks; left; left &= left - 1) {
        record.region_of[std::countr_zero(left)] = uint8_t(regions_.size() - record.first_region);
      }
      regions_.push_back({cells, blanks});
    });
    *next++ = record;
  }
}

Reorders::Reorders(const GroupIndex& index, int coins, Budget& budget)
    : pages_(count_reorders(index.grid(), coins) * index.orders() * sizeof(uint32_t)) {
  uint32_t* const unchanged = pages_.as<uint32_t>();
  uint32_t* last = unchanged;
  for (int from = 0; from < coins; ++from) {
    for (int to = 0; to < coins; ++to) {
      if (std::abs(from - to) >= index.grid().cols()) continue;
      by_places_[from][to] = from == to ? unchanged : last += index.orders();
    }
  }
  for_slices(budget, budget.threads(), index.orders(), 1 << 12, [&](size_t begin, size_t end) {
    for (size_t order = begin; order < end; ++order) {
      Kinds kinds{};
      index.read_order(uint32_t(order), kinds.data());
      unchanged[order] = uint32_t(order);
      for (int from = 0; from < coins; ++from) {
        Kinds moved = kinds;
        for (int to = from + 1; to < coins && by_places_[from][to]; ++to) {
          std::swap(moved[to - 1], moved[to]);
          const uint32_t next = index.order_of(moved);
          by_places_[from][to][order] = next;
          by_places_[to][from][next] = uint32_t(order);
        }
      }
    }
  });
}

}  // namespace coinsolve::change

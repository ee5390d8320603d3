// Builds a group's table.
#include <algorithm>
#include <span>
#include <utility>

#include "cache/memory_cache.hpp"
#include "change/pdb/group_table.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

// Below this, starting threads for each distance costs more than they save.
constexpr size_t kWordsWorthThreads = 10'000;

bool has_bit(const uint64_t* bits, uint32_t at) { return bits[at / 64] >> at % 64 & 1; }
void set_bit(uint64_t* bits, uint32_t at) { bits[at / 64] |= uint64_t{1} << at % 64; }

// Each region pulls from its neighbours and writes only its own bits, so threads never collide.
class GroupBfs {
 public:
  GroupBfs(const GroupGoal& group, const GroupIndex& index, size_t stride, Budget& budget)
      : group_(group),
        index_(index),
        reorders_(index.reorders(budget)),
        budget_(budget),
        goal_cells_(group.target ? index.locate(*group.target).cells : 0),
        words_((size_t{index.orders()} + 63) / 64),
        stride_(stride),
        seen_(index.regions() * words_ * 8),
        frontier_(seen_.size()),
        next_(seen_.size()),
        unseen_(index.regions(), index.orders()),
        frontier_size_(index.regions()),
        next_size_(index.regions()),
        awake_(index.regions()) {}

  void run(uint64_t* twos, uint64_t* ones) {
    const int threads = index_.regions() * words_ < kWordsWorthThreads ? 1 : budget_.threads();
    // Regions with near numbers share neighbours, so long slices stay in one core's cache.
    const size_t grain = 1 + index_.regions() / (32 * size_t(threads));
    if (threads > 1) {
      for (const Pages* pages : {&seen_, &frontier_, &next_}) make_resident(*pages, budget_);
    }
    keep_neighbours(threads, grain);
    for (int distance = 0;; ++distance) {
      std::atomic<uint64_t> found{0};
      for_slices(budget_, threads, index_.regions(), grain, [&](size_t begin, size_t end) {
        found += dispatch(budget_.fast(), [&] {
          Pacer pacer(budget_);
          uint64_t count = 0;
          for (size_t region = begin; region < end; ++region) {
            pacer.tick(8);
            count += next_size_[region] = advance(region, distance, twos, ones, pacer);
          }
          return count;
        });
      });
      if (found == 0) return;
      budget_.advance(found);
      std::swap(frontier_, next_);
      std::swap(frontier_size_, next_size_);
    }
  }

 private:
  // A slide into a region, with the coin's place in the order before and after.
  struct Neighbour {
    uint32_t number;
    uint8_t place_here, place_there;
  };
  using Neighbours = std::array<Neighbour, kDirections * kMaxSmallCells>;

  COINSOLVE_HOT size_t find_neighbours(size_t number, Neighbour* found) const {
    const auto region = index_.region(number);
    size_t count = 0;
    index_.find_slide(region, [&](int from, int to) {
      const CellSet after = region.cells ^ CellSet{1} << from ^ CellSet{1} << to;
      found[count++] = {index_.region_number(after, from),
                        uint8_t(GroupIndex::place(region.cells, from)),
                        uint8_t(GroupIndex::place(after, to))};
      return false;
    });
    return count;
  }

  // Finding them anew at each distance takes half the time of a table with few orders. They are
  // kept only in memory that is plainly to spare, so plans need not count them.
  void keep_neighbours(int threads, size_t grain) {
    const double spare =
        double(budget_.memory()) / 2 - double(memory_cache::bytes_kept() + 5 * seen_.size());
    if (spare < double(index_.regions() * sizeof(Neighbours) / 4)) return;
    std::vector<size_t> starts(index_.regions() + 1);
    Pacer pacer(budget_);
    for (size_t number = 0; number < index_.regions(); ++number) {
      pacer.tick();
      size_t end = starts[number];
      index_.find_slide(index_.region(number), [&](int, int) {
        ++end;
        return false;
      });
      starts[number + 1] = end;
    }
    kept_ = Pages(starts.back() * sizeof(Neighbour));
    for_slices(budget_, threads, index_.regions(), grain, [&](size_t begin, size_t end) {
      dispatch(budget_.fast(), [&] {
        for (size_t n = begin; n < end; ++n) find_neighbours(n, kept_.as<Neighbour>() + starts[n]);
      });
    });
    starts_ = std::move(starts);
  }

  COINSOLVE_HOT std::span<const Neighbour> neighbours(size_t number, Neighbours& room) const {
    if (starts_.empty()) return {room.data(), find_neighbours(number, room.data())};
    return {kept_.as<Neighbour>() + starts_[number], starts_[number + 1] - starts_[number]};
  }

  uint64_t* bits(const Pages& pages, size_t region) const {
    return pages.as<uint64_t>() + region * words_;
  }

  // Gives how many of the region's states lie at this distance.
  COINSOLVE_HOT uint32_t advance(size_t region, int distance, uint64_t* twos, uint64_t* ones,
                                 Pacer& pacer) {
    const bool any =
        distance == 0 ? seed(region, pacer) : may_grow(region, distance) && pull(region, pacer);
    if (!any) return 0;
    const bool untouched = unseen_[region] == index_.orders();
    const uint32_t found =
        settle(region, distance & 2 ? twos : nullptr, distance & 1 ? ones : nullptr);
    if (untouched && found > 0) wake_neighbours(region);
    return found;
  }

  // A region sleeps until a neighbour is reached. For a target, its distances are all odd or all
  // even, since a move takes one coin to the other colour of a chessboard.
  bool may_grow(size_t region, int distance) const {
    if (unseen_[region] == 0 || !awake_[region].load(std::memory_order_relaxed)) return false;
    return !group_.target ||
           group_.grid.parity(index_.region(region).cells ^ goal_cells_) == distance % 2;
  }

  COINSOLVE_HOT void wake_neighbours(size_t number) {
    Neighbours room;
    for (const Neighbour& each : neighbours(number, room)) {
      awake_[each.number].store(true, std::memory_order_relaxed);
    }
  }

  bool seed(size_t number, Pacer& pacer) const {
    const auto region = index_.region(number);
    if (!group_.target) return seed_mirrored(region, bits(next_, number), pacer);
    if (region.cells != goal_cells_ || !(region.blanks >> group_.target->gap & 1)) return false;
    set_bit(bits(next_, number), index_.locate(*group_.target).order);
    return true;
  }

  bool seed_mirrored(GroupIndex::Region region, uint64_t* goals, Pacer& pacer) const {
    const Grid& grid = group_.grid;
    const CellSet middle_row = ((CellSet{1} << grid.cols()) - 1) << grid.half();
    Kinds cells{}, coins{};
    for (int cell = 0; cell < grid.size(); ++cell) cells[cell] = region.cells >> cell & 1;
    if (!(region.blanks & middle_row) || !grid.is_mirrored(cells)) return false;
    // Every odd kind has a coin in the middle row, so only the room that is left takes pairs.
    const auto odd = std::count_if(group_.counts.begin(), group_.counts.end(),
                                   [](int count) { return count % 2; });
    if (std::popcount(region.cells & middle_row) >
        odd + 2 * group_.middle_pairs.value_or(kMaxSmallCells))
      return false;

    for (uint32_t order = 0; order < index_.orders(); ++order) {
      pacer.tick();
      index_.read_order(order, coins.data());
      int count = 0;
      for (CellSet left = region.cells; left; left &= left - 1) {
        cells[std::countr_zero(left)] = coins[count++];
      }
      if (grid.is_mirrored(cells)) set_bit(goals, order);
    }
    return true;
  }

  // Marks in `next_` the states beside the frontier. False if no neighbour has any frontier.
  COINSOLVE_HOT bool pull(size_t number, Pacer& pacer) const {
    uint64_t* next = bits(next_, number);
    const size_t words = words_;

    // Loops without a branch, as each step is likely to miss the cache.
    Neighbours with_frontier;
    size_t active = 0;
    for (const Neighbour each : neighbours(number, with_frontier)) {
      with_frontier[active] = each;
      active += frontier_size_[each.number] > 0;
    }
    if (active == 0) return false;
    for (const Neighbour& each : std::span(with_frontier.data(), active)) {
      prefetch(bits(frontier_, each.number));
      prefetch(bits(frontier_, each.number) + words - 1);
    }

    std::fill_n(next, words, 0);
    std::array<Edge, kDirections * kMaxSmallCells> edges;
    size_t edge_count = 0;
    for (const Neighbour& each : std::span(with_frontier.data(), active)) {
      const Edge edge{bits(frontier_, each.number), frontier_size_[each.number],
                      reorders_->of(each.place_here, each.place_there),
                      reorders_->of(each.place_there, each.place_here)};
      if (!reorders_->keeps_order(edge.there)) {
        edges[edge_count++] = edge;
        continue;
      }
      for (size_t w = 0; w < words; ++w) next[w] |= edge.frontier[w];
    }

    // The remaining edges go state by state, so start from whichever end has fewer states.
    const uint64_t* seen = bits(seen_, number);
    for (size_t i = 0; i < edge_count; ++i) {
      uint64_t missing = index_.orders();
      for (size_t w = 0; w < words; ++w) missing -= std::popcount(seen[w] | next[w]);
      if (missing < edges[i].frontier_size) {
        look_across(edges[i], seen, next, pacer);
      } else {
        carry_back(edges[i], next, pacer);
      }
    }
    return true;
  }

  struct Edge {
    const uint64_t* frontier;
    uint32_t frontier_size;
    const uint32_t *there, *back;
  };

  COINSOLVE_HOT void carry_back(const Edge& edge, uint64_t* next, Pacer& pacer) const {
    const uint64_t* frontier = edge.frontier;
    for (size_t w = 0, words = words_; w < words; ++w) {
      if (w % 1024 == 1023) pacer.tick(1024);
      const uint32_t* back = edge.back + w * 64;
      for (uint64_t left = frontier[w]; left; left &= left - 1) {
        set_bit(next, back[std::countr_zero(left)]);
      }
    }
  }

  COINSOLVE_HOT void look_across(const Edge& edge, const uint64_t* seen, uint64_t* next,
                                 Pacer& pacer) const {
    const uint64_t last_word = ~uint64_t{0} >> (words_ * 64 - index_.orders());
    for (size_t w = 0, words = words_; w < words; ++w) {
      if (w % 1024 == 1023) pacer.tick(1024);
      const uint32_t* there = edge.there + w * 64;
      uint64_t found = 0, left = ~(seen[w] | next[w]);
      if (w + 1 == words) left &= last_word;
      for (; left; left &= left - 1) {
        const int bit = std::countr_zero(left);
        found |= uint64_t{has_bit(edge.frontier, there[bit])} << bit;
      }
      next[w] |= found;
    }
  }

  // Keeps in `next_` only what is new, and copies that into the planes that are not null.
  COINSOLVE_HOT uint32_t settle(size_t region, uint64_t* twos, uint64_t* ones) {
    uint64_t *next = bits(next_, region), *seen = bits(seen_, region);
    const size_t words = words_;
    uint32_t count = 0;
    for (size_t w = 0; w < words; ++w) {
      next[w] &= ~seen[w];
      seen[w] |= next[w];
      count += uint32_t(std::popcount(next[w]));
    }
    for (uint64_t* plane : {twos, ones}) {
      for (size_t w = 0; plane && w < words; ++w) plane[region * stride_ + w] |= next[w];
    }
    unseen_[region] -= count;
    return count;
  }

  const GroupGoal& group_;
  const GroupIndex& index_;
  const std::shared_ptr<const Reorders> reorders_;
  Budget& budget_;
  const CellSet goal_cells_;  // of a target
  const size_t words_, stride_;
  Pages seen_, frontier_, next_;  // a region's frontier is stale where its size is 0
  std::vector<uint32_t> unseen_, frontier_size_, next_size_;
  std::vector<std::atomic<bool>> awake_;
  Pages kept_;                  // every region's neighbours
  std::vector<size_t> starts_;  // of each region's among them; empty if none are kept
};

}  // namespace

void search_backward(const GroupGoal& group, const GroupIndex& index, uint64_t* twos,
                     uint64_t* ones, size_t stride, Budget& budget) {
  GroupBfs(group, index, stride, budget).run(twos, ones);
}

}  // namespace coinsolve::change

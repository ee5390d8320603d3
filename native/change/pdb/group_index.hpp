// A perfect index of where one group of coins lies, with all other coins taken as blanks.
//
// Blanks move for free, so what counts is the region of blanks that holds the gap, not its cell
// (Clausecker and Reinefeld's zero-aware databases). A state is three numbers:
//
//   . a . .      combination   the cells that the group holds
//   b . . .      region        which of the areas that those cells leave has the gap: here, 1 of 2
//   _ . c .      order         the rank of the permutation abc, the coins read row by row
//
// Regions are numbered across all combinations. A sideways move keeps the order; a vertical one
// carries one coin past a few others.
//
// The mirror goal does not tell kinds of equal counts apart, so there an order stands for all that
// differ from it only in the names of such kinds. Four pairs have 105 orders in place of 2,520.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "change/pdb/arrangements.hpp"
#include "change/pdb/combinations.hpp"
#include "support/budget.hpp"
#include "support/pages.hpp"

namespace coinsolve::change {

// The coins of one group, and the goal for them alone. A target has kNoCoin for all other coins.
struct GroupGoal : Puzzle {
  // For the mirror goal: the pairs that fit the middle row, beside the gap and all odd coins. With
  // it, kinds of equal counts are also taken as alike. Tables of earlier releases have neither.
  std::optional<int> middle_pairs = std::nullopt;

  // The blanks that the target's gap can reach. Empty if a coin lies on it.
  CellSet gap_region() const;
  // Whether the distances to both goals are the same, and so lie in the same table.
  bool operator==(const GroupGoal& other) const;
};

class GroupIndex;

// Each order's successor when a coin goes from one place to another.
class Reorders {
 public:
  Reorders(const GroupIndex& index, int coins, Budget& budget);

  const uint32_t* of(int from, int to) const { return by_places_[from][to]; }
  bool keeps_order(const uint32_t* reordering) const { return reordering == of(0, 0); }

 private:
  Pages pages_;
  std::array<std::array<uint32_t*, 32>, kMaxSmallCells> by_places_{};
};

class GroupIndex {
 public:
  struct Totals {
    double coins, regions, orders, bytes;

    double states() const { return regions * orders; }
  };
  // Of all combinations of so many coins together, from a fixed sample, rounded well up.
  static double estimate_regions(const Grid& grid, int coins);
  static Totals estimate(const GroupGoal& group, double regions);

  // Tables with the same counts share one, which then stays in the processor's cache.
  static std::shared_ptr<const GroupIndex> of(const GroupGoal& group, Budget& budget);

  GroupIndex(const GroupGoal& group, Budget& budget);

  const Grid& grid() const { return grid_; }
  void read_order(uint32_t order, Kind* coins) const;
  uint32_t order_of(Kinds coins) const;
  uint32_t orders() const { return orders_; }
  size_t regions() const { return regions_.size(); }

  struct Region {
    CellSet cells, blanks;
  };
  Region region(size_t number) const { return regions_[number]; }

  struct Place {
    CellSet cells;
    uint32_t order;
  };
  // `board` has kNoCoin for all coins outside the group.
  Place locate(const Board& board) const;

  // The regions of one combination.
  struct alignas(32) Record {
    uint32_t first_region;
    std::array<uint8_t, kMaxSmallCells> region_of;

    uint32_t region(size_t gap) const { return first_region + region_of[gap]; }
  };
  static_assert(sizeof(Record) == 32, "one look-up touches one cache line");

  const Record* record(CellSet cells) const { return records_.as<Record>() + ranks_.rank(cells); }
  uint32_t region_number(CellSet cells, int gap) const { return record(cells)->region(gap); }

  // Of the coin in this cell, in the order.
  static int place(CellSet cells, int cell) {
    return std::popcount(cells & ((CellSet{1} << cell) - 1));
  }
  // An index that packs orders keeps none, since only the builder of a table needs them.
  std::shared_ptr<const Reorders> reorders(Budget& budget) const {
    return reorders_ ? reorders_ : std::make_shared<Reorders>(*this, coins_, budget);
  }
  const uint32_t* reorder(int from, int to) const { return reorders_->of(from, to); }

  // A search can carry up to eight coins as they are, three bits a place, the first lowest. Their
  // rank is then the sum of two small tables, where `reorder` would miss the cache.
  bool packs_orders() const { return packs_orders_; }
  uint32_t pack(uint32_t order) const;
  uint32_t rank_packed(uint32_t packed) const {
    return head_[packed % kHalves] + tail_[packed / kHalves];
  }
  // For a number, or for a vector of them.
  template <class Word>
  COINSOLVE_HOT static void move_in_packed(Word& packed, const Word& from, const Word& to) {
    const Word ones = ~Word{}, from_on = ones << 3 * from, to_on = ones << 3 * to;
    const Word coin = packed >> 3 * from & 7, rest = (packed & ~from_on) | (packed >> 3 & from_on);
    packed = (rest & ~to_on) | coin << 3 * to | (rest & to_on) << 3;
  }

  // Offers `accept(from, to)` each way that a coin can slide into the region, until it says true.
  template <class Accept>
  COINSOLVE_HOT bool find_slide(Region region, const Accept& accept) const {
    for (CellSet left = region.cells; left; left &= left - 1) {
      const int from = std::countr_zero(left);
      for (CellSet open = around_[from] & region.blanks; open; open &= open - 1) {
        if (accept(from, std::countr_zero(open))) return true;
      }
    }
    return false;
  }

 private:
  static constexpr uint32_t kHalves = 1 << 12;  // the values of four packed coins

  void list_classes(Kinds& coins, Counts& left, int placed);
  void find_regions(Budget& budget);
  void tabulate_packed();

  Grid grid_;
  Counts counts_;
  Arrangements arrangements_;
  std::vector<uint64_t> classes_;  // where kinds are alike: each class's first rank, rising
  int coins_;
  uint32_t orders_;
  Combinations ranks_;
  std::array<CellSet, kMaxSmallCells> around_{};
  Pages records_;
  std::vector<Region> regions_;
  std::shared_ptr<const Reorders> reorders_;
  bool packs_orders_;
  std::array<uint16_t, kHalves> head_, tail_;
};

}  // namespace coinsolve::change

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

class GroupIndex {
 public:
  struct Totals {
    double coins, regions, orders, bytes;
  };
  // The mean number of regions that `coins` coins leave, from a fixed sample, rounded well up.
  static double regions_per_combination(const Grid& grid, int coins);
  static Totals estimate(const GroupGoal& group, double regions);

  // Tables with the same counts share one, which then stays in the processor's cache.
  static std::shared_ptr<const GroupIndex> of(const GroupGoal& group, Budget& budget);

  GroupIndex(const GroupGoal& group, Budget& budget);

  const Grid& grid() const { return grid_; }
  void read_order(uint32_t order, Kind* coins) const;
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

  uint32_t combination_number(CellSet cells) const { return ranks_.rank(cells); }
  const void* combination(uint32_t number) const {
    return combinations_.as<Combination>() + number;
  }
  uint32_t region_in(uint32_t number, int gap) const {
    const Combination& combination = combinations_.as<Combination>()[number];
    COINSOLVE_ASSERT(regions_[combination.first_region + combination.region_of[gap]].blanks >> gap &
                     1);
    return combination.first_region + combination.region_of[gap];
  }
  uint32_t region_number(CellSet cells, int gap) const {
    return region_in(ranks_.rank(cells), gap);
  }

  // Of the coin in this cell, in the order.
  static int place(CellSet cells, int cell) {
    return std::popcount(cells & ((CellSet{1} << cell) - 1));
  }
  // Each order's successor when a coin goes from one place to another.
  const uint32_t* reorder(int from, int to) const { return reorders_[from][to]; }
  bool keeps_order(const uint32_t* reordering) const { return reordering == reorders_[0][0]; }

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
  struct alignas(32) Combination {
    uint32_t first_region;
    std::array<uint8_t, kMaxSmallCells> region_of;
  };

  static_assert(sizeof(Combination) == 32, "one look-up touches one cache line");

  uint32_t order_of(Kinds coins) const;
  void list_classes(Kinds& coins, Counts& left, int placed);
  void find_regions(Budget& budget);
  void tabulate_reorders(Budget& budget);

  Grid grid_;
  Counts counts_;
  Arrangements arrangements_;
  std::vector<uint64_t> classes_;  // where kinds are alike: each class's first rank, rising
  int coins_;
  uint32_t orders_;
  Combinations ranks_;
  std::array<CellSet, kMaxSmallCells> around_{};
  Pages combinations_;
  std::vector<Region> regions_;
  Pages reorder_pages_;
  std::array<std::array<uint32_t*, 32>, kMaxSmallCells> reorders_{};  // [old place][new place]
};

}  // namespace coinsolve::change

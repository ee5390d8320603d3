// A perfect index of where one group of coins lies, with all other coins taken as blanks.
//
// Blanks move for free, so what counts is the *region* of blanks that holds the gap, not its
// cell. The group's cells with one such region make a *cohort*, and the order of its coins, read
// row by row, picks a state within the cohort. A sideways move keeps that order; a vertical one
// carries one coin past a few others. (After Clausecker and Reinefeld's zero-aware databases.)
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "change/pdb/arrangements.hpp"
#include "support/budget.hpp"
#include "support/pages.hpp"

namespace coinsolve::change {

class GroupIndex {
 public:
  struct Totals {
    double cohorts, orders, bytes;
  };
  // The mean number of regions that `coins` coins leave, from a fixed sample, rounded well up.
  static double regions_per_placing(const Grid& grid, int coins);
  static Totals estimate(const Grid& grid, const Counts& counts, double regions);

  GroupIndex(const Grid& grid, const Counts& counts, Budget& budget);

  const Grid& grid() const { return grid_; }
  const Arrangements& arrangements() const { return arrangements_; }
  uint32_t orders() const { return orders_; }
  size_t cohorts() const { return cohorts_.size(); }

  struct Cohort {
    CellSet cells, region;
  };
  Cohort cohort(size_t number) const { return cohorts_[number]; }

  struct Location {
    CellSet cells;
    uint32_t order;
  };
  // `board` has kNoCoin for all coins outside the group.
  Location locate(const Board& board) const;

  uint32_t cohort_number(CellSet cells, int gap) const {
    const Placing& placing = placings_[placing_number(cells)];
    return placing.first_cohort + placing.region_of[gap];
  }

  // Each order's successor when the coin at `from`, one of `cells`, slides to `to`.
  const uint32_t* reorder(CellSet cells, int from, int to) const {
    const auto place = [](CellSet set, int cell) {
      return std::popcount(set & ((CellSet{1} << cell) - 1));
    };
    return reorders_[place(cells, from)][place(cells ^ CellSet{1} << from, to)];
  }
  bool keeps_order(const uint32_t* reordering) const { return reordering == reorders_[0][0]; }

  // Calls `use(from, to)` for each way that a coin of the cohort can slide into its region.
  template <class Use>
  void for_slides(Cohort cohort, const Use& use) const {
    for (CellSet left = cohort.cells; left; left &= left - 1) {
      const int from = std::countr_zero(left);
      for (CellSet open = around_[from] & cohort.region; open; open &= open - 1) {
        use(from, std::countr_zero(open));
      }
    }
  }

 private:
  struct alignas(32) Placing {
    uint32_t first_cohort;
    std::array<uint8_t, kMaxCells> region_of;
  };

  // Sets of equal size are numbered in rising order, by a table for each half of their bits.
  uint32_t placing_number(CellSet cells) const {
    return low_part_[cells & low_cells_] + high_part_[cells >> low_bits_];
  }

  void number_placings();
  void find_cohorts(Budget& budget);
  void tabulate_reorders(Budget& budget);

  Grid grid_;
  Arrangements arrangements_;
  int coins_;
  uint32_t orders_;
  int low_bits_;
  CellSet low_cells_;
  std::array<CellSet, kMaxCells> around_{};
  std::vector<uint32_t> low_part_, high_part_;
  std::vector<Placing> placings_;
  std::vector<Cohort> cohorts_;
  Pages reorder_pages_;
  std::array<std::array<uint32_t*, kMaxCells>, kMaxCells> reorders_{};  // [old place][new place]
};

}  // namespace coinsolve::change

#include "change/pdb/group_table.hpp"

#include <cmath>
#include <stdexcept>

#include "change/pdb/group_bfs.hpp"

namespace coinsolve::change {
namespace {

// Far beyond the longest solution on 26 cells.
constexpr int kLongestDescent = 10'000;

std::string key_for(const Puzzle& group) { return group.name() + " additive"; }

int chessboard_parity(const Grid& grid, CellSet cells) {
  int sum = 0;
  for (; cells; cells &= cells - 1) sum += grid.distance(0, std::countr_zero(cells));
  return sum % 2;
}

}  // namespace

double GroupTable::build_cost(const GroupIndex::Totals& totals) {
  return 3e4 + totals.regions * (2000 + 4 * totals.orders) + totals.orders * 300;
}

TablePlan GroupTable::plan(const Puzzle& group, double regions_per_combination) {
  const auto totals = GroupIndex::estimate(group.grid, group.counts, regions_per_combination);
  const double plane = totals.regions * std::ceil(totals.orders / 64) * 8;
  const bool indexable = totals.orders < UINT32_MAX && totals.regions < UINT32_MAX;
  return {key_for(group),
          indexable ? totals.bytes + Pages::footprint(plane * (group.target ? 1 : 2)) : 1e19,
          3 * Pages::footprint(plane) + 12 * totals.regions, build_cost(totals),
          [=](Budget& budget) { return std::make_shared<GroupTable>(group, budget); }};
}

GroupTable::GroupTable(const Puzzle& group, Budget& budget)
    : group_(group),
      index_(group.grid, group.counts, budget),
      region_words_((size_t{index_.orders()} + 63) / 64),
      plane_words_(index_.regions() * region_words_) {}

Pages GroupTable::compute_payload(Budget& budget) const {
  budget.begin_stage("table " + key_for(group_), index_.regions() * index_.orders());
  Pages planes(payload_bytes());
  uint64_t* twos = planes.as<uint64_t>();
  search_backward(group_, index_, twos, group_.target ? nullptr : twos + plane_words_, budget);
  return planes;
}

// The table holds no whole distance, so walk downhill to the goal and count the steps.
GroupTable::State GroupTable::state_of(const Board& board) const {
  const auto [cells, order] = index_.locate(board);
  int parity = 0;
  if (group_.target) {
    parity = chessboard_parity(group_.grid, cells ^ index_.locate(*group_.target).cells);
  }
  uint32_t region = index_.region_number(cells, board.gap);
  State here{cells, order, residue(entry(region, order), order, parity)};
  for (int steps = 0; steps < kLongestDescent; ++steps) {
    const State start = here;
    index_.for_slides(index_.region(region), [&](int from, int to) {
      if (here.distance < start.distance) return;
      State next = start;
      const uint64_t* word = move(next, from, to);
      if (change(next, word) >= 0) return;
      here = {next.cells, next.order, start.distance - 1};
      region = index_.region_number(next.cells, from);
    });
    if (here.distance == start.distance) return {cells, order, steps};
  }
  throw std::logic_error("a pattern database does not lead to its goal");
}

}  // namespace coinsolve::change

#include "change/pdb/group_table.hpp"

#include <cmath>
#include <stdexcept>

#include "change/pdb/group_bfs.hpp"

namespace coinsolve::change {
namespace {

// Far beyond the longest solution on 26 cells.
constexpr int kLongestDescent = 10'000;

}  // namespace

// For the mirror goal a region grows at every distance, not at every other.
Work GroupTable::work(const GroupIndex::Totals& totals, bool to_target) {
  Work work{.tables = 1, .group_orders = totals.orders};
  if (to_target) {
    work.target_regions = totals.regions;
    work.target_states = totals.regions * totals.orders;
  } else {
    work.mirror_regions = totals.regions;
    work.mirror_states = totals.regions * totals.orders;
  }
  return work;
}

PlanFor<GroupTable> GroupTable::plan(const GroupGoal& group, double regions_per_combination) {
  const auto totals = GroupIndex::estimate(group, regions_per_combination);
  const double plane = totals.regions * std::ceil(totals.orders / 64) * 8;
  const std::string middle =
      group.middle_pairs ? " middle " + std::to_string(*group.middle_pairs) : "";
  const bool indexable = totals.orders < UINT32_MAX && totals.regions < UINT32_MAX;
  return {group, group.name() + middle + " additive",
          indexable ? totals.bytes + Pages::footprint(plane * (group.target ? 1 : 2)) : 1e19,
          3 * Pages::footprint(plane) + 13 * totals.regions,
          work(totals, group.target.has_value())};
}

std::optional<GroupGoal> GroupTable::target_of(const std::string& key, const Grid& grid) {
  const size_t start = (grid.name() + " target ").size();
  if (key.size() < start + grid.size()) return std::nullopt;
  GroupGoal goal{{grid, {}, Board{}}};
  for (int cell = 0; cell < grid.size(); ++cell) {
    const char mark = key[start + cell];
    const bool is_coin = mark >= 'a' && mark <= 'z';
    const Kind kind = is_coin ? Kind(mark - 'a') : kNoCoin;
    goal.target->kinds[cell] = kind;
    if (mark == '_') goal.target->gap = uint8_t(cell);
    if (!is_coin) continue;
    goal.counts.resize(std::max<size_t>(goal.counts.size(), kind + 1));
    ++goal.counts[kind];
  }
  return goal.name() + " additive" == key ? std::optional(goal) : std::nullopt;
}

GroupTable::GroupTable(const GroupGoal& group, Budget& budget)
    : group_(group),
      index_(GroupIndex::of(group, budget)),
      goal_cells_(group.target ? locate(*group.target).cells : 0) {
  const auto words = uint32_t((size_t{index_->orders()} + 63) / 64);
  plane_words_ = index_->regions() * words;
  // A region's two planes lie side by side, so that a look-up often finds both in one cache line.
  stride_ = group.middle_pairs ? 2 * words : words;
  to_ones_ = group.middle_pairs ? words : plane_words_;
}

Pages GroupTable::compute_payload(Budget& budget) const {
  Pages planes(payload_bytes());
  uint64_t* twos = planes.as<uint64_t>();
  search_backward(group_, *index_, twos, group_.target ? nullptr : twos + to_ones_, stride_,
                  budget);
  return planes;
}

// The table holds no whole distance, so walk downhill to the goal and count the steps.
int GroupTable::distance(Place place, int gap) const {
  uint32_t region = index_->region_number(place.cells, gap);
  const int parity = group_.grid.parity(place.cells ^ goal_cells_);
  const int first =
      residue(word(index_->combination_number(place.cells), gap, place.order), place.order, parity);
  for (int steps = 0; steps < kLongestDescent; ++steps) {
    const bool descended = index_->find_slide(index_->region(region), [&](int from, int to) {
      Place next = place;
      const uint32_t combination = move(next, from, to);
      const uint64_t* entry = word(combination, from, next.order);
      if (change(entry, next.order, first - steps) >= 0) return false;
      place = next;
      region = index_->region_number(next.cells, from);
      return true;
    });
    if (descended) continue;
    COINSOLVE_ASSERT(steps % 4 == first);
    return steps;
  }
  throw std::logic_error("a pattern database does not lead to its goal");
}

}  // namespace coinsolve::change

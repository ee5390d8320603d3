#include "change/pdb/group_table.hpp"

#include <cmath>
#include <stdexcept>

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
    work.target_states = totals.states();
  } else {
    work.mirror_regions = totals.regions;
    work.mirror_states = totals.states();
  }
  return work;
}

PlanFor<GroupTable> GroupTable::plan(const GroupGoal& group, double regions) {
  const auto totals = GroupIndex::estimate(group, regions);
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
      goal_cells_(group.target ? index_->locate(*group.target).cells : 0),
      fast_(budget.fast()) {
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

GroupWord GroupTable::locate(const Board& board) const {
  const auto [cells, order] = index_->locate(board);
  const uint64_t* entry = word(index_->region_number(cells, board.gap), order);
  return {cells | residue(entry, order, group_.grid.parity(cells ^ goal_cells_))
                      << GroupWord::kResidue,
          index_->packs_orders() ? index_->pack(order) : order};
}

GroupWalk::GroupWalk(const GroupTable& table, const Board& board)
    : table_(table), origin_(table.locate(board)) {
  arrive(origin_, board.gap);
}

COINSOLVE_HOT void GroupWalk::arrive(GroupWord word, int gap) {
  const GroupIndex& index = table_.index();
  here_ = word;
  blanks_ = index.region(index.region_number(word.cells(), gap)).blanks;
  coins_ = word.cells() & index.grid().grown(blanks_);
  holes_ = 0;
}

// False if no slide is left, which is so only at the goal.
COINSOLVE_HOT bool GroupWalk::try_slide() {
  if (coins_ == 0) return false;
  const int from = std::countr_zero(coins_);
  if (holes_ == 0) holes_ = blanks_ & table_.index().grid().grown(CellSet{1} << from);
  probe_.start(table_, here_, from, std::countr_zero(holes_));
  holes_ &= holes_ - 1;
  if (holes_ == 0) coins_ &= coins_ - 1;
  return true;
}

void GroupWalk::finish_all(std::span<GroupWalk> walks) {
  std::vector<GroupWalk*> under_way;
  under_way.reserve(walks.size());
  for (GroupWalk& walk : walks) under_way.push_back(&walk);
  dispatch(!walks.empty() && walks[0].table_.allows_fast_instructions(), [&] {
    while (!under_way.empty()) {
      std::erase_if(under_way, [](GroupWalk* walk) { return !walk->try_slide(); });
      for (GroupWalk* walk : under_way) walk->probe_.aim(walk->table_);
      for (GroupWalk* walk : under_way) {
        if (walk->probe_.finish(walk->table_) >= 0) continue;
        walk->arrive(walk->probe_.word(), walk->probe_.gap());
        if (++walk->steps_ > kLongestDescent) throw std::logic_error("a table leads to no goal");
      }
    }
  });
}

}  // namespace coinsolve::change

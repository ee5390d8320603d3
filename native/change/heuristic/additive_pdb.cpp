#include "change/heuristic/additive_pdb.hpp"

namespace coinsolve::change {

Board Group::seen_in(const Board& board, const Grid& grid) const {
  Kinds renamed;
  renamed.fill(kNoCoin);
  for (size_t i = 0; i < kinds.size(); ++i) renamed[kinds[i]] = Kind(i);
  Board own{{}, cells[board.gap]};
  for (int cell = 0; cell < grid.size(); ++cell)
    own.kinds[cells[cell]] = renamed[board.kinds[cell]];
  return own;
}

AdditivePdb::AdditivePdb(const Grid& grid, std::vector<std::vector<Group>> partitions)
    : grid_(grid),
      partitions_(std::move(partitions)),
      passes_(partitions_.size()),
      members_(2 * passes_ * grid.size()) {
  for (size_t p = 0; p < passes_; ++p) {
    for (const Group& group : partitions_[p]) {
      const Member member{group.table, group.cells, uint8_t(p), uint8_t(groups_++)};
      for (const Kind kind : group.kinds) {
        members_[2 * kind * passes_ + p] = member;
        members_[(2 * kind + 1) * passes_ + p] = member;
      }
    }
  }
  COINSOLVE_ASSERT(passes_ <= kMostPartitions && groups_ <= kMostGroups);
}

int AdditivePdb::load(const Board& board, State& state) const {
  load({&board, 1}, {&state, 1});
  return estimate(state);
}

void AdditivePdb::load(std::span<const Board> boards, std::span<State> states) const {
  std::vector<GroupWalk> walks;
  walks.reserve(boards.size() * groups_);
  for (const Board& board : boards) {
    for (const auto& partition : partitions_) {
      for (const Group& group : partition)
        walks.emplace_back(*group.table, group.seen_in(board, grid_));
    }
  }
  GroupWalk::finish_all(walks);

  auto walk = walks.begin();
  for (State& state : states) {
    state = {};
    auto word = state.groups.begin();
    for (size_t p = 0; p < passes_; ++p) {
      for (size_t g = 0; g < partitions_[p].size(); ++g, ++walk) {
        *word++ = walk->origin();
        state.sums[p] = int16_t(state.sums[p] + walk->steps());
      }
      if (state.sums[p] > estimate(state)) state.tightest = uint16_t(p);
    }
  }
}

}  // namespace coinsolve::change

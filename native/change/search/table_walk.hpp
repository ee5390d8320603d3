// Reads solutions straight out of a full mirror table.
#pragma once

#include <stdexcept>

#include "change/pdb/mirror_table.hpp"
#include "change/search/searcher.hpp"

namespace coinsolve::change {

class TableWalk final : public Searcher {
 public:
  TableWalk(const Grid& grid, const MirrorTable& table) : grid_(grid), table_(table) {}

  std::unique_ptr<Searcher> clone() const override { return std::make_unique<TableWalk>(*this); }
  bool is_exact() const override { return true; }

  int load(const Board& board) override {
    board_ = board;
    return table_.distance(board);
  }

  // Taking the first letter that leads one step nearer gives the alphabetically first solution.
  Result search(int length, int, SearchControl& control, std::string& moves) override {
    moves.clear();
    for (int left = length, last_gap = -1; left > 0; --left) {
      const int cell = step_nearer(left - 1, last_gap);
      last_gap = board_.gap;
      board_.slide(cell);
      moves += letter(cell);
    }
    control.count(length);
    return Result::kFound;
  }

 private:
  int step_nearer(int distance, int last_gap) const {
    for (const int cell : grid_.neighbours(board_.gap)) {
      if (cell == last_gap) continue;
      Board next = board_;
      next.slide(cell);
      if (table_.distance(next) == distance) return cell;
    }
    throw std::logic_error("a distance table does not lead to the goal");
  }

  Grid grid_;
  const MirrorTable& table_;
  Board board_{};
};

}  // namespace coinsolve::change

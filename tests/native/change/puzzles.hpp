// Small puzzles, and their distances by a plain search that shares no code with the engine's.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "change/coin_set.hpp"
#include "change/planner/additive_plan.hpp"
#include "change/planner/selector.hpp"

namespace coinsolve::change {

// `goal` has a character a cell, with _ for the gap. For the mirror goal it gives just the coins.
inline Puzzle puzzle_of(int rows, const std::string& goal, bool is_target) {
  std::vector<int32_t> cells;
  for (const char cell : goal) cells.push_back(cell == '_' ? 0 : cell);
  const Grid grid(rows, int(goal.size()) / rows);
  return CoinSet(grid, cells.data(), is_target).puzzle(grid, is_target ? cells.data() : nullptr);
}

// The weakest tier of a method: no tables for kIda, and the full one for kTable.
inline LoadedTier first_tier(const Puzzle& puzzle, Method method, Budget& budget) {
  const HeuristicSelector selector(puzzle, method, budget);
  return selector.load(*selector.tiers()[0], budget);
}

inline LoadedTier additive_tier(const Puzzle& puzzle, const std::vector<Partition>& partitions,
                                Budget& budget) {
  Partitioner partitioner(puzzle);
  const Tier tier = AdditivePlanner(puzzle, partitioner).plan(partitions);
  const Tables tables = fetch(tier.plans, false, budget);
  return {tables, tier.make_heuristic(tables), false};
}

// Cells that the puzzle's coins leave over hold blanks, which like the gap are kNoCoin.
inline std::vector<Board> every_board(const Puzzle& puzzle) {
  Board board{};
  auto blanks = board.kinds.begin();
  for (size_t kind = 0; kind < puzzle.counts.size(); ++kind) {
    blanks = std::fill_n(blanks, puzzle.counts[kind], Kind(kind));
  }
  const auto end = board.kinds.begin() + puzzle.grid.size();
  std::fill(blanks, end, kNoCoin);
  std::vector<Board> boards;
  do {
    for (board.gap = 0; board.gap < puzzle.grid.size(); ++board.gap) {
      if (board.kinds[board.gap] == kNoCoin) boards.push_back(board);
    }
  } while (std::next_permutation(board.kinds.begin(), end));
  return boards;
}

// The plain table builder: breadth first from the goals, where blanks move for free.
class TrueDistances {
 public:
  explicit TrueDistances(const Puzzle& puzzle) : grid_(puzzle.grid) {
    for (const Board& board : every_board(puzzle)) {
      const bool gap_fits = puzzle.target || grid_.row(board.gap) == grid_.rows() / 2;
      if (gap_fits && puzzle.is_goal(board)) add(board, 0);
    }
    for (size_t i = 0; i < boards.size(); ++i) {
      for (const int cell : grid_.neighbours(boards[i].gap)) {
        add(after(boards[i], cell), of(boards[i]) + 1);
      }
    }
  }

  static Board after(Board board, int cell) {
    board.slide(cell);
    return board;
  }

  bool can_solve(const Board& board) const { return distances_.contains({board.kinds, board.gap}); }
  int of(const Board& board) const { return distances_.at({board.kinds, board.gap}); }

  Moves first_solution(Board board) const {
    Moves moves;
    for (int left = of(board); left > 0; --left) {
      const auto cells = grid_.neighbours(board.gap);
      const auto is_nearer = [&](int cell) { return of(after(board, cell)) < left; };
      const int cell = *std::find_if(cells.begin(), cells.end(), is_nearer);
      moves += grid_.direction(board.gap, cell);
      board.slide(cell);
    }
    return moves;
  }

  std::vector<Board> boards;  // all that can be solved, the nearest first

 private:
  void add(const Board& board, int distance) {
    if (!distances_.try_emplace({board.kinds, board.gap}, distance).second) return;
    boards.push_back(board);
    for (const int cell : grid_.neighbours(board.gap)) {
      if (board.kinds[cell] == kNoCoin) add(after(board, cell), distance);
    }
  }

  Grid grid_;
  std::map<std::pair<Kinds, uint8_t>, int> distances_;
};

}  // namespace coinsolve::change

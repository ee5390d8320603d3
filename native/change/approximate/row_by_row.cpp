#include <algorithm>
#include <stdexcept>
#include <vector>

#include "change/approximate/approximate.hpp"

namespace coinsolve::change {
namespace {

// The cell that each coin must reach, in place of its kind. Both boards have the gap last.
Board label_with_homes(const Grid& grid, const Board& board, const Board& goal) {
  Board labelled = board;
  LargeCellSet taken = 0;
  int inversions = 0;
  std::pair<int, int> like_coins;
  for (int cell = 0; cell < grid.size() - 1; ++cell) {
    int home = 0;
    while (goal.kinds[home] != board.kinds[cell] || (taken >> home & 1)) ++home;
    taken |= LargeCellSet{1} << home;
    labelled.kinds[cell] = Kind(home);
    for (int earlier = 0; earlier < cell; ++earlier) {
      inversions += labelled.kinds[earlier] > home;
      if (board.kinds[earlier] == board.kinds[cell]) like_coins = {earlier, cell};
    }
  }
  // Only even permutations can be reached. A solvable board with an odd one has two like coins.
  if (inversions % 2)
    std::swap(labelled.kinds[like_coins.first], labelled.kinds[like_coins.second]);
  return labelled;
}

class RowByRow {
 public:
  RowByRow(const Grid& grid, const Board& board) : grid_(grid), board_(board), gaps_{board.gap} {}

  // Every cell that the gap visits, from its first.
  std::vector<int> reach(const Board& goal) {
    const int corner = grid_.size() - 1;
    RowByRow backward(grid_, goal);
    backward.walk_to(corner);
    walk_to(corner);
    if (grid_.rows() > 1 && grid_.cols() > 1) {
      board_ = label_with_homes(grid_, board_, backward.board_);
      place_all();
      walk_to(corner);
    }
    std::for_each(backward.gaps_.rbegin() + 1, backward.gaps_.rend(),
                  [&](int cell) { slide(cell); });
    return gaps_;
  }

 private:
  // A line's last coin cannot enter without moving its neighbour, so the two go together.
  void place_all() {
    const int cols = grid_.cols(), last_rows = (grid_.rows() - 2) * cols;
    for (int row = 0; row < last_rows; row += cols) {
      for (int cell = row; cell < row + cols - 2; ++cell) place(cell, cell);
      place(row + cols - 2, row + cols - 1);
    }
    for (int cell = last_rows; cell < last_rows + cols - 2; ++cell) place(cell, cell + cols);
    place(last_rows + cols - 2, last_rows + cols - 1);
  }

  // Brings two coins home, or one, by breadth-first search over where they and the gap lie.
  void place(int first, int second) {
    struct Step {
      int gap, first, second, previous;
    };
    const auto cell_of = [&](int home) {
      return int(std::find(board_.kinds.begin(), board_.kinds.end(), home) - board_.kinds.begin());
    };
    std::vector<Step> queue{{board_.gap, cell_of(first), cell_of(second), 0}};
    std::vector<LargeCellSet> seen_gaps(grid_.size() * grid_.size());
    size_t at = 0;
    while (queue[at].first != first || queue[at].second != second) {
      const Step step = queue[at];
      for (const int cell : grid_.neighbours(step.gap)) {
        const auto after = [&](int coin) { return coin == cell ? step.gap : coin; };
        const Step next{cell, after(step.first), after(step.second), int(at)};
        LargeCellSet& seen = seen_gaps[next.first * grid_.size() + next.second];
        if (((seen | placed_) >> cell & 1) == 0) queue.push_back(next);
        seen |= LargeCellSet{1} << cell;
      }
      if (++at == queue.size()) throw std::logic_error("a coin cannot be brought home");
    }
    std::vector<int> way;
    for (; at > 0; at = queue[at].previous) way.push_back(queue[at].gap);
    std::for_each(way.rbegin(), way.rend(), [&](int cell) { slide(cell); });
    placed_ |= LargeCellSet{1} << first | LargeCellSet{1} << second;
  }

  void walk_to(int corner) {
    while (grid_.col(board_.gap) < grid_.col(corner)) slide(board_.gap + 1);
    while (board_.gap < corner) slide(board_.gap + grid_.cols());
  }

  // A move that undoes the last one takes it off the record.
  void slide(int cell) {
    board_.slide(cell);
    if (gaps_.size() > 1 && gaps_[gaps_.size() - 2] == cell) {
      gaps_.pop_back();
    } else {
      gaps_.push_back(cell);
    }
  }

  const Grid& grid_;
  Board board_;
  std::vector<int> gaps_;
  LargeCellSet placed_ = 0;
};

Board some_goal(const Puzzle& puzzle, Board board) {
  if (puzzle.target) return *puzzle.target;
  if (puzzle.grid.cols() == 1) {  // the coins keep their order
    move_gap(puzzle.grid, board, puzzle.grid.half());
    return board;
  }
  Random random(0);
  return random_mirrored(puzzle.grid, board, random);
}

}  // namespace

Moves solve_row_by_row(const Puzzle& puzzle, const Board& board) {
  if (puzzle.is_goal(board)) return {};
  const auto gaps = RowByRow(puzzle.grid, board).reach(some_goal(puzzle, board));
  Moves moves;
  for (Board now = board; !puzzle.is_goal(now);) {
    const int cell = gaps.at(moves.size() + 1);
    moves += puzzle.grid.direction(now.gap, cell);
    now.slide(cell);
  }
  return moves;
}

}  // namespace coinsolve::change

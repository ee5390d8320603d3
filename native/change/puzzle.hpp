// What boards must have in common to share tables: the shape, the counts and the goal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "change/board.hpp"
#include "support/random.hpp"

namespace coinsolve::change {

using Counts = std::vector<int>;  // coins of each kind

// Whether a puzzle may be solved by a search, by its full table, or by either.
enum class Method { kAuto, kIda, kTable };

// Why a board cannot be solved.
enum class Obstacle { kNone, kOddCounts, kFixedOrder, kCyclicOrder, kParity };

// A mirrored board has the gap, and one coin of each odd count, in its middle row.
bool has_too_many_odd_counts(const Grid& grid, const Counts& counts);

struct Puzzle {
  Grid grid;
  Counts counts;
  std::optional<Board> target;  // nothing: the mirror goal

  bool is_goal(const Board& board) const {
    return target ? board == *target : grid.is_mirrored(board.kinds);
  }

  // Each move takes the gap to the other colour of a chessboard, so all ways to one target have
  // the same parity. A mirrored board may have its gap on either colour, if the row is long enough.
  int length_step() const { return target ? 2 : 1; }
  bool allows_length(const Board& board, int length) const {
    return !target || grid.distance(board.gap, target->gap) % 2 == length % 2;
  }

  // Whether the moves stay on the board and end on a goal.
  bool is_solved_by(Board board, const Moves& moves) const;

  Obstacle obstacle(const Board& board) const;
  std::string name() const;
};

// A character for each cell. Stored tables and checkpoints are named by it.
std::string draw(const Grid& grid, const Board& board);

// A mirrored arrangement of the board's coins, which must have one. Seeded deals depend on it.
Board random_mirrored(const Grid& grid, const Board& board, Random& random);

// Slides the gap along its row, and then along its column.
void move_gap(const Grid& grid, Board& board, int cell);

}  // namespace coinsolve::change

#include "change/puzzle.hpp"

#include <algorithm>
#include <utility>

namespace coinsolve::change {
namespace {

std::vector<Kind> coins_in_order(const Board& board, int size) {
  std::vector<Kind> coins(board.kinds.begin(), board.kinds.begin() + size);
  std::erase(coins, kNoCoin);
  return coins;
}

std::vector<Kind> coins_clockwise(Board board) {
  std::swap(board.kinds[2], board.kinds[3]);
  return coins_in_order(board, 4);
}

// A move swaps two cells and takes the gap one step, so this sum never changes its parity.
int parity(const Grid& grid, const Board& board) {
  int sum = grid.distance(0, board.gap);
  for (int a = 0; a < grid.size(); ++a) {
    for (int b = 0; b < a; ++b) sum += board.kinds[b] > board.kinds[a];
  }
  return sum % 2;
}

Obstacle mirror_obstacle(const Puzzle& puzzle, const Board& board) {
  const Grid& grid = puzzle.grid;
  if (has_too_many_odd_counts(grid, puzzle.counts)) return Obstacle::kOddCounts;
  if (grid.cols() == 1) {
    const auto coins = coins_in_order(board, grid.size());
    if (!std::equal(coins.begin(), coins.end(), coins.rbegin())) return Obstacle::kFixedOrder;
  }
  return Obstacle::kNone;
}

Obstacle target_obstacle(const Puzzle& puzzle, const Board& board) {
  const Grid& grid = puzzle.grid;
  const Board& target = *puzzle.target;
  if (grid.rows() == 1 || grid.cols() == 1) {
    const bool same = coins_in_order(board, grid.size()) == coins_in_order(target, grid.size());
    return same ? Obstacle::kNone : Obstacle::kFixedOrder;
  }
  if (grid.size() == 4) {
    auto ring = coins_clockwise(board);
    for (int turn = 0; turn < 3; ++turn) {
      if (ring == coins_clockwise(target)) return Obstacle::kNone;
      std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    }
    return Obstacle::kCyclicOrder;
  }
  // On any larger rectangle every arrangement of the right parity can be reached (Johnson and
  // Story, 1879), and swapping two like coins changes the parity for free.
  const bool all_different = int(puzzle.counts.size()) == grid.size() - 1;
  if (all_different && parity(grid, board) != parity(grid, target)) return Obstacle::kParity;
  return Obstacle::kNone;
}

std::string describe_counts(const Counts& counts) {
  std::string text;
  for (const int count : counts) {
    if (!text.empty()) text += '+';
    text += std::to_string(count);
  }
  return text;
}

}  // namespace

bool has_too_many_odd_counts(const Grid& grid, const Counts& counts) {
  int odd_counts = 0;
  for (const int count : counts) odd_counts += count % 2;
  return odd_counts >= grid.cols();
}

bool Puzzle::is_solved_by(Board board, const Moves& moves) const {
  for (const int direction : moves) {
    if (!grid.has_exit(board.gap, direction)) return false;
    board.slide(board.gap + grid.offset(direction));
  }
  return is_goal(board);
}

Obstacle Puzzle::obstacle(const Board& board) const {
  return target ? target_obstacle(*this, board) : mirror_obstacle(*this, board);
}

std::string Puzzle::name() const {
  if (!target) return grid.name() + " mirror " + describe_counts(counts);
  return grid.name() + " target " + draw(grid, *target);
}

std::string draw(const Grid& grid, const Board& board) {
  constexpr char kNames[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+";
  std::string text;
  for (int cell = 0; cell < grid.size(); ++cell) {
    const Kind kind = board.kinds[cell];
    text += cell == board.gap ? '_' : kind == kNoCoin ? '.' : kNames[kind];
  }
  return text;
}

Board random_mirrored(const Grid& grid, const Board& board, Random& random) {
  std::array<int, kKindSlots> counts{};
  for (int cell = 0; cell < grid.size(); ++cell) ++counts[board.kinds[cell]];
  std::vector<Kind> pairs, middle;
  for (int cell = 0; cell < grid.size(); ++cell) {
    const Kind kind = board.kinds[cell];
    const int count = std::exchange(counts[kind], 0);
    pairs.insert(pairs.end(), count / 2, kind);
    middle.insert(middle.end(), count % 2, kind);
  }
  COINSOLVE_ASSERT(int(middle.size()) <= grid.cols());
  random.shuffle(pairs.data(), pairs.size());
  for (size_t spare = grid.half(); spare < pairs.size(); ++spare) {
    middle.insert(middle.end(), 2, pairs[spare]);
  }
  random.shuffle(middle.data(), middle.size());

  Board mirrored{};
  for (int cell = 0; cell < grid.half(); ++cell) {
    mirrored.kinds[cell] = pairs[cell];
    mirrored.kinds[grid.mirror(cell)] = pairs[cell];
  }
  std::copy(middle.begin(), middle.end(), mirrored.kinds.begin() + grid.half());
  mirrored.gap =
      uint8_t(grid.half() + (std::find(middle.begin(), middle.end(), kNoCoin) - middle.begin()));
  return mirrored;
}

void move_gap(const Grid& grid, Board& board, int cell) {
  while (grid.col(board.gap) != grid.col(cell)) {
    board.slide(board.gap + (grid.col(board.gap) < grid.col(cell) ? 1 : -1));
  }
  while (board.gap != cell) board.slide(board.gap + (board.gap < cell ? 1 : -1) * grid.cols());
}

}  // namespace coinsolve::change

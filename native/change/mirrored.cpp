#include "change/mirrored.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/assert.hpp"

namespace coinsolve::change {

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

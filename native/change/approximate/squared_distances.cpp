#include "change/approximate/squared_distances.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>

#include "change/board.hpp"

namespace coinsolve::change {
namespace {

// More like coins than this are slow to match, and never far from a place that suits them.
constexpr int kMostMatched = 8;
constexpr int kSumBits = 18;
constexpr int kSlotBits = std::countr_zero(SquaredDistances::kMostBytes / sizeof(uint64_t));

LargeCellSet without_first(LargeCellSet cells) { return cells & (cells - 1); }

}  // namespace

SquaredDistances::SquaredDistances(const Puzzle& puzzle)
    : puzzle_(puzzle),
      homes_(puzzle.counts.size()),
      alone_(puzzle.counts.size()),
      known_(size_t{1} << kSlotBits) {
  for (int cell = 0; puzzle.target && cell < puzzle.grid.size(); ++cell) {
    if (cell != puzzle.target->gap) homes_[puzzle.target->kinds[cell]].push_back(cell);
  }
  for (size_t kind = 0; kind < puzzle.counts.size(); ++kind) {
    for (int cell = 0; cell < puzzle.grid.size(); ++cell) {
      alone_[kind][cell] = of_kind(Kind(kind), LargeCellSet{1} << cell);
    }
  }
}

int SquaredDistances::of(const Board& board) const {
  int sum = 0;
  for (Kind kind = 0; kind < puzzle_.counts.size(); ++kind) {
    if (puzzle_.counts[kind] <= kMostMatched) sum += of_kind(kind, cells_of(board, kind));
  }
  return sum;
}

LargeCellSet SquaredDistances::cells_of(const Board& board, Kind kind) const {
  return cells_holding(board.kinds, kind) & ~LargeCellSet{0} >> (kMaxCells - puzzle_.grid.size());
}

int SquaredDistances::change_of_many(const Board& board, int from) const {
  const Slide slide{board.kinds[from], from, board.gap};
  if (puzzle_.counts[slide.kind] > kMostMatched) return 0;
  const auto kind = Kind(slide.kind);
  const LargeCellSet cells = cells_of(board, kind);
  return of_kind(kind, cells ^ slide.cells()) - of_kind(kind, cells);
}

// Heuristics for the mirror goal see little of the plain distance, so there it counts as well.
int SquaredDistances::cost(int rows_apart, int cols_apart) const {
  const int plain = puzzle_.target ? 0 : std::abs(rows_apart) + std::abs(cols_apart);
  return 3 * (rows_apart * rows_apart + cols_apart * cols_apart) + kPerMove * plain;
}

int SquaredDistances::of_kind(Kind kind, LargeCellSet cells) const {
  if (cells == 0) return 0;
  // Two sets with one hash would only mislead the beam.
  uint64_t key = (cells ^ cells >> 29) * 0x9E3779B97F4A7C15 + (puzzle_.target ? kind : 0);
  key = (key ^ key >> 32) * 0xBF58476D1CE4E5B9 >> kSumBits;
  auto& slot = known_[key >> (64 - kSumBits - kSlotBits)];
  if (const uint64_t entry = slot.load(std::memory_order_relaxed); entry >> kSumBits == key) {
    return int(entry % (1 << kSumBits));
  }
  const int squares = puzzle_.target ? match_with_homes(kind, cells) : match_in_pairs(cells);
  slot.store(key << kSumBits | uint32_t(squares), std::memory_order_relaxed);
  return squares;
}

// n coins take the kind's first n homes.
int SquaredDistances::match_with_homes(Kind kind, LargeCellSet cells) const {
  const Grid& grid = puzzle_.grid;
  const int home = homes_[kind][std::popcount(cells) - 1];
  int least = INT_MAX;
  for (LargeCellSet left = cells; left; left = without_first(left)) {
    const int coin = std::countr_zero(left);
    const int own = cost(grid.row(coin) - grid.row(home), grid.col(coin) - grid.col(home));
    least = std::min(least, own + of_kind(kind, cells ^ LargeCellSet{1} << coin));
  }
  return least;
}

// Of an odd number of coins, one goes to the middle row.
int SquaredDistances::match_in_pairs(LargeCellSet cells) const {
  const Grid& grid = puzzle_.grid;
  const int coin = std::countr_zero(cells), image = grid.mirror(coin);
  const LargeCellSet others = without_first(cells);
  int least = INT_MAX;
  if (std::popcount(cells) % 2)
    least = cost(grid.row(coin) - grid.rows() / 2, 0) + of_kind(0, others);
  for (LargeCellSet left = others; left; left = without_first(left)) {
    const int partner = std::countr_zero(left);
    const int own = cost(grid.row(partner) - grid.row(image), grid.col(partner) - grid.col(image));
    least = std::min(least, own + of_kind(0, others ^ LargeCellSet{1} << partner));
  }
  return least;
}

}  // namespace coinsolve::change

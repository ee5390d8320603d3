// The shape of a board, and what lies on it. Cells are numbered row by row.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "support/assert.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace coinsolve::change {

// Only small boards have tables, and a letter for each cell.
constexpr int kMaxCells = 64, kMaxSmallCells = 26;

using CellSet = uint32_t;       // one bit a cell, of a small board
using LargeCellSet = uint64_t;  // of any board
using Kind = uint8_t;           // a denomination, numbered from 0
using KindSet = uint64_t;       // one bit a kind
constexpr Kind kNoCoin = 63;
constexpr int kKindSlots = kNoCoin + 1;

static_assert(kMaxSmallCells < 8 * sizeof(CellSet), "`all` shifts a bit past the last cell");
static_assert(kMaxCells - 1 <= kNoCoin, "every coin may be a kind of its own");

using Kinds = std::array<Kind, kMaxCells>;

struct Board {
  Kinds kinds;  // kNoCoin at the gap, 0 past the last cell
  uint8_t gap;

  void slide(int cell) {
    COINSOLVE_ASSERT(cell != gap && kinds[gap] == kNoCoin);
    kinds[gap] = kinds[cell];
    kinds[cell] = kNoCoin;
    gap = uint8_t(cell);
  }
  bool operator==(const Board&) const = default;
};

template <size_t kCells>
Board board_of(const std::array<Kind, kCells>& kinds, int gap) {
  Board board{{}, uint8_t(gap)};
  std::copy(kinds.begin(), kinds.end(), board.kinds.begin());
  return board;
}

// A coin of `kind` slides from one cell into the gap at the other.
struct Slide {
  int kind, from, to;

  LargeCellSet cells() const { return LargeCellSet{1} << from | LargeCellSet{1} << to; }
};

// The way that the gap goes. From any cell, this is the alphabetical order of the moves.
enum Direction { kUp, kLeft, kRight, kDown };
constexpr int kDirections = 4;

// One Direction a character. Unlike a vector, a string holds a short solution without allocating.
using Moves = std::string;

class Grid {
 public:
  // In rising order, which is the alphabetical order of the moves.
  struct Neighbours {
    std::array<uint8_t, 4> cells{};
    uint8_t count = 0;

    const uint8_t* begin() const { return cells.data(); }
    const uint8_t* end() const { return cells.data() + count; }
  };

  Grid(int rows, int cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int size() const { return rows_ * cols_; }
  bool is_small() const { return size() <= kMaxSmallCells; }
  // Throws an InputError that names `what`, unless it is.
  void require_small(const std::string& what) const;
  int row(int cell) const { return row_[cell]; }
  int col(int cell) const { return cell - row_[cell] * cols_; }
  int distance(int a, int b) const;
  const Neighbours& neighbours(int cell) const { return neighbours_[cell]; }
  // For each cell, a bit for each Direction that stays on the board.
  const std::array<uint8_t, kMaxCells>& exits() const { return exits_; }
  bool has_exit(int cell, int direction) const { return exits_[cell] >> direction & 1; }
  // What a step adds to a cell's number, if it stays on the board.
  int offset(int direction) const { return std::array{-cols_, -1, 1, cols_}[direction]; }
  Direction direction(int gap, int neighbour) const {
    if (row(neighbour) != row(gap)) return neighbour < gap ? kUp : kDown;
    return neighbour < gap ? kLeft : kRight;
  }
  void play(Board& board, const Moves& moves) const {
    for (const int direction : moves) board.slide(board.gap + offset(direction));
  }
  std::string name() const { return std::to_string(rows_) + "x" + std::to_string(cols_); }

  // The cells above the middle row, and each cell's image across that row.
  int half() const { return rows_ / 2 * cols_; }
  int mirror(int cell) const { return mirror_[cell]; }
  bool is_mirrored(const Kinds& kinds) const;

  // These four are for small boards.
  CellSet all() const { return (CellSet{1} << size()) - 1; }
  // Whether an odd number of these cells are black, on a chessboard whose first cell is white.
  int parity(CellSet cells) const { return std::popcount(cells & black_) % 2; }
  // These cells and their neighbours, with some rubbish past the last cell.
  CellSet grown(CellSet cells) const {
    const CellSet sideways = (cells << 1 & ~first_col_) | (cells & ~first_col_) >> 1;
    return cells | sideways | cells << cols_ | cells >> cols_;
  }
  // The cells of `open` that the gap can reach from `start` without leaving `open`.
  CellSet region(CellSet start, CellSet open) const;

 private:
  int rows_, cols_;
  CellSet first_col_ = 0, black_ = 0;
  std::array<uint8_t, kMaxCells> row_{}, mirror_{}, exits_{};
  std::array<Neighbours, kMaxCells> neighbours_{};
};

using CellMap = std::array<uint8_t, kMaxSmallCells>;  // each cell's image

// The turns and reflections of a grid. Each keeps neighbours neighbours, and so all distances.
// The identity comes first. A square has eight, and any other rectangle four.
std::vector<CellMap> symmetries(const Grid& grid);

// Compares all cells at once. For kind 0, this includes the cells past the board's last.
template <size_t kCells>
inline LargeCellSet cells_holding(const std::array<Kind, kCells>& kinds, int kind) {
  LargeCellSet cells = 0;
#if defined(__SSE2__)
  for (size_t next = 0; next < kCells; next += 16) {
    const size_t first = std::min(next, kCells - 16);
    const __m128i some = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&kinds[first]));
    const int matches = _mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_set1_epi8(char(kind))));
    cells |= LargeCellSet(matches) << first;
  }
#else
  for (size_t cell = 0; cell < kCells; ++cell) cells |= LargeCellSet{kinds[cell] == kind} << cell;
#endif
  return cells;
}

inline LargeCellSet cells_that_differ(const Kinds& ours, const Kinds& theirs) {
  Kinds difference;
  for (int cell = 0; cell < kMaxCells; ++cell) difference[cell] = ours[cell] ^ theirs[cell];
  return ~cells_holding(difference, 0);
}

}  // namespace coinsolve::change

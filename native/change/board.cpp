#include "change/board.hpp"

#include <cstdlib>

#include "support/errors.hpp"

namespace coinsolve::change {

Grid::Grid(int rows, int cols) : rows_(rows), cols_(cols) {
  if (rows < 1 || cols < 1 || int64_t{rows} * cols > kMaxCells) {
    throw InputError("a board has 1 to 64 cells");
  }
  for (int r = 0, cell = 0; r < rows; ++r) {
    first_col_ |= CellSet(LargeCellSet{1} << cell);
    for (int c = 0; c < cols; ++c, ++cell) {
      black_ |= CellSet(LargeCellSet((r + c) % 2) << cell);
      row_[cell] = uint8_t(r);
      mirror_[cell] = uint8_t((rows - 1 - r) * cols + c);
      const std::array is_open{r > 0, c > 0, c + 1 < cols, r + 1 < rows};
      Neighbours& around = neighbours_[cell];
      for (int way = 0; way < kDirections; ++way) {
        exits_[cell] |= uint8_t(is_open[way] << way);
        if (is_open[way]) around.cells[around.count++] = uint8_t(cell + offset(way));
      }
    }
  }
}

void Grid::require_small(const std::string& what) const {
  if (is_small()) return;
  throw InputError(what + " takes boards of at most 26 cells, not " + std::to_string(size()));
}

int Grid::distance(int a, int b) const {
  return std::abs(row(a) - row(b)) + std::abs(col(a) - col(b));
}

bool Grid::is_mirrored(const Kinds& kinds) const {
  for (int cell = 0; cell < half(); ++cell) {
    if (kinds[cell] != kinds[mirror(cell)]) return false;
  }
  return true;
}

CellSet Grid::region(CellSet start, CellSet open) const {
  for (CellSet reached = start;;) {
    const CellSet more = grown(reached) & open;
    if (more == reached) return reached;
    reached = more;
  }
}

std::vector<CellMap> symmetries(const Grid& grid) {
  constexpr int kFlipCols = 1, kFlipRows = 2, kTranspose = 4;
  std::vector<CellMap> maps(grid.rows() == grid.cols() ? 8 : 4);
  for (size_t way = 0; way < maps.size(); ++way) {
    for (int cell = 0; cell < grid.size(); ++cell) {
      int row = way & kFlipRows ? grid.rows() - 1 - grid.row(cell) : grid.row(cell);
      int col = way & kFlipCols ? grid.cols() - 1 - grid.col(cell) : grid.col(cell);
      if (way & kTranspose) std::swap(row, col);
      maps[way][cell] = uint8_t(row * grid.cols() + col);
    }
  }
  return maps;
}

}  // namespace coinsolve::change

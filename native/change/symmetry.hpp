// The turns and reflections of a grid. Each keeps neighbours neighbours, and so all distances.
#pragma once

#include <utility>
#include <vector>

#include "change/board.hpp"

namespace coinsolve::change {

using CellMap = std::array<uint8_t, kMaxSmallCells>;  // each cell's image

// The identity comes first. A square has eight, and any other rectangle four.
inline std::vector<CellMap> symmetries(const Grid& grid) {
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

#include "change/heuristic/additive_pdb.hpp"

#include <numeric>

namespace coinsolve::change {

Symmetry Symmetry::identity() {
  Symmetry same;
  std::iota(same.cell.begin(), same.cell.end(), uint8_t{0});
  std::iota(same.kind.begin(), same.kind.end(), Kind{0});
  return same;
}

std::optional<Symmetry> Symmetry::find(const Puzzle& puzzle) {
  constexpr int kTranspose = 4, kFlipRows = 2, kFlipCols = 1;
  const Grid& grid = puzzle.grid;
  const Board& target = *puzzle.target;
  for (const int way : {kTranspose, kTranspose | kFlipRows | kFlipCols, kFlipRows, kFlipCols,
                        kFlipRows | kFlipCols}) {
    if (way & kTranspose && grid.rows() != grid.cols()) continue;
    Symmetry symmetry = identity();
    for (int cell = 0; cell < grid.size(); ++cell) {
      int row = way & kFlipRows ? grid.rows() - 1 - grid.row(cell) : grid.row(cell);
      int col = way & kFlipCols ? grid.cols() - 1 - grid.col(cell) : grid.col(cell);
      if (way & kTranspose) std::swap(row, col);
      symmetry.cell[cell] = uint8_t(row * grid.cols() + col);
      if (cell != target.gap) symmetry.kind[target.kinds[cell]] = target.kinds[symmetry.cell[cell]];
    }
    // Each way is its own inverse, so a renaming that fits every cell is one-to-one.
    bool fits = symmetry.cell[target.gap] == target.gap && symmetry.cell != identity().cell;
    for (int cell = 0; fits && cell < grid.size(); ++cell) {
      fits = cell == target.gap ||
             symmetry.kind[target.kinds[cell]] == target.kinds[symmetry.cell[cell]];
    }
    if (fits) return symmetry;
  }
  return std::nullopt;
}

}  // namespace coinsolve::change

// Makes boards that meet the mirror goal.
#pragma once

#include "change/board.hpp"
#include "support/random.hpp"

namespace coinsolve::change {

// A mirrored arrangement of the board's coins, which must have one. Seeded deals depend on it.
Board random_mirrored(const Grid& grid, const Board& board, Random& random);

// Slides the gap along its row, and then along its column.
void move_gap(const Grid& grid, Board& board, int cell);

}  // namespace coinsolve::change

// Writes moves as text. The search itself knows only directions.
#pragma once

#include "change/board_array.hpp"

namespace coinsolve::change {

// The letter of the cell that the coin leaves, the way that the coin goes, or the way of the gap.
enum class Notation { kCell, kCoin, kGap };

// Writes a character for each move. A board that has no letters gets the way of the coin in their
// place.
inline void spell(const Moves& moves, const BoardView& board, Notation notation, char* text) {
  if (notation != Notation::kCell || board.size() > kMaxSmallCells) {
    const char* const letters = notation == Notation::kGap ? "ULRD" : "DRLU";
    for (const int direction : moves) *text++ = letters[direction];
    return;
  }
  const std::array offsets{-board.cols, -1, 1, board.cols};
  int letter = 'A' + board.gap();
  for (const int direction : moves) {
    letter += offsets[direction];
    *text++ = char(letter);
  }
}

inline std::string spelled(const Moves& moves, const BoardView& board,
                           Notation notation = Notation::kCell) {
  std::string text(moves.size(), ' ');
  spell(moves, board, notation, text.data());
  return text;
}

}  // namespace coinsolve::change

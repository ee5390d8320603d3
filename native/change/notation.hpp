// Boards and moves as text. The search itself knows only directions.
#pragma once

#include <charconv>

#include "change/board_array.hpp"

namespace coinsolve::change {

// With rows parted by slashes, as a `Board` prints itself.
inline void append_board(const BoardView& board, std::string& out) {
  constexpr int kLongestCoin = 10;
  char text[kMaxCells * (kLongestCoin + 3)];
  char* end = text;
  for (int row = 0; row < board.rows; ++row) {
    for (const int32_t value : std::span(board.cells + row * board.cols, board.cols)) {
      if (value < 100) {  // The number of digits is hard to predict, so this has no branch.
        *end = char('0' + value / 10);
        end += value >= 10;
        *end++ = value == 0 ? 'X' : char('0' + value % 10);
      } else {
        end = std::to_chars(end, end + kLongestCoin, value).ptr;
      }
      *end++ = ' ';
    }
    end = std::copy_n("/ ", 2, end);
  }
  out.append(text, end - (board.rows == 1 ? 1 : 3));  // one row keeps its closing /
}

// The letter of the cell that the coin leaves, the way that the coin goes, or the way of the gap.
enum class Notation { kCell, kCoin, kGap };

// A board that has no letters gets the way of the coin in their place.
inline Notation usable(Notation notation, const BoardView& board) {
  return notation == Notation::kCell && board.size() > kMaxSmallCells ? Notation::kCoin : notation;
}

// Writes a character for each move.
inline void spell(const Moves& moves, const BoardView& board, Notation notation, char* text) {
  if (usable(notation, board) != Notation::kCell) {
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

// Makes the moves before the first character that is not a legal one, and counts them.
inline size_t play(std::string_view text, Notation notation, int rows, int cols, int32_t* cells) {
  const int gap = BoardView{rows, cols, cells}.gap(), sign = notation == Notation::kGap ? 1 : -1;
  int row = gap / cols, col = gap % cols;
  for (size_t played = 0; played < text.size(); ++played) {
    const char letter = text[played];
    int to_row = (letter - 'A') / cols, to_col = (letter - 'A') % cols;
    if (notation != Notation::kCell) {
      to_row = row + sign * ((letter == 'D') - (letter == 'U'));
      to_col = col + sign * ((letter == 'R') - (letter == 'L'));
    }
    const bool on_board = to_row >= 0 && to_row < rows && to_col >= 0 && to_col < cols;
    if (!on_board || std::abs(to_row - row) + std::abs(to_col - col) != 1) return played;
    std::swap(cells[row * cols + col], cells[to_row * cols + to_col]);
    row = to_row;
    col = to_col;
  }
  return text.size();
}

}  // namespace coinsolve::change

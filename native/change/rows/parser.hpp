// Reads plain rows quickly. The Python reader defines what a row means: it reads one row, and
// describes it in a RowForm. This parser then takes the rows that are like it, and stops at the
// first about which there could be any doubt. It never reports an error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "change/rows/block.hpp"

namespace coinsolve::change::rows {

// What a column holds. A number from 0 up is that cell of the board.
enum Column : int {
  kBoard = -1,    // cells parted by spaces, and rows by /; or the eight puzzle's nine digits
  kExtra = -2,    // text that passes through
  kTarget = -3,   // an extra that must equal RowForm::target
  kNothing = -4,  // as do all columns past the last
};

struct RowForm {
  char delimiter;
  std::vector<int> columns;  // one kBoard, or each cell once
  bool may_be_flat;          // whether a board without / has the block's shape
  bool empty_is_gap;         // in a cell's own column
  std::string target;
  std::vector<int32_t> coins;  // rising, with the gap; empty if any coins will do
};

struct TextPlace {
  size_t offset;
  uint64_t line;
};

// Adds lines of UTF-8 to the block until it is full, or a line is unusual or lacks its \n.
TextPlace parse_rows(std::string_view text, TextPlace start, const RowForm& form, Block& block);

}  // namespace coinsolve::change::rows

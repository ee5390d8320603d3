// Writes plain rows of results quickly, just as the Python writer, their definition, would.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "change/rows/block.hpp"

namespace coinsolve::change::rows {

struct RowResult {
  size_t row;  // in the block
  int length;  // or kUnsolvable or kUnfinished
  std::string_view moves;
};

// Each appends one line, or nothing and gives false if the row needs a reason, an escape or a
// guard against formulas.
bool append_csv(const Block& block, const RowResult& result, std::string& out);
// `keys` name the extras, and are JSON strings already.
bool append_json(const Block& block, const RowResult& result, const std::vector<std::string>& keys,
                 std::string& out);

}  // namespace coinsolve::change::rows

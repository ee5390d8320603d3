// Consecutive rows of a file, whose boards have one shape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace coinsolve::change::rows {

// Ends each field of a row's extras. No line of text holds it.
constexpr char kEndOfField = '\0';

class Block {
 public:
  Block(int rows, int cols, size_t most_rows);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  size_t board_size() const { return size_t(rows_) * size_t(cols_); }
  size_t size() const { return lines_.size(); }
  // The extras count too, so that a block's memory is bounded however long the rows are.
  bool is_full() const { return size() >= most_rows_ || extras_.size() >= kMostExtraBytes; }

  // `extras` holds the row's other fields, each followed by kEndOfField.
  void add(std::span<const int32_t> board, uint64_t line, std::string_view extras);

  std::span<const int32_t> cells() const { return cells_; }
  std::span<const int32_t> board(size_t row) const {
    return cells().subspan(row * board_size(), board_size());
  }
  const std::vector<uint64_t>& lines() const { return lines_; }
  std::string_view extras(size_t row) const {
    return std::string_view(extras_).substr(starts_[row], starts_[row + 1] - starts_[row]);
  }

 private:
  static constexpr size_t kMostExtraBytes = 1 << 22;

  int rows_;
  int cols_;
  size_t most_rows_;
  std::vector<int32_t> cells_;
  std::vector<uint64_t> lines_;
  std::string extras_;
  std::vector<size_t> starts_{0};  // of each row's extras, and the end of the last
};

}  // namespace coinsolve::change::rows

// The quick parts of reading and writing a file's rows.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "change/answers.hpp"
#include "change/notation.hpp"

namespace coinsolve::change {

// It has no grammar of its own. It cuts a board's text into words and a *form*, which is the rest,
// and asks once what each word and each form means. Rows of a file have few of either.
class BoardParser {
 public:
  static constexpr char kWord = '\1';  // stands for each word in a form
  static constexpr int32_t kGap = -1, kNoCell = -2;
  using Shape = std::pair<int, int>;  // no rows, unless the words are the cells, in order

  BoardParser(std::function<int32_t(std::string_view)> value_of,
              std::function<Shape(std::string_view)> shape_of)
      : value_of_(std::move(value_of)), shape_of_(std::move(shape_of)) {}

  // Fills the cells. The shape has no rows if the text needs a closer look.
  Shape parse(std::string_view text, std::array<int32_t, kMaxCells>& cells);

 private:
  static constexpr int32_t kNotAsked = -3;

  int32_t value(std::string_view word);

  std::function<int32_t(std::string_view)> value_of_;
  std::function<Shape(std::string_view)> shape_of_;
  std::vector<int32_t> short_words_ = std::vector(1 << 14, kNotAsked);  // of two ASCII characters
  std::map<std::string, int32_t, std::less<>> long_words_;
  std::string form_, last_form_;
  Shape last_shape_{0, 0};
};

// With rows parted by slashes, as a `Board` prints itself.
void append_board(const BoardView& board, std::string& out);

struct RowFormat {
  bool as_json, with_bounds;
  Notation notation;

  // The engine's columns of a row, which is left open for more.
  void append(const BoardView& board, const Answers& answers, size_t place, std::string& out) const;
};

}  // namespace coinsolve::change

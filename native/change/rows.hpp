// The quick way to read a file's boards.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "change/board_array.hpp"

namespace coinsolve::change {

// It has no grammar of its own. It cuts a board's text into words and a *form*, which is the rest,
// and asks once what each word and each form means. Rows of a file have few of either.
class BoardParser {
 public:
  static constexpr char kWord = '\1';  // stands for each word in a form
  static constexpr int32_t kGap = -1, kNoCell = INT32_MAX;
  using Shape = std::pair<int, int>;  // no rows, unless the words are the cells, in order
  using ValueOf = std::function<int32_t(std::string_view)>;
  using ShapeOf = std::function<Shape(std::string_view)>;

  BoardParser(ValueOf value_of, ShapeOf shape_of) : value_of_(value_of), shape_of_(shape_of) {}

  // Fills the cells. The shape has no rows if the text needs a closer look.
  Shape parse(std::string_view text, std::array<int32_t, kMaxCells>& cells) {
    const size_t count = cut(text);
    size_t shortest = text.size(), longest = 0;
    bool has_zero = false;
    for (size_t cell = 0; cell < count; ++cell) {
      const size_t first = edges_[2 * cell], length = edges_[2 * cell + 1] - first;
      cells[cell] = value(text.substr(first, length));
      if (cells[cell] == kNoCell) return {0, 0};
      has_zero |= cells[cell] == 0;
      shortest = std::min(shortest, length);
      longest = std::max(longest, length);
    }
    // Such words may each be a row, with a character a cell.
    const bool may_be_rows = shortest == longest && longest > 1;
    if (count == 0 || (may_be_rows && count * longest <= kMaxSmallCells)) return {0, 0};
    // Where 0 is a coin, every coin is raised by one.
    for (int32_t& cell : std::span(cells.data(), count)) cell = cell == kGap ? 0 : cell + has_zero;
    if (form_ != last_.first) last_ = {form_, shape_of_(form_)};
    return last_.second;
  }

 private:
  static constexpr int32_t kNotAsked = -2;
  static constexpr auto kPartsWords = [] {
    std::array<bool, 256> parts{};
    for (const unsigned char c : std::string_view(" \t\n,;|/\"'()[]{}\x1f")) parts[c] = true;
    return parts;
  }();

  // Finds the form and the edges of the words, and counts those, unless there are too many.
  // Where a word ends is hard to predict, so the loop has no branch.
  size_t cut(std::string_view text) {
    form_.resize(text.size() + 1);
    char* const form = form_.data();
    size_t edge = 0, size = 0;
    for (size_t at = 0; at < text.size() && edge <= 2 * kMaxCells; ++at) {
      const bool is_word = !kPartsWords[uint8_t(text[at])], was_word = edge % 2;
      edges_[edge] = at;
      edge += is_word != was_word;
      form[size] = is_word ? kWord : text[at];
      size += !(is_word & was_word);
    }
    edges_[edge] = text.size();
    form_.resize(size);
    return edge > 2 * kMaxCells ? 0 : (edge + 1) / 2;
  }

  int32_t value(std::string_view word) {
    const size_t first = uint8_t(word.front()), last = uint8_t(word.back());
    int32_t& known = word.size() <= 2 && first < 128 && last > 0 && last < 128
                         ? short_words_[first << 7 | last * (word.size() - 1)]
                         : long_words_.try_emplace(std::string(word), kNotAsked).first->second;
    if (known == kNotAsked) known = value_of_(word);
    return known;
  }

  ValueOf value_of_;
  ShapeOf shape_of_;
  std::vector<int32_t> short_words_ = std::vector(1 << 14, kNotAsked);  // of two ASCII characters
  std::map<std::string, int32_t> long_words_;
  std::array<size_t, 2 * kMaxCells + 2> edges_;
  std::string form_;
  std::pair<std::string, Shape> last_;  // the latest form
};

}  // namespace coinsolve::change

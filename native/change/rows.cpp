#include "change/rows.hpp"

#include <charconv>

namespace coinsolve::change {
namespace {

constexpr int kLongestNumber = 11;  // of 32 bits, with its sign

constexpr auto kPartsWords = [] {
  std::array<bool, 256> parts{};
  for (const unsigned char c : std::string_view(" \t\n,;|/\"'()[]{}\x1f")) parts[c] = true;
  return parts;
}();

void append_number(int number, std::string& out) {
  char text[kLongestNumber];
  out.append(text, std::to_chars(text, text + kLongestNumber, number).ptr);
}

}  // namespace

int32_t BoardParser::value(std::string_view word) {
  const auto first = uint8_t(word.front()), last = uint8_t(word.back());
  if (word.size() <= 2 && first < 128 && last > 0 && last < 128) {
    int32_t& known = short_words_[first << 7 | (word.size() == 2 ? last : 0)];
    if (known == kNotAsked) known = value_of_(word);
    return known;
  }
  auto known = long_words_.find(word);
  if (known == long_words_.end()) known = long_words_.emplace(word, value_of_(word)).first;
  return known->second;
}

BoardParser::Shape BoardParser::parse(std::string_view text,
                                      std::array<int32_t, kMaxCells>& cells) {
  form_.resize(text.size());
  char* form = form_.data();
  size_t count = 0, shortest = text.size(), longest = 0;
  bool has_zero = false;
  for (size_t at = 0; at < text.size();) {
    const size_t first = at;
    while (at < text.size() && !kPartsWords[uint8_t(text[at])]) ++at;
    if (at == first) {
      *form++ = text[at++];
      continue;
    }
    *form++ = kWord;
    const int32_t cell = value(text.substr(first, at - first));
    if (cell == kNoCell || count == kMaxCells) return {0, 0};
    cells[count++] = cell;
    has_zero |= cell == 0;
    shortest = std::min(shortest, at - first);
    longest = std::max(longest, at - first);
  }
  // Such words may each be a row, with a character a cell.
  const bool may_be_packed =
      shortest == longest && longest > 1 && count * longest <= kMaxSmallCells;
  if (may_be_packed) return {0, 0};
  // Where 0 is a coin, every coin is raised by one.
  for (int32_t& cell : std::span(cells.data(), count)) cell = cell == kGap ? 0 : cell + has_zero;
  form_.resize(size_t(form - form_.data()));
  if (form_ != last_form_) {
    last_shape_ = shape_of_(form_);
    last_form_ = form_;
  }
  return last_shape_;
}

void append_board(const BoardView& board, std::string& out) {
  char text[kMaxCells * (kLongestNumber + 3)];
  char* end = text;
  for (int row = 0; row < board.rows; ++row) {
    for (const int32_t value : std::span(board.cells + row * board.cols, board.cols)) {
      if (value == 0) {
        *end++ = 'X';
      } else {
        end = std::to_chars(end, end + kLongestNumber, value).ptr;
      }
      *end++ = ' ';
    }
    *end++ = '/';
    *end++ = ' ';
  }
  out.append(text, end - (board.rows == 1 ? 1 : 3));  // one row keeps its closing /
}

void RowFormat::append(const BoardView& board, const Answers& answers, size_t place,
                       std::string& out) const {
  const int length = answers.lengths[place];
  if (as_json) out += R"({"board": ")";
  append_board(board, out);
  if (length >= 0) {
    out += as_json ? R"(", "length": )" : ",";
    append_number(length, out);
    out += as_json ? R"(, "moves": ")" : ",";
    if (!answers.moves.empty()) {
      out.resize(out.size() + length);
      spell(answers.moves[place], board, notation, out.data() + out.size() - length);
    }
    if (as_json) out += '"';
  } else if (as_json) {
    out += R"(", "length": null, "moves": null)";
  } else {
    out += length == kUnsolvable ? ",unsolvable," : ",unfinished,";
  }
  if (!with_bounds && !(as_json && length == kUnfinished)) return;
  out += as_json ? R"(, "lower_bound": )" : ",";
  if (length != kUnsolvable) {
    append_number(answers.bounds[place], out);
  } else if (as_json) {
    out += "null";
  }
}

}  // namespace coinsolve::change

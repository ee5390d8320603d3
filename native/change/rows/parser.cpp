#include "change/rows/parser.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "change/model/grid.hpp"
#include "support/errors.hpp"

namespace coinsolve::change::rows {
namespace {

constexpr size_t kLongestLine = 65'536;
constexpr int kMostDigits = 9;  // so that a value fits 31 bits
constexpr size_t kEightPuzzleCells = 9;
constexpr int32_t kNoCell = -1;
constexpr size_t kNotFound = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

void skip_spaces(std::string_view& text) {
  while (!text.empty() && text.front() == ' ') text.remove_prefix(1);
}

// Takes `25`, `25.0` or a gap off the front. The caller checks that a separator follows.
int32_t take_cell(std::string_view& text) {
  if (text.empty()) return kNoCell;
  int32_t value = 0;
  size_t length = 1;
  if (is_digit(text[0])) {
    value = text[0] - '0';
    while (value != 0 && length < std::min<size_t>(text.size(), kMostDigits) &&
           is_digit(text[length])) {
      value = 10 * value + (text[length++] - '0');
    }
    if (length + 1 < text.size() && text[length] == '.' && text[length + 1] == '0') length += 2;
  } else if (text[0] != 'X' && text[0] != 'x' && text[0] != '_') {
    return kNoCell;
  }
  text.remove_prefix(length);
  return value;
}

// It may be a comment, start with a byte-order mark, or be no text at all.
bool needs_a_closer_look(std::string_view line, char delimiter) {
  if (line.size() > kLongestLine || line.front() == '\xEF') return true;
  if (const size_t first = line.find_first_not_of(" \t\"");
      first != kNotFound && line[first] == '#')
    return true;
  unsigned char controls = 0;
  for (const char c : line) controls |= (static_cast<unsigned char>(c) < ' ') & (c != delimiter);
  return controls != 0;
}

class RowParser {
 public:
  RowParser(const RowForm& form, Block& block) : form_(form), block_(block) {}

  bool add(std::string_view line, uint64_t number) {
    if (needs_a_closer_look(line, form_.delimiter)) return false;
    rest_ = line;
    extras_.clear();
    for (const int column : form_.columns) {
      if (!take_field() || !read_field(column)) return false;
    }
    while (rest_) {
      if (!take_field() || !field_.empty()) return false;
    }
    if (!has_the_right_coins()) return false;
    block_.add({cells_.data(), block_.board_size()}, number, extras_);
    return true;
  }

 private:
  // As Python's csv module does with skipinitialspace, but for quotes within quotes.
  bool take_field() {
    if (!rest_) return false;
    std::string_view& rest = *rest_;
    skip_spaces(rest);
    size_t end = 0;
    if (!rest.empty() && rest.front() == '"') {
      const size_t closing = rest.find('"', 1);
      if (closing == kNotFound) return false;
      field_ = rest.substr(1, closing - 1);
      end = closing + 1;
      if (end < rest.size() && rest[end] != form_.delimiter) return false;
    } else {
      while (end < rest.size() && rest[end] != form_.delimiter) ++end;
      field_ = rest.substr(0, end);
    }
    if (end == rest.size()) {
      rest_.reset();
    } else {
      rest.remove_prefix(end + 1);
    }
    return true;
  }

  bool read_field(int column) {
    if (column >= 0) return read_cell(cells_[size_t(column)]);
    if (column == kBoard) return read_board();
    if (column == kNothing) return field_.empty();
    extras_ += field_;
    extras_ += kEndOfField;
    return column == kExtra || field_ == form_.target;
  }

  bool read_cell(int32_t& cell) {
    cell = field_.empty() && form_.empty_is_gap ? 0 : take_cell(field_);
    skip_spaces(field_);
    return cell != kNoCell && field_.empty();
  }

  // The eight puzzle as its data sets write it: 236048517.
  bool read_digits() {
    unsigned seen = 0;
    for (size_t cell = 0; cell < kEightPuzzleCells; ++cell) {
      if (!is_digit(field_[cell])) return false;
      cells_[cell] = field_[cell] - '0';
      seen |= 1u << cells_[cell];
    }
    return form_.may_be_flat && seen == (1u << kEightPuzzleCells) - 1;
  }

  bool read_board() {
    if (block_.board_size() == kEightPuzzleCells && field_.size() == kEightPuzzleCells)
      return read_digits();
    int slashes = 0;
    for (size_t cell = 0; cell < block_.board_size(); ++cell) {
      const size_t left = field_.size();
      skip_spaces(field_);
      if (!field_.empty() && field_.front() == '/') {
        if (cell != size_t(++slashes) * size_t(block_.cols())) return false;
        field_.remove_prefix(1);
        skip_spaces(field_);
      }
      if (cell > 0 && field_.size() == left) return false;  // nothing parts it from the last
      cells_[cell] = take_cell(field_);
      if (cells_[cell] == kNoCell) return false;
    }
    skip_spaces(field_);
    return field_.empty() && (slashes == 0 ? form_.may_be_flat : slashes == block_.rows() - 1);
  }

  bool has_the_right_coins() const {
    const auto size = std::ptrdiff_t(block_.board_size());
    if (form_.coins.empty()) return std::count(cells_.begin(), cells_.begin() + size, 0) == 1;
    auto sorted = cells_;
    std::sort(sorted.begin(), sorted.begin() + size);
    return std::equal(form_.coins.begin(), form_.coins.end(), sorted.begin(),
                      sorted.begin() + size);
  }

  const RowForm& form_;
  Block& block_;
  std::optional<std::string_view> rest_;  // empty once the last field is taken
  std::string_view field_;
  std::array<int32_t, kMaxCells> cells_{};
  std::string extras_;
};

}  // namespace

TextPlace parse_rows(std::string_view text, TextPlace start, const RowForm& form, Block& block) {
  for (const int column : form.columns) {
    if (column >= int(block.board_size())) throw InputError("a column names no cell of the board");
  }
  RowParser parser(form, block);
  TextPlace place = start;
  while (!block.is_full()) {
    const size_t end = text.find('\n', place.offset);
    if (end == kNotFound) break;
    const std::string_view line = text.substr(place.offset, end - place.offset);
    if (!line.empty() && !parser.add(line, place.line)) break;
    place = {.offset = end + 1, .line = place.line + 1};
  }
  return place;
}

}  // namespace coinsolve::change::rows

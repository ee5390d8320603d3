#include "change/rows/formatter.hpp"

#include <algorithm>
#include <charconv>

#include "change/model/answers.hpp"
#include "change/model/grid.hpp"

namespace coinsolve::change::rows {
namespace {

constexpr int kLongestNumber = 11;  // of 32 bits, with its sign

void append_number(int number, std::string& out) {
  char text[kLongestNumber];
  out.append(text, std::to_chars(text, text + kLongestNumber, number).ptr);
}

void append_board(const Block& block, size_t row, std::string& out) {
  char text[kMaxCells * (kLongestNumber + 3)];
  char* end = text;
  int col = 0;
  for (const int32_t value : block.board(row)) {
    if (value == 0) {
      *end++ = 'X';
    } else {
      end = std::to_chars(end, end + kLongestNumber, value).ptr;
    }
    *end++ = ' ';
    if (++col < block.cols()) continue;
    col = 0;
    *end++ = '/';
    *end++ = ' ';
  }
  out.append(text, end - (block.rows() == 1 ? 1 : 3));  // one row keeps its closing /
}

std::string_view take_field(std::string_view& extras) {
  const std::string_view field = extras.substr(0, extras.find(kEndOfField));
  extras.remove_prefix(std::min(field.size() + 1, extras.size()));
  return field;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_plain_in_csv(std::string_view field) {
  bool has_sign = false;
  bool has_semicolon = false;
  for (const char c : field) {
    if (static_cast<unsigned char>(c) < ' ' || c == '"') return false;
    has_sign |= c == '=' || c == '+' || c == '-' || c == '@';
    has_semicolon |= c == ';';
  }
  if (!has_sign) return true;
  if (is_digit(field[0]) || is_letter(field[0])) return !has_semicolon;
  return field[0] == '-' && field.size() > 1 &&
         field.find_first_not_of("0123456789.", 1) == std::string_view::npos;
}

bool is_plain_in_json(std::string_view field) {
  return std::all_of(field.begin(), field.end(),
                     [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

bool all_fields(std::string_view extras, bool (*is_plain)(std::string_view)) {
  while (!extras.empty()) {
    if (!is_plain(take_field(extras))) return false;
  }
  return true;
}

}  // namespace

bool append_csv(const Block& block, const RowResult& result, std::string& out) {
  std::string_view extras = block.extras(result.row);
  if (!all_fields(extras, is_plain_in_csv)) return false;
  append_board(block, result.row, out);
  out += ',';
  if (result.length < 0) {
    out += result.length == kUnsolvable ? "unsolvable," : "unfinished,";
  } else {
    append_number(result.length, out);
    out += ',';
    out += result.moves;
  }
  while (!extras.empty()) {
    const std::string_view field = take_field(extras);
    const bool quoted = field.find(',') != std::string_view::npos;
    out += ',';
    if (quoted) out += '"';
    out += field;
    if (quoted) out += '"';
  }
  out += '\n';
  return true;
}

bool append_json(const Block& block, const RowResult& result, const std::vector<std::string>& keys,
                 std::string& out) {
  std::string_view extras = block.extras(result.row);
  if (result.length < 0 || !all_fields(extras, is_plain_in_json)) return false;
  out += R"({"board": ")";
  append_board(block, result.row, out);
  out += R"(", "length": )";
  append_number(result.length, out);
  out += R"(, "moves": ")";
  out += result.moves;
  for (const std::string& key : keys) {
    out += R"(", )";
    out += key;
    out += R"(: ")";
    out += take_field(extras);
  }
  out += "\"}\n";
  return true;
}

}  // namespace coinsolve::change::rows

// One call parses a block of a file's boards, and one writes its rows.
#include "change/rows.hpp"

#include <pybind11/functional.h>
#include <pybind11/stl.h>

#include "bindings/boards.hpp"

namespace coinsolve::bindings {
namespace {

using namespace change;

std::string_view text_at(const py::list& texts, size_t place) {
  py::ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(texts[place].ptr(), &size);
  if (!text) throw py::error_already_set();
  return {text, size_t(size)};
}

// Gives the places that it leaves empty. With `like`, it takes only boards of that one's coins.
std::vector<size_t> parse(BoardParser& self, const py::list& texts, py::handle target,
                          py::handle like, BoardArray& boards) {
  const Target goal(target);
  const auto model = like.is_none() ? std::nullopt : std::optional(encode(like, like));
  std::array<int32_t, kMaxCells> cells;
  std::vector<size_t> declined;
  for (size_t place = 0; place < boards.size(); ++place) {
    const auto [rows, cols] = self.parse(text_at(texts, place), cells);
    const bool is_like =
        !model || (rows * cols == model->puzzle.grid.size() && model->coins.encode(cells.data()));
    if (!is_like || !boards.set(place, goal.of(rows, cols, cells.data())))
      declined.push_back(place);
  }
  return declined;
}

// `tails` end each row. For an empty place the tail is the whole row. `unsolved` gives the columns
// of a board that has no solution, from its place, its length and its bound.
std::string write(const BoardArray& boards, const Answers& answers, size_t start, size_t stop,
                  const py::list& tails, bool json, bool with_bounds, std::string_view name,
                  const std::function<std::string(size_t, int, int)>& unsolved) {
  const Notation notation = notation_named(name);
  std::string out;
  for (size_t place = start; place < stop; out += text_at(tails, place++)) {
    if (!boards.holds(place)) continue;
    const int length = answers.lengths.at(place), bound = answers.bounds[place];
    if (json) out += R"({"board": ")";
    append_board(boards[place], out);
    if (json) out += '"';
    if (length < 0) {
      out += unsolved(place, length, bound);
      continue;
    }
    out.append(json ? R"(, "length": )" : ",").append(std::to_string(length));
    out += json ? R"(, "moves": ")" : ",";
    if (!answers.moves.empty()) out += spelled(answers.moves[place], boards[place], notation);
    if (json) out += '"';
    if (with_bounds) out.append(json ? R"(, "lower_bound": )" : ",").append(std::to_string(bound));
  }
  return out;
}

}  // namespace

void bind_rows(py::module_& module) {
  py::class_<BoardParser>(module, "BoardParser", py::module_local())
      .def(py::init<BoardParser::ValueOf, BoardParser::ShapeOf>())
      .def("parse", &parse);
  module.def("write_rows", &write);
}

}  // namespace coinsolve::bindings

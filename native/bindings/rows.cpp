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
std::vector<size_t> parse(BoardParser& self, const py::list& texts, size_t start, size_t stop,
                          py::handle target, py::handle like, BoardArray& boards) {
  const Target goal(target);
  const auto model = like.is_none() ? std::nullopt : std::optional(encode(like, like));
  std::array<int32_t, kMaxCells> cells;
  std::vector<size_t> declined;
  for (size_t place = start; place < stop; ++place) {
    const auto [rows, cols] = self.parse(text_at(texts, place), cells);
    const bool is_like =
        !model || (rows * cols == model->puzzle.grid.size() && model->coins.encode(cells.data()));
    if (!is_like || !boards.set(place, goal.of(rows, cols, cells.data())))
      declined.push_back(place);
  }
  return declined;
}

// `tails` end each row. For an empty place the tail is the whole row.
std::string write(const BoardArray& boards, const Answers& answers, size_t start, size_t stop,
                  const py::list& tails, bool as_json, bool with_bounds, std::string_view notation,
                  const std::function<std::string(size_t, int)>& reason) {
  if (stop > answers.lengths.size()) throw py::index_error();
  const RowFormat format{as_json, with_bounds, notation_named(notation)};
  std::string text;
  for (size_t place = start; place < stop; ++place) {
    if (boards.holds(place)) {
      format.append(boards[place], answers, place, text);
      if (as_json && answers.lengths[place] < 0) text += reason(place, answers.lengths[place]);
    }
    text += text_at(tails, place);
  }
  return text;
}

std::vector<std::string> as_texts(const BoardArray& boards) {
  std::vector<std::string> texts(boards.size());
  for (size_t place = 0; place < boards.size(); ++place) {
    if (boards.holds(place)) append_board(boards[place], texts[place]);
  }
  return texts;
}

}  // namespace

void bind_rows(py::module_& module) {
  py::class_<BoardParser>(module, "BoardParser", py::module_local())
      .def(py::init<std::function<int32_t(std::string_view)>,
                    std::function<BoardParser::Shape(std::string_view)>>())
      .def("parse", &parse);
  module.def("write_rows", &write);
  module.def("as_texts", &as_texts);
}

}  // namespace coinsolve::bindings

// Arrays of boards, and their answers.
#include "change/batch.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <cstring>

#include "bindings/boards.hpp"

namespace coinsolve::bindings {
namespace {

using namespace change;

// Stops before the first board that is not sound, and then gives False.
bool extend(BoardArray& self, const py::array_t<int32_t, py::array::c_style>& array,
            py::handle target) {
  const Target goal(target);
  const int rows = int(array.shape(1)), cols = int(array.shape(2));
  const size_t first = self.size(), count = size_t(array.shape(0));
  self.resize(first + count);
  for (size_t i = 0; i < count; ++i) {
    if (self.set(first + i, goal.of(rows, cols, array.data() + i * rows * cols))) continue;
    self.resize(first + i);
    return false;
  }
  return true;
}

void put(BoardArray& self, size_t place, py::handle board, py::handle target) {
  if (place >= self.size()) self.resize(place + 1);
  if (!self.set(place, Target(target).of(Cells(board)))) throw InputError("a board is not sound");
}

// `first` and the shuffles that follow it.
void add_shuffles(BoardArray& self, py::handle first, size_t count) {
  Cells board(first);
  for (size_t place = self.size(), end = place + count; place < end; ++place) {
    self.resize(place + 1);
    self.set(place, board.view());
    board.next_shuffle();
  }
}

// The grids of the board and of its goal, which is None for the mirror.
py::tuple grids_at(const BoardArray& self, size_t place) {
  const BoardView board = self[place];
  py::object goal = py::none();
  if (board.goal != Goal::kMirror)
    goal = grid_of(board.rows, board.cols, board.goal_cells().data());
  return py::make_tuple(grid_of(board.rows, board.cols, board.cells), goal);
}

// Whether every board has several rows, and no two coins alike.
bool are_all_tiles(const BoardArray& self) {
  std::vector<int32_t> cells;
  for (size_t place = 0; place < self.size(); ++place) {
    const BoardView board = self[place];
    cells.assign(board.cells, board.cells + board.size());
    std::sort(cells.begin(), cells.end());
    if (board.rows < 2 || std::unique(cells.begin(), cells.end()) != cells.end()) return false;
  }
  return true;
}

std::vector<std::string> as_texts(const BoardArray& boards) {
  std::vector<std::string> texts(boards.size());
  for (size_t place = 0; place < boards.size(); ++place) {
    if (boards.holds(place)) append_board(boards[place], texts[place]);
  }
  return texts;
}

py::bytes dump(const BoardArray& self, size_t start, size_t stop) {
  const std::vector<int32_t> words = self.dump(start, stop);
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(int32_t)};
}

BoardArray load(const py::bytes& dumped) {
  const std::string_view bytes(dumped);
  std::vector<int32_t> words(bytes.size() / sizeof(int32_t));
  std::copy_n(bytes.data(), words.size() * sizeof(int32_t), reinterpret_cast<char*>(words.data()));
  return BoardArray::load(words);
}

void solve(Answers& self, const BoardArray& boards, std::string_view method, double board_seconds,
           uint64_t boards_to_come, const Call& call) {
  if (boards.size() != self.lengths.size()) throw py::index_error();
  const auto each = method == "approximate" ? approximate_each : solve_each;
  const SolveOptions options{method_named(method), board_seconds, boards_to_come};
  run(call, [&](Budget& budget) { each(boards, options, self, budget); });
}

// The first place from `start` on whose answer may still change.
size_t first_open(const Answers& self, size_t start) {
  while (start < self.lengths.size() && self.is_closed(start)) ++start;
  return start;
}

// For the way back from another process.
using Part =
    std::tuple<std::vector<int16_t>, std::vector<int16_t>, std::vector<Moves>, size_t, uint64_t>;

Part as_part(const Answers& self) {
  return {self.lengths, self.bounds, self.moves, first_open(self, 0), self.nodes};
}

void put_part(Answers& self, size_t start, const Part& part) {
  const auto& [lengths, bounds, moves, closed, nodes] = part;
  self.nodes += nodes;
  for (size_t i = 0; i < lengths.size(); ++i) {
    self.bounds.at(start + i) = bounds.at(i);
    if (!moves.empty()) self.moves.at(start + i) = moves.at(i);
    if (i < closed || lengths[i] != kUnfinished) self.close(start + i, lengths[i]);
  }
}

// It reads no other answers, so a listener may ask for those that are closed.
std::vector<int16_t> lengths_between(const Answers& self, size_t start, size_t stop) {
  if (start > stop || stop > self.lengths.size()) throw py::index_error();
  return {self.lengths.begin() + start, self.lengths.begin() + stop};
}

std::vector<int16_t> lower_bounds(const Answers& self) {
  std::vector<int16_t> bounds(self.lengths.size());
  for (size_t place = 0; place < bounds.size(); ++place) bounds[place] = self.lower_bound(place);
  return bounds;
}

auto as_arrays(const Answers& self) {
  const auto count = py::ssize_t(self.lengths.size());
  return std::pair(py::array_t<int16_t>(count, self.lengths.data()),
                   py::array_t<int16_t>(count, lower_bounds(self).data()));
}

py::list spell_all(const Answers& self, const BoardArray& boards, std::string_view name) {
  const Notation notation = notation_named(name);
  py::list all(self.moves.size());
  for (size_t i = 0; i < self.moves.size(); ++i) {
    // Moves are ASCII, so they are written straight into a string that needs no decoding.
    PyObject* text = self.lengths[i] < 0 ? Py_NewRef(Py_None) : PyUnicode_New(self.lengths[i], 127);
    if (!text) throw py::error_already_set();
    PyList_SET_ITEM(all.ptr(), py::ssize_t(i), text);
    if (self.lengths[i] < 0) continue;
    spell(self.moves[i], boards[i], notation, static_cast<char*>(PyUnicode_DATA(text)));
  }
  return all;
}

// Moves that are more than a letter each go through `tidy(place, whether they name cells)`.
auto verify(const BoardArray& boards, const py::list& moves, std::string_view name,
            const py::function& tidy) {
  const auto count = py::ssize_t(boards.size());
  const Notation named = notation_named(name);
  py::array_t<int32_t> played(count);
  py::array_t<bool> legal(count), solved(count);
  for (py::ssize_t i = 0; i < count; ++i) {
    if (PyErr_CheckSignals()) throw py::error_already_set();
    BoardView board = boards[i];
    const Notation notation = usable(named, board);
    const bool by_cell = notation == Notation::kCell;
    const py::object given = moves[i];
    const bool is_ascii = PyUnicode_Check(given.ptr()) && PyUnicode_IS_ASCII(given.ptr());
    std::string text = is_ascii ? given.cast<std::string>() : "?";
    const char* const letters = by_cell ? "ABCDEFGHIJKLMNOPQRSTUVWXYZ" : "UDLR";
    if (std::strspn(text.c_str(), letters) < text.size()) text = py::bytes(tidy(i, by_cell));
    std::array<int32_t, kMaxCells> cells;
    std::copy_n(board.cells, board.size(), cells.begin());
    board.cells = cells.data();
    played.mutable_at(i) = int32_t(play(text, notation, board.rows, board.cols, cells.data()));
    legal.mutable_at(i) = size_t(played.at(i)) == text.size();
    solved.mutable_at(i) = legal.at(i) && board.is_solved();
  }
  return std::tuple(played, legal, solved);
}

template <auto kLabel, size_t kEach>
void label(const BoardArray& boards, py::array_t<int16_t, py::array::c_style> labels,
           const Call& call) {
  if (size_t(labels.size()) != kEach * boards.size()) throw py::index_error();
  const std::span all(labels.mutable_data(), size_t(labels.size()));
  run(call, [&](Budget& budget) { kLabel(boards, all, budget); });
}

}  // namespace

void bind_batch(py::module_& module) {
  py::class_<BoardArray>(module, "BoardArray", py::module_local())
      .def(py::init())
      .def(py::init(&load))
      .def("__len__", &BoardArray::size)
      .def("reserve", &BoardArray::reserve)
      .def("resize", &BoardArray::resize)
      .def("extend", &extend)
      .def("put", &put)
      .def("add_shuffles", &add_shuffles)
      .def("at", &grids_at)
      .def("are_all_tiles", &are_all_tiles)
      .def("clear", &BoardArray::clear)
      .def("dump", &dump)
      .def(py::pickle([](const BoardArray& self) { return dump(self, 0, self.size()); }, &load));
  module.def("as_texts", &as_texts);
  py::class_<Answers>(module, "Answers", py::module_local())
      .def(py::init<size_t, bool>())
      .def("solve", &solve)
      .def("first_open", &first_open)
      .def("as_part", &as_part)
      .def("put_part", &put_part)
      .def("lengths", &lengths_between)
      .def("lower_bounds", &lower_bounds)
      .def("as_arrays", &as_arrays)
      .def("moves", &spell_all)
      .def_property_readonly("nodes", [](const Answers& self) { return self.nodes.load(); });
  module.def("verify", &verify);
  module.def("bound_each", &label<bound_each, 1>);
  module.def("analyze_each", &label<analyze_each, kDirections>);
}

}  // namespace coinsolve::bindings

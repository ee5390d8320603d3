#include "change/board_array.hpp"

#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

bool has_one_gap(const int32_t* cells, int size) {
  int gaps = 0, negative = 0;
  for (int cell = 0; cell < size; ++cell) {
    gaps += cells[cell] == 0;
    negative += cells[cell] < 0;
  }
  return gaps == 1 && negative == 0;
}

}  // namespace

std::array<int32_t, kMaxCells> BoardView::goal_cells() const {
  std::array<int32_t, kMaxCells> all{};
  const auto end = std::copy_n(goal == Goal::kTarget ? target : cells, size(), all.begin());
  if (goal == Goal::kSorted || goal == Goal::kGapFirst) std::sort(all.begin(), end);
  if (goal == Goal::kSorted) std::rotate(all.begin(), all.begin() + 1, end);
  return all;
}

bool BoardView::is_solved() const {
  if (goal != Goal::kMirror) return std::equal(cells, cells + size(), goal_cells().begin());
  for (int top = 0, bottom = size() - cols; top < bottom; top += cols, bottom -= cols) {
    if (!std::equal(cells + top, cells + top + cols, cells + bottom)) return false;
  }
  return true;
}

EncodedBoard::EncodedBoard(const BoardView& view, const Grid& grid)
    : coins(grid, view.goal_cells().data(), view.goal != Goal::kMirror),
      puzzle(coins.puzzle(grid, view.goal == Goal::kMirror ? nullptr : view.goal_cells().data())) {
  const auto encoded = coins.encode(view.cells);
  if (!encoded) throw InputError("a board must have the same coins as the target, and one gap");
  board = *encoded;
}

void BoardArray::reserve(size_t boards, size_t cells_each) {
  places_.reserve(boards);
  cells_.reserve((boards + 1) * cells_each);
}

BoardView BoardArray::operator[](size_t place) const {
  const Place& at = places_.at(place);
  return {at.rows, at.cols, cells_.data() + at.cells, at.goal, cells_.data() + at.target};
}

bool BoardArray::set(size_t place, const BoardView& board) {
  if (board.rows < 1 || board.cols < 1 || int64_t{board.rows} * board.cols > kMaxCells)
    return false;
  if (!has_one_gap(board.cells, board.size())) return false;
  if (board.goal == Goal::kMirror && board.rows % 2 == 0) return false;
  if (board.goal == Goal::kTarget && !(share_target(board) && target_coins_->encode(board.cells))) {
    return false;
  }
  places_.at(place) = {cells_.size(), target_, uint8_t(board.rows), uint8_t(board.cols),
                       board.goal};
  cells_.insert(cells_.end(), board.cells, board.cells + board.size());
  return true;
}

bool BoardArray::share_target(const BoardView& board) {
  const std::span target(board.target, board.size());
  const auto latest = std::span(cells_).subspan(target_, target_size_);
  if (std::equal(target.begin(), target.end(), latest.begin(), latest.end())) return true;
  if (!has_one_gap(board.target, board.size())) return false;
  target_coins_.emplace(Grid(board.rows, board.cols), board.target, true);
  target_ = cells_.size();
  target_size_ = target.size();
  cells_.insert(cells_.end(), target.begin(), target.end());
  return true;
}

std::vector<int32_t> BoardArray::dump(size_t start, size_t stop) const {
  std::vector<int32_t> words;
  if (start < stop) words.reserve((stop - start) * (3 + (*this)[start].size()));
  for (size_t place = start; place < stop; ++place) {
    const BoardView board = (*this)[place];
    for (const int word : {board.rows, board.cols, int(board.goal)}) words.push_back(word);
    words.insert(words.end(), board.cells, board.cells + board.size());
    if (board.goal != Goal::kTarget) continue;
    words.insert(words.end(), board.target, board.target + board.size());
  }
  return words;
}

BoardArray BoardArray::load(std::span<const int32_t> words) {
  BoardArray boards;
  while (words.size() >= 3) {
    const size_t size = size_t(uint8_t(words[0])) * uint8_t(words[1]);
    const size_t length = 3 + (Goal(words[2]) == Goal::kTarget ? 2 : 1) * size;
    if (length > words.size()) break;
    const int32_t* cells = words.data() + 3;
    boards.resize(boards.size() + 1);
    boards.set(boards.size() - 1, {words[0], words[1], cells, Goal(words[2]), cells + size});
    words = words.subspan(length);
  }
  return boards;
}

}  // namespace coinsolve::change

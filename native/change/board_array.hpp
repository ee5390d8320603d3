// Boards as users have them: coin values row by row, with 0 for the gap, and each with its goal.
#pragma once

#include <span>
#include <vector>

#include "change/coin_set.hpp"

namespace coinsolve::change {

// The second and third are the board's own coins in rising order, with the gap last or first.
enum class Goal : uint8_t { kMirror, kSorted, kGapFirst, kTarget };

struct BoardView {
  int rows, cols;
  const int32_t* cells;
  Goal goal = Goal::kMirror;
  const int32_t* target = nullptr;  // with kTarget

  int size() const { return rows * cols; }
  int gap() const { return int(std::find(cells, cells + size(), 0) - cells); }
  std::array<int32_t, kMaxCells> goal_cells() const;  // for a mirror, the board's own
  bool is_solved() const;
};

// A board in the engine's terms.
struct EncodedBoard {
  // Throws InputError unless the board has one gap and suits its goal.
  explicit EncodedBoard(const BoardView& view) : EncodedBoard(view, Grid(view.rows, view.cols)) {}

  CoinSet coins;
  Puzzle puzzle;
  Board board;

 private:
  EncodedBoard(const BoardView& view, const Grid& grid);
};

// Shapes, coins and goals may all differ. A place may be empty, as that of a file's bad row is.
class BoardArray {
 public:
  size_t size() const { return places_.size(); }
  void reserve(size_t boards, size_t cells_each);
  // Adds empty places, or drops the last ones.
  void resize(size_t boards) { places_.resize(boards); }
  bool holds(size_t place) const { return places_.at(place).rows > 0; }
  BoardView operator[](size_t place) const;

  // False, with the place left as it was, unless the board has one gap and suits its goal.
  bool set(size_t place, const BoardView& board);
  void clear(size_t place) { places_.at(place) = {}; }

  // For each place: the rows, the columns, the goal, the cells and any target's cells. The stored
  // record of a job holds a hash of this, so it must never change.
  std::vector<int32_t> dump(size_t start, size_t stop) const;
  static BoardArray load(std::span<const int32_t> words);

 private:
  struct Place {
    size_t cells = 0, target = 0;  // where they start
    uint8_t rows = 0, cols = 0;
    Goal goal = Goal::kMirror;
  };

  bool share_target(const BoardView& board);

  std::vector<Place> places_;
  std::vector<int32_t> cells_;
  // The latest target, which is stored once for all the boards that follow with it.
  std::optional<CoinSet> target_coins_;
  size_t target_ = 0, target_size_ = 0;
};

}  // namespace coinsolve::change

// How far from its target a board of different coins looks to a beam. It is no bound.
//
// The score is a weighted sum of features. The weights come from logistic regression on beams over
// random boards of 25 to 49 cells: which board of each layer did the solution pass through?
// `python -m bench.studies.fit_score` fits them again, to the lengths of the solutions.
#pragma once

#include <bit>
#include <vector>

#include "change/board.hpp"
#include "change/puzzle.hpp"
#include "support/cpu.hpp"

namespace coinsolve::change {

struct ScoreWeights {
  // For each coin away from home, then by the rows and columns between: their sum, their product,
  // and the sum of their cubes, halved. The distance also counts in the heuristic's estimate.
  int away = -10, distance = 11, product = 11, half_cubes = 3;
  // For each edge of the board that its home is on: lying off that edge, and the first two again if
  // the target's gap is not on it.
  int off_edge = 37, edge_away = -11, edge_distance = 19;
  // For neighbours: each step, up to four, by which their ways home differ.
  int drift = 5;
  // For two coins in a line whose homes come in the other order: if both homes are in that line,
  // if it is an edge too, and if just one is in it.
  int reversed = 48, reversed_on_edge = 117, half_reversed = 16;
  // For each outer line that is not yet complete.
  int open_line = 55;
};

class FittedScore {
 public:
  // What a move of a heuristic's estimate weighs. It sets the scale of the weights.
  static constexpr int kPerMove = 11;

  static bool suits(const Puzzle& puzzle) {
    return puzzle.target && int(puzzle.counts.size()) == puzzle.grid.size() - 1;
  }

  explicit FittedScore(const Puzzle& puzzle, const ScoreWeights& weights = {});

  int of(const Board& board) const;

  // What sliding the coin at `from` adds.
  COINSOLVE_HOT int change(const Board& board, int from) const {
    const int to = board.gap, kind = board.kinds[from];
    const Coin& coin = coins_[kind];
    int sum = coin.alone[to] - coin.alone[from];
    for (int way = 0; way < kDirections; ++way) {
      const auto& drift = coin.drift[way];
      sum += drift[board.kinds[beside_[to][way]]] - drift[board.kinds[beside_[from][way]]];
    }
    const int axis = grid_.row(from) == grid_.row(to);
    sum += reversals(board, kind, axis, to) - reversals(board, kind, axis, from);
    if (from == coin.home || to == coin.home) {
      const LargeCellSet wrong = cells_that_differ(board.kinds, target_.kinds);
      const LargeCellSet home = LargeCellSet{1} << coin.home;
      sum += open_lines(wrong ^ home) - open_lines(wrong);
    }
    return sum;
  }

 private:
  struct Coin {
    int home;
    std::array<int16_t, kMaxCells> alone;                           // by cell
    std::array<std::array<int8_t, kKindSlots>, kDirections> drift;  // by its neighbour
    std::array<KindSet, 2> earlier, later;  // by their homes along a row, and along a column
  };
  // A cell's row, or its column.
  struct Line {
    KindSet at_home;  // the coins whose homes are in it
    int first, place, reversed;
  };

  int score_alone(int cell, int home) const;

  // Between the coin, if it lay in this cell, and the others of the line.
  COINSOLVE_HOT int reversals(const Board& board, int kind, int axis, int cell) const {
    const Line& line = lines_[cell][axis];
    const int step = axis ? grid_.cols() : 1, length = axis ? grid_.rows() : grid_.cols();
    std::array<KindSet, kMaxCells + 1> before;
    before[0] = 0;
    KindSet all = 0;
    for (int i = 0; i < length; ++i) {
      before[i + 1] = all |= KindSet{1} << board.kinds[line.first + i * step];
    }
    const KindSet left = before[line.place];
    const Coin& coin = coins_[kind];
    const KindSet reversed = (left & coin.later[axis]) | (all & ~left & coin.earlier[axis]);
    const int at_home = std::popcount(reversed & line.at_home);
    const int others = std::popcount(reversed) - at_home;
    const int if_at_home = at_home * line.reversed + others * weights_.half_reversed;
    return line.at_home >> kind & 1 ? if_at_home : at_home * weights_.half_reversed;
  }

  int open_lines(LargeCellSet wrong) const {
    int sum = 0;
    for (const LargeCellSet band : bands_) sum += (wrong & band) != 0;
    return sum * weights_.open_line;
  }

  ScoreWeights weights_;
  Grid grid_;
  Board target_;
  std::vector<Coin> coins_;
  std::array<std::array<uint8_t, kDirections>, kMaxCells>
      beside_;  // off the board: the cell itself
  std::array<std::array<Line, 2>, kMaxCells> lines_;
  std::vector<LargeCellSet> bands_;  // from an edge up to a line, short of the target's gap
};

}  // namespace coinsolve::change

#include "change/approximate/fitted_score.hpp"

#include <cstdlib>

namespace coinsolve::change {

int FittedScore::score_alone(int cell, int home) const {
  if (cell == home) return 0;
  const int rows = std::abs(grid_.row(cell) - grid_.row(home));
  const int cols = std::abs(grid_.col(cell) - grid_.col(home));
  // The fit saw no distance above 6, and cubes would soon swamp the rest.
  const auto cube = [](int steps) { return steps * std::min(steps * steps, 36); };
  int sum = weights_.away + (weights_.distance - kPerMove) * (rows + cols) +
            weights_.product * rows * cols + weights_.half_cubes * (cube(rows) + cube(cols)) / 2;
  for (int way = 0; way < kDirections; ++way) {
    if (grid_.has_exit(home, way)) continue;
    if (grid_.has_exit(cell, way)) sum += weights_.off_edge;
    if (grid_.has_exit(target_.gap, way))
      sum += weights_.edge_away + weights_.edge_distance * (rows + cols);
  }
  return sum;
}

FittedScore::FittedScore(const Puzzle& puzzle, const ScoreWeights& weights)
    : weights_(weights), grid_(puzzle.grid), target_(*puzzle.target), coins_(puzzle.counts.size()) {
  const auto place = [&](int cell, int axis) { return axis ? grid_.row(cell) : grid_.col(cell); };
  for (int cell = 0; cell < grid_.size(); ++cell) {
    for (int way = 0; way < kDirections; ++way) {
      beside_[cell][way] = uint8_t(cell + (grid_.has_exit(cell, way) ? grid_.offset(way) : 0));
    }
    for (const int axis : {0, 1}) {
      const bool is_edge =
          !grid_.has_exit(cell, axis ? kLeft : kUp) || !grid_.has_exit(cell, axis ? kRight : kDown);
      Line& line = lines_[cell][axis];
      line = {0, axis ? grid_.col(cell) : cell - grid_.col(cell), place(cell, axis),
              is_edge ? weights_.reversed_on_edge : weights_.reversed};
      for (int other = 0; other < grid_.size(); ++other) {
        if (other == target_.gap || place(other, 1 - axis) != place(cell, 1 - axis)) continue;
        line.at_home |= KindSet{1} << target_.kinds[other];
      }
    }
  }
  for (int home = 0; home < grid_.size(); ++home) {
    if (home == target_.gap) continue;
    Coin& coin = coins_[target_.kinds[home]];
    coin.home = home;
    for (int cell = 0; cell < grid_.size(); ++cell) {
      coin.alone[cell] = int16_t(score_alone(cell, home));
      if (cell == home || cell == target_.gap) continue;
      const int other = target_.kinds[cell];
      const int down = place(cell, 1) - place(home, 1), right = place(cell, 0) - place(home, 0);
      if (right) (right < 0 ? coin.earlier : coin.later)[0] |= KindSet{1} << other;
      if (down) (down < 0 ? coin.earlier : coin.later)[1] |= KindSet{1} << other;
      for (int way = 0; way < kDirections; ++way) {
        const int steps = std::abs(down - (way == kDown) + (way == kUp)) +
                          std::abs(right - (way == kRight) + (way == kLeft));
        coin.drift[way][other] = int8_t(weights_.drift * std::min(steps, 4));
      }
    }
  }
  for (const int axis : {0, 1}) {
    const int last_gap = place(target_.gap, axis);
    for (int line = 0; line < (axis ? grid_.rows() : grid_.cols()); ++line) {
      LargeCellSet band = 0;
      for (int cell = 0; cell < grid_.size(); ++cell) {
        const int own = place(cell, axis);
        band |= LargeCellSet{line < last_gap ? own <= line : own >= line} << cell;
      }
      if (line != last_gap) bands_.push_back(band);
    }
  }
}

// Each pair is met from both of its coins.
int FittedScore::of(const Board& board) const {
  int alone = open_lines(cells_that_differ(board.kinds, target_.kinds)), pairs = 0;
  for (int cell = 0; cell < grid_.size(); ++cell) {
    if (cell == board.gap) continue;
    const int kind = board.kinds[cell];
    alone += coins_[kind].alone[cell];
    for (int way = 0; way < kDirections; ++way) {
      pairs += coins_[kind].drift[way][board.kinds[beside_[cell][way]]];
    }
    pairs += reversals(board, kind, 0, cell) + reversals(board, kind, 1, cell);
  }
  return alone + pairs / 2;
}

}  // namespace coinsolve::change

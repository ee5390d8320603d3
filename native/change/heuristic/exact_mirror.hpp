// The true distance from the mirror goal, out of the full table.
#pragma once

#include <span>

#include "change/answers.hpp"
#include "change/pdb/mirror_table.hpp"

namespace coinsolve::change {

class ExactMirror {
 public:
  using State = int;

  explicit ExactMirror(const MirrorTable& table) : table_(&table) {}

  const MirrorTable& table() const { return *table_; }
  int load(const Board& board, State& distance) const { return distance = table_->distance(board); }

  template <bool>
  void start(State, State& distance, const auto& kinds, Slide slide) const {
    Board board = board_of(kinds, slide.to);
    board.slide(slide.from);
    load(board, distance);
  }

  int finish(State distance, Slide) const { return distance; }

  // Needs no search. Taking the first move that leads one step nearer gives the alphabetically
  // first solution.
  void solve(std::span<const OpenBoard> boards, Answers& answers, Budget& budget) const;

 private:
  const MirrorTable* table_;
};

}  // namespace coinsolve::change

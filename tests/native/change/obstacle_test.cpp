#include <doctest/doctest.h>

#include "change/puzzles.hpp"

namespace coinsolve::change {

TEST_CASE("just the boards that cannot be solved have an obstacle") {
  for (const Puzzle& puzzle : {puzzle_of(2, "ab_cde", true), puzzle_of(3, "_abcda", true),
                               puzzle_of(2, "abc_", true), puzzle_of(1, "aba_c", true),
                               puzzle_of(7, "aabbcc_", false), puzzle_of(3, "aaabc_", false)}) {
    INFO(puzzle.name());
    const TrueDistances truth(puzzle);
    size_t misjudged = 0;
    for (const Board& board : every_board(puzzle)) {
      misjudged += truth.can_solve(board) != (puzzle.obstacle(board) == Obstacle::kNone);
    }
    CHECK(misjudged == 0);
  }
}

}  // namespace coinsolve::change

#include "change/approximate/beam.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "budgets.hpp"
#include "change/approximate/approximate.hpp"
#include "change/approximate/fitted_score.hpp"
#include "change/approximate/squared_distances.hpp"
#include "change/puzzles.hpp"
#include "support/random.hpp"

namespace coinsolve::change {
namespace {

// Each of `kinds` values in turn, then the gap.
Puzzle cyclic_puzzle(const Grid& grid, int kinds, bool with_target, Board& board) {
  std::vector<int32_t> cells(grid.size());
  for (int cell = 0; cell + 1 < grid.size(); ++cell) cells[cell] = 1 + cell % kinds;
  const CoinSet coins(grid, cells.data(), with_target);
  board = *coins.encode(cells.data());
  return coins.puzzle(grid, with_target ? cells.data() : nullptr);
}

int random_move(const Grid& grid, const Board& board, Random& random) {
  const Grid::Neighbours& around = grid.neighbours(board.gap);
  return around.cells[random.below(around.count)];
}

template <class Score>
void check_follows_moves(const Puzzle& puzzle, Board board) {
  const Score score(puzzle);
  int sum = score.of(board);
  if (puzzle.target) CHECK(sum == 0);
  Random random(1);
  for (int step = 0; step < 200; ++step) {
    const int from = random_move(puzzle.grid, board, random);
    sum += score.change(board, from);
    board.slide(from);
    CHECK(sum == score.of(board));
  }
}

TEST_CASE("scores follow the moves, and vanish at a target") {
  Board board;
  for (const bool with_target : {false, true}) {
    for (const int kinds : {2, 3, 4, 11, 12}) {
      for (const Grid& grid : {Grid(5, 5), Grid(7, 9)}) {
        const Puzzle puzzle = cyclic_puzzle(grid, kinds, with_target, board);
        check_follows_moves<SquaredDistances>(puzzle, board);
      }
    }
  }
  for (const Grid& grid : {Grid(3, 4), Grid(8, 8), Grid(2, 32), Grid(9, 1)}) {
    const Puzzle puzzle = cyclic_puzzle(grid, grid.size(), true, board);
    check_follows_moves<FittedScore>(puzzle, board);
  }
}

TEST_CASE("a beam solves hard boards in fewer moves than row by row") {
  for (const bool with_target : {false, true}) {
    Board board;
    const Puzzle puzzle = cyclic_puzzle(Grid(5, 5), with_target ? 24 : 12, with_target, board);
    Random random(1);
    for (int step = 0; step < 10'000; ++step) board.slide(random_move(puzzle.grid, board, random));
    const Moves plain = solve_row_by_row(puzzle, board);
    CHECK(puzzle.is_solved_by(board, plain));

    // With no end to the time, memory alone sets the width, and so the result.
    const BeamOptions options{
        .longest = int(plain.size()) - 1, .seconds = 1e9, .bytes = 2e6, .seed = 1};
    const auto search = [&](int threads) {
      Budget budget(test_limits(threads));
      const auto loaded = first_tier(puzzle, Method::kIda, budget);
      uint64_t nodes = 0;
      return beam_search(puzzle, board, loaded.heuristic, options, nodes, budget);
    };
    const Moves moves = search(1);
    CHECK(puzzle.is_solved_by(board, moves));
    CHECK(moves.size() < 0.8 * plain.size());
    CHECK(search(3) == moves);
  }
}

}  // namespace
}  // namespace coinsolve::change

// Every shortest solution of one board, as a graph of the boards that they pass through.
//
// A move belongs to a shortest solution exactly if it leads one step nearer to the goal. A full
// table tells that, or else the solver does. The solver is asked only for lengths, so its duplicate
// pruning drops no solution here. Each board is in the graph once, however many solutions meet in
// it.
#pragma once

#include <vector>

#include "change/answers.hpp"
#include "change/puzzle.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

class Solutions {
 public:
  // `length` is the answer for this one board. It is worked out first, unless it is known already.
  // An unsolvable board has no solutions.
  Solutions(const Puzzle& puzzle, const Board& board, Answers& length, Budget& budget);

  uint64_t count() const { return nodes_.empty() ? 0 : nodes_[0].solutions; }
  // By its place in alphabetical order, which is below `count()`.
  Moves at(uint64_t place) const;

 private:
  struct Node {
    uint8_t ways_back = 0;  // a bit for each direction in which lies a node that leads here
    std::array<uint32_t, kDirections> next{};  // 0 where a move leads no nearer
    uint64_t solutions = 0;                    // from here
  };
  struct Move;

  void add_layers(const Puzzle& puzzle, const Board& board, int length, Budget& budget);
  static void keep_nearer(const Puzzle& puzzle, std::vector<Move>& moves, int length,
                          Budget& budget);
  void list_moves(const Grid& grid, const std::vector<Board>& layer,
                  std::vector<Move>& moves) const;
  void add_layer(std::vector<Move>& moves, std::vector<Board>& layer);
  void count_backward();

  std::vector<Node> nodes_;  // layer by layer, from the board to the goals
};

}  // namespace coinsolve::change

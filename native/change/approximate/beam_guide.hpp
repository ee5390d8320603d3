// A heuristic as the beam search sees it: behind one virtual call for a batch of moves, so that
// only that loop is compiled for each heuristic.
#pragma once

#include <memory>
#include <span>

#include "change/heuristic/any_heuristic.hpp"

namespace coinsolve::change {

class BeamGuide {
 public:
  static constexpr size_t kMostMoves = 64;  // in one call

  // The heuristic's State follows it in memory.
  struct alignas(16) Node {
    Board board;
    uint8_t last_gap;
    uint32_t hash;
    int score;
  };

  struct Estimate {
    int bound;  // admissible
    int rank;   // in eighths of a move: finer than the bound, and no bound itself
  };

  struct Move {
    const Node* parent;
    Node* child;
    int from;
    Estimate estimate;
  };

  virtual ~BeamGuide() = default;

  // Of a node with its State.
  virtual size_t node_bytes() const = 0;
  // Fills the State from the node's board.
  virtual void load(Node& node) const = 0;
  // Fills each move's estimate and its child's State, and leaves the rest of the child alone.
  virtual void evaluate(std::span<Move> moves) const = 0;
};

std::unique_ptr<BeamGuide> make_beam_guide(const Grid& grid, const AnyHeuristic& heuristic,
                                           bool fast);

}  // namespace coinsolve::change

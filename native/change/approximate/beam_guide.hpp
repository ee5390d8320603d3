// A heuristic as the beam search sees it: behind one virtual call for a batch of moves, so that
// only that loop is compiled for each heuristic.
#pragma once

#include <cstdlib>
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

template <Heuristic Bound>
class Guide final : public BeamGuide {
 public:
  Guide(const Grid& grid, const Bound& heuristic, bool fast)
      : cols_(grid.cols()), heuristic_(heuristic), fast_(fast) {}

  size_t node_bytes() const override { return sizeof(Whole); }

  void load(Node& node) const override {
    heuristic_.load(node.board, static_cast<Whole&>(node).state);
  }

  void evaluate(std::span<Move> moves) const override {
    dispatch(fast_, [&] { follow(moves); });
  }

 private:
  using State = typename Bound::State;
  struct Whole : Node {
    State state;
  };
  static_assert(alignof(Whole) <= 64 && std::is_trivially_copyable_v<Whole>);

  static Slide slide_of(const Move& move) {
    const Board& board = move.parent->board;
    return {board.kinds[move.from], move.from, board.gap};
  }

  static const State& parent_of(const Move& move) {
    return static_cast<const Whole*>(move.parent)->state;
  }
  static State& child_of(const Move& move) { return static_cast<Whole*>(move.child)->state; }

  COINSOLVE_HOT void follow(std::span<Move> moves) const
    requires OnePass<Bound>
  {
    for (const Move& move : moves) {
      const Slide slide = slide_of(move);
      const Kinds& kinds = move.parent->board.kinds;
      if (std::abs(slide.from - slide.to) == cols_) {
        heuristic_.template start<true>(parent_of(move), child_of(move), kinds, slide);
      } else {
        heuristic_.template start<false>(parent_of(move), child_of(move), kinds, slide);
      }
    }
    for (Move& move : moves) {
      const int bound = heuristic_.finish(child_of(move), slide_of(move));
      move.estimate = {bound, 8 * bound};
    }
  }

  // A bound must take the largest sum, but their mean tells more boards apart.
  COINSOLVE_HOT void follow(std::span<Move> moves) const
    requires(!OnePass<Bound>)
  {
    const size_t passes = heuristic_.passes();
    std::array<AdditivePdb::Probe, kMostMoves> probes[kMostPartitions];
    for (size_t pass = 0; pass < passes; ++pass) {
      for (size_t m = 0; m < moves.size(); ++m)
        heuristic_.start(parent_of(moves[m]), slide_of(moves[m]), pass, probes[pass][m]);
    }
    for (size_t pass = 0; pass < passes; ++pass) {
      for (size_t m = 0; m < moves.size(); ++m) probes[pass][m].aim();
    }
    for (size_t m = 0; m < moves.size(); ++m) {
      int total = 0;
      for (size_t pass = 0; pass < passes; ++pass) total += probes[pass][m].finish();
      heuristic_.follow(parent_of(moves[m]), probes, m, child_of(moves[m]));
      moves[m].estimate = {AdditivePdb::estimate(child_of(moves[m])), 8 * total / int(passes)};
    }
  }

  int cols_;
  Bound heuristic_;
  bool fast_;
};

inline std::unique_ptr<BeamGuide> make_beam_guide(const Grid& grid, const AnyHeuristic& heuristic,
                                                  bool fast) {
  const auto make = [&]<Heuristic Bound>(const Bound& chosen) -> std::unique_ptr<BeamGuide> {
    return std::make_unique<Guide<Bound>>(grid, chosen, fast);
  };
  return std::visit(make, heuristic);
}

}  // namespace coinsolve::change

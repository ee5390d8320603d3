#include "change/approximate/beam_guide.hpp"

#include <cstdlib>
#include <type_traits>

#include "support/cpu.hpp"

namespace coinsolve::change {
namespace {

// A bound must take the largest of several views, but their mean tells more boards apart.
template <Heuristic Bound>
int rank_of(const Bound& heuristic, const typename Bound::State& state, int bound) {
  if constexpr (requires { &Bound::rank; }) {
    return heuristic.rank(state);
  } else {
    return 8 * bound;
  }
}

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
    dispatch(fast_, [&] {
      for (const Move& move : moves) start(move);
      if constexpr (Probing<Bound>) {
        for (const Move& move : moves)
          heuristic_.go_on(static_cast<Whole*>(move.child)->state, slide_of(move));
      }
      for (Move& move : moves) finish(move);
    });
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

  COINSOLVE_HOT void start(const Move& move) const {
    const Whole& parent = *static_cast<const Whole*>(move.parent);
    State& state = static_cast<Whole*>(move.child)->state;
    const Slide slide = slide_of(move);
    if (std::abs(slide.from - slide.to) == cols_) {
      heuristic_.template start<true>(parent.state, state, parent.board.kinds, slide);
    } else {
      heuristic_.template start<false>(parent.state, state, parent.board.kinds, slide);
    }
  }

  COINSOLVE_HOT void finish(Move& move) const {
    State& state = static_cast<Whole*>(move.child)->state;
    const int bound = heuristic_.finish(state, slide_of(move));
    move.estimate = {bound, rank_of(heuristic_, state, bound)};
  }

  int cols_;
  Bound heuristic_;
  bool fast_;
};

}  // namespace

std::unique_ptr<BeamGuide> make_beam_guide(const Grid& grid, const AnyHeuristic& heuristic,
                                           bool fast) {
  const auto make = [&]<Heuristic Bound>(const Bound& chosen) -> std::unique_ptr<BeamGuide> {
    return std::make_unique<Guide<Bound>>(grid, chosen, fast);
  };
  return std::visit(make, heuristic);
}

}  // namespace coinsolve::change

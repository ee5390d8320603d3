#include "change/ida_star.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "support/wide.hpp"

namespace coinsolve::change {
namespace {

constexpr int kWidestBatch = 32, kMostChildren = kDirections * kWidestBatch;
constexpr int kNodesPerWidening = 16;
constexpr uint64_t kNodesPerReport = 256;

// A node remembers how its path began: a 1 bit, then two bits a move. The search for the rest of a
// longer solution starts again from there, in a tiny part of the tree.
constexpr uint64_t kNoMoves = 1, kFullPath = uint64_t{1} << 2 * kPrefixMoves;

// The prefixes that begin with a node's path lie from `first` up to `first + count`.
struct Prefixes {
  explicit Prefixes(uint64_t path)
      : count(kFullPath >> (std::bit_width(path) - 1)), first(path * count - kFullPath) {}

  Prefix count, first;
};

// A move within a batch. The fields are bytes, so two moves are renumbered by one addition.
struct Move {
  uint8_t parent, child, direction, from;
};
static_assert(sizeof(Move) == 4 && kMostChildren <= 256);

// The moves from one cell in some of the directions, the alphabetically last as child 0.
struct Exits {
  std::array<std::array<Move, 2>, 2> moves;  // sideways, then vertical
  std::array<uint8_t, 2> counts;
};
template <int kCells>
using ExitTable = std::array<std::array<Exits, 1 << kDirections>, kCells>;  // [gap][directions]

template <int kCells>
ExitTable<kCells> tabulate_exits(const Grid& grid) {
  ExitTable<kCells> table{};
  for (int gap = 0; gap < grid.size(); ++gap) {
    for (int direction = kDirections; direction-- > 0;) {
      if (!grid.has_exit(gap, direction)) continue;
      const bool vertical = direction == kUp || direction == kDown;
      const auto from = uint8_t(gap + grid.offset(direction));
      for (unsigned allowed = 0; allowed < table[gap].size(); ++allowed) {
        if (!(allowed >> direction & 1)) continue;
        Exits& exits = table[gap][allowed];
        const auto child = uint8_t(exits.counts[0] + exits.counts[1]);
        exits.moves[vertical][exits.counts[vertical]++] = {0, child, uint8_t(direction), from};
      }
    }
  }
  return table;
}

// Depth first, but a batch of nodes at a time, so that their cache misses overlap. The stack holds
// the open nodes, with the alphabetically first on top:
//
//   | nodes that wait for a later turn | the subtree under way:  ...  | batch |
//   0                                  floor_                                 open_
//
// A node has room for `kCells` cells, since copying it is much of the work.
template <Heuristic Bound, int kCells>
class Ida final : public Searcher {
 public:
  Ida(const Puzzle& puzzle, const Bound& heuristic, bool exact, const MoveAutomaton& automaton,
      bool fast)
      : puzzle_(puzzle),
        heuristic_(heuristic),
        automaton_(automaton),
        exact_(exact),
        fast_(fast),
        exits_(tabulate_exits<kCells>(puzzle.grid)) {}

  std::unique_ptr<Searcher> clone() const override {
    auto copy = std::make_unique<Ida>(puzzle_, heuristic_, exact_, automaton_, fast_);
    copy->root_ = root_;
    copy->effort_ = effort_;
    return copy;
  }
  bool is_exact() const override { return exact_; }

  int load(const Board& board) override {
    std::copy_n(board.kinds.begin(), kCells, root_.kinds.begin());
    root_.gap = board.gap;
    effort_ = 0;
    return heuristic_.load(board, root_.state);
  }

  Result search(int threshold, Prefix from, int split_depth, SearchControl& control,
                Moves& moves) override {
    moves.clear();
    if (threshold == 0) return Result::kNone;
    Node start = root_;
    start.moves_left = int16_t(threshold);
    // A prefix of half the moves is fine enough, and no solution is met on the way down to it.
    const int cut = 2 * std::max(0, kPrefixMoves - threshold / 2);
    reported_ = from_ = from >> cut << cut;
    is_from_root_ = true;
    Result result = search_below(start, split_depth, control);
    while (result == Result::kFound && follow_solution(start, moves)) {
      from_ = 0;
      is_from_root_ = false;
      result = search_below(start, kNoSplit, control);
      COINSOLVE_ASSERT(result != Result::kNone);
    }
    return result;
  }

 private:
  struct alignas(32) Node {
    std::array<Kind, kCells> kinds;
    uint8_t gap, last_gap;
    MoveAutomaton::State automaton_state = MoveAutomaton::kStart;
    int16_t moves_left;
    alignas(32) typename Bound::State state;
    uint64_t path = kNoMoves;
  };

  // Adds the moves that the last search remembered. False if they are the whole solution, and
  // otherwise `node` is the one that they lead to.
  bool follow_solution(Node& node, Moves& moves) const {
    const bool whole = node.moves_left <= kPrefixMoves;
    for (int i = std::min<int>(node.moves_left, kPrefixMoves), from = node.gap; i-- > 0;) {
      const int direction = int(solution_ >> 2 * i & 3);
      from += puzzle_.grid.offset(direction);
      moves += char(direction);
      if (whole) continue;
      const Node parent = node;
      if (direction == kUp || direction == kDown) {
        start<true>(parent, node, direction, uint8_t(from));
      } else {
        start<false>(parent, node, direction, uint8_t(from));
      }
      finish(node);
    }
    node.path = kNoMoves;
    return !whole;
  }

  Result search_below(const Node& start, int split_depth, SearchControl& control) {
    while (open_ > 0) spare_[spares_++] = stack_[--open_];
    reserve_nodes();
    *(stack_[open_++] = spare_[--spares_]) = start;
    solution_ = 0;
    const Result result = dispatch(fast_, [&] { return descend(split_depth, control); });
    control.count(std::exchange(unreported_, 0));
    return result;
  }

  // Above the split depth, nodes go one at a time, so that every thread meets the subtrees in the
  // same order. Each subtree that this thread claims is searched to its end.
  COINSOLVE_HOT Result descend(int split_depth, SearchControl& control) {
    const int split_at = stack_[0]->moves_left - std::max(split_depth, 0);
    for (floor_ = open_; open_ > 0;) {
      size_t width = 1;
      if (open_ > floor_) {
        const uint64_t earned = std::min<uint64_t>(kWidestBatch, 1 + effort_ / kNodesPerWidening);
        width = std::min<size_t>(earned, open_ - floor_);
      } else if (solution_) {
        break;
      } else if (is_searched_already(*stack_[open_ - 1])) {
        spare_[spares_++] = stack_[--open_];
        continue;
      } else if (stack_[open_ - 1]->moves_left > split_at || is_begun(*stack_[open_ - 1])) {
        floor_ = SIZE_MAX;
      } else if (split_depth == kNoSplit || control.claim_subtree()) {
        floor_ = open_ - 1;
      } else {
        spare_[spares_++] = stack_[--open_];
        continue;
      }
      // An easy board never earns a batch, and should not pay for the loops of one.
      width == 1 ? expand<1>(1) : expand<kWidestBatch>(width);
      effort_ += width;
      if ((unreported_ += width) >= kNodesPerReport && !report(control)) return Result::kStopped;
    }
    return solution_ ? Result::kFound : Result::kNone;
  }

  bool is_begun(const Node& node) const { return from_ && Prefixes(node.path).first < from_; }
  bool is_searched_already(const Node& node) const {
    return is_begun(node) && from_ - Prefixes(node.path).first >= Prefixes(node.path).count;
  }

  // All that comes before the top of the stack is searched, but a solution there must stay open.
  COINSOLVE_NOINLINE bool report(SearchControl& control) {
    if (is_from_root_ && !solution_ && open_ > 0)
      reported_ = Prefixes(stack_[open_ - 1]->path).first;
    return control.should_continue(std::exchange(unreported_, 0), reported_);
  }

  // Replaces the top `width` nodes by those of their children that the heuristic lets through.
  template <size_t kMost>
  COINSOLVE_HOT void expand(size_t width) {
    reserve_nodes();
    Node** const parents = &stack_[open_ -= width];
    std::array<uint8_t, kWidestBatch> allowed;
    if constexpr (Probing<Bound>) {
      for (size_t i = 0; i < width; ++i)
        allowed[i] = uint8_t(automaton_.allowed(parents[i]->automaton_state));
      if (heuristic_.can_probe()) probe(parents, width, allowed.data());
    }
    std::array<std::array<Move, 2 * kWidestBatch>, 2> moves;  // sideways, then vertical
    std::array<size_t, 2> counts{};
    for (size_t i = 0; i < width; ++i) {
      const Node& parent = *parents[i];
      const Exits& exits =
          exits_[parent.gap]
                [Probing<Bound> ? allowed[i] : automaton_.allowed(parent.automaton_state)];
      const uint64_t numbers = (i | (counts[0] + counts[1]) << 8) * 0x1'0000'0001;
      for (const bool vertical : {false, true}) {
        const uint64_t pair = std::bit_cast<uint64_t>(exits.moves[vertical]) + numbers;
        std::memcpy(&moves[vertical][counts[vertical]], &pair, sizeof pair);
        counts[vertical] += exits.counts[vertical];
      }
    }
    static_assert(std::endian::native == std::endian::little);

    const size_t count = counts[0] + counts[1];
    Node** const children = &spare_[spares_ - count];
    for (const Move& move : std::span(moves[1].data(), counts[1])) {
      start<true>(*parents[move.parent], *children[move.child], move.direction, move.from);
    }
    for (const Move& move : std::span(moves[0].data(), counts[0])) {
      start<false>(*parents[move.parent], *children[move.child], move.direction, move.from);
    }
    if constexpr (Probing<Bound>) {
      for (const Node* child : std::span(children, count))
        heuristic_.go_on(child->state, last_slide(*child));
    }
    std::array<Node*, std::max<size_t>(4, kMost)> expanded;
    copy_wide<sizeof expanded>(expanded.data(), parents);

    Node **kept = parents, **cut = children;
    for (size_t i = 0; i < count; ++i) {
      Node* const child = children[i];
      const int left = child->moves_left;
      size_t keep = finish(*child) <= left;
      if (left == 0) [[unlikely]] {
        // The nodes under a solution come later in the alphabet. Those to come may hold an earlier.
        if (keep && is_goal(*child)) {
          solution_ = child->path;
          floor_ = size_t(kept - stack_.data());
        }
        keep = 0;
      }
      *kept = *cut = child;
      kept += keep;
      cut += 1 - keep;
    }
    copy_wide<sizeof expanded>(cut, expanded.data());
    open_ = size_t(kept - stack_.data());
    spares_ = size_t(cut - spare_.data()) + width;
  }

  // Takes from each parent's allowed directions those that a probe cuts.
  COINSOLVE_HOT void probe(Node* const* parents, size_t width, uint8_t* allowed) const {
    std::array<Move, kMostChildren + 2> moves;
    size_t count = 0;
    for (size_t i = 0; i < width; ++i) {
      const Exits& exits = exits_[parents[i]->gap][allowed[i]];
      for (const bool vertical : {false, true}) {
        const uint64_t pair = std::bit_cast<uint64_t>(exits.moves[vertical]) + i * 0x1'0000'0001;
        std::memcpy(&moves[count], &pair, sizeof pair);
        count += exits.counts[vertical];
      }
    }
    std::array<decltype(heuristic_.start_probe(root_.state, {})), kMostChildren> probes;
    for (size_t m = 0; m < count; ++m) {
      const Node& parent = *parents[moves[m].parent];
      const int from = moves[m].from;
      probes[m] = heuristic_.start_probe(parent.state, {parent.kinds[from], from, parent.gap});
    }
    for (size_t m = 0; m < count; ++m) heuristic_.go_on(probes[m]);
    for (size_t m = 0; m < count; ++m) {
      const bool is_cut =
          heuristic_.finish_probe(probes[m]) >= parents[moves[m].parent]->moves_left;
      allowed[moves[m].parent] ^= uint8_t(is_cut << moves[m].direction);
    }
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(const Node& __restrict parent, Node& __restrict child,
                           unsigned direction, uint8_t from) const {
    const Slide slide{parent.kinds[from], from, parent.gap};
    copy_wide<offsetof(Node, state)>(&child, &parent);
    child.kinds[slide.to] = Kind(slide.kind);
    child.kinds[slide.from] = kNoCoin;
    child.gap = uint8_t(slide.from);
    child.last_gap = uint8_t(slide.to);
    child.automaton_state = automaton_.next(parent.automaton_state, direction);
    child.moves_left = int16_t(parent.moves_left - 1);
    child.path = parent.path < kFullPath ? parent.path << 2 | direction : parent.path;
    heuristic_.template start<kVertical>(parent.state, child.state, parent.kinds, slide);
  }

  COINSOLVE_NOINLINE bool is_goal(const Node& node) const {
    return puzzle_.is_goal(board_of(node.kinds, node.gap));
  }

  static Slide last_slide(const Node& node) {
    return {node.kinds[node.last_gap], node.gap, node.last_gap};
  }

  COINSOLVE_HOT int finish(Node& child) const {
    return heuristic_.finish(child.state, last_slide(child));
  }

  COINSOLVE_HOT void reserve_nodes() {
    if (spares_ < kMostChildren) add_nodes();
  }

  // Both lists have room for every node, and for a whole batch to be copied past their end.
  COINSOLVE_NOINLINE void add_nodes() {
    constexpr size_t kNodes = kMostChildren + kWidestBatch;
    std::unique_ptr<Node[]> block(new Node[kNodes]);
    Node* const nodes = blocks_.emplace_back(std::move(block)).get();
    stack_.resize(blocks_.size() * kNodes + kWidestBatch);
    spare_.resize(stack_.size());
    for (size_t i = 0; i < kNodes; ++i) spare_[spares_++] = nodes + i;
  }

  const Puzzle& puzzle_;
  const Bound heuristic_;
  const MoveAutomaton& automaton_;
  const bool exact_, fast_;
  const ExitTable<kCells> exits_;
  Node root_{};
  uint64_t effort_ = 0;  // nodes expanded for this board
  uint64_t unreported_ = 0;
  Prefix from_ = 0, reported_ = 0;
  bool is_from_root_ = true;
  uint64_t solution_ = 0;  // the path of the earliest so far
  std::vector<std::unique_ptr<Node[]>> blocks_;
  std::vector<Node*> stack_, spare_;
  size_t open_ = 0, spares_ = 0;
  size_t floor_ = 0;  // batches take no node from under this height
};

}  // namespace

std::unique_ptr<Searcher> make_ida(const Puzzle& puzzle, const AnyHeuristic& heuristic, bool exact,
                                   const MoveAutomaton& automaton, bool fast) {
  const auto make = [&]<Heuristic Bound>(const Bound& chosen) -> std::unique_ptr<Searcher> {
    if constexpr (std::is_same_v<Bound, Mismatches> || std::is_same_v<Bound, Manhattan>) {
      if (!puzzle.grid.is_small()) {
        return std::make_unique<Ida<Bound, kMaxCells>>(puzzle, chosen, exact, automaton, fast);
      }
    }
    return std::make_unique<Ida<Bound, kMaxSmallCells>>(puzzle, chosen, exact, automaton, fast);
  };
  return std::visit(make, heuristic);
}

}  // namespace coinsolve::change

// The kernel for every heuristic and processor. It tests a batch's moves first, and makes nodes
// only of those that survive.
#pragma once

#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "change/heuristic/additive_pdb.hpp"
#include "change/heuristic/heuristic.hpp"
#include "change/heuristic/kernel.hpp"
#include "change/puzzle.hpp"

namespace coinsolve::change {

// A node has room for `kCells` cells, since copying it is much of the work.
template <Heuristic BoundType, int kCells = kMaxSmallCells>
class ScalarKernel {
 public:
  using Bound = BoundType;
  static constexpr size_t kWidest = OnePass<Bound> ? kWidestBatch : kWidestAdditiveBatch;

  ScalarKernel(const Puzzle& puzzle, const Bound& heuristic, const MoveAutomaton& automaton)
      : puzzle_(puzzle), heuristic_(heuristic), automaton_(automaton), exits_(puzzle.grid.exits()) {
    for (unsigned allowed = 0; allowed < lists_.size(); ++allowed)
      lists_[allowed] = list_of(allowed);
    if constexpr (!OnePass<Bound>) probes_.reset(new Probes[heuristic.passes()]);
    add_nodes();
  }

  const Bound& heuristic() const { return heuristic_; }
  size_t size() const { return open_; }
  Path path() const { return top().path; }
  int moves_left() const { return top().moves_left; }
  void pop() { --open_; }
  void forget_path() { top().path = kEmptyPath; }
  void allow_only(int direction) {
    top().pruning = MoveAutomaton::within(top().pruning, 1 << direction);
  }

  void begin(const Board& board, const typename Bound::State& state, int moves_left) {
    open_ = 1;
    Node& root = top();
    std::copy_n(board.kinds.begin(), kCells, root.kinds.begin());
    root.gap = board.gap;
    root.pruning = MoveAutomaton::within(MoveAutomaton::kStart, exits_[board.gap]);
    root.path = kEmptyPath;
    root.moves_left = moves_left;
    root.state = state;
  }

  // An easy board never earns a batch, and should not pay for the loops of one.
  COINSOLVE_HOT Path expand(size_t width) {
    return width == 1 ? expand_batch(1) : expand_batch(width);
  }

 private:
  static constexpr size_t kMostMoves = kDirections * kWidest;

  using Probes = std::array<AdditivePdb::Probe, kMostMoves>;

  struct alignas(32) Node {
    std::array<Kind, kCells> kinds;
    uint8_t gap;
    MoveAutomaton::State pruning;
    Path path;
    int moves_left;
    alignas(32) typename Bound::State state;
  };

  // A move within a batch. The fields are bytes, so one addition numbers them all.
  struct Move {
    uint8_t parent, child, direction, from;
  };
  static_assert(kMostMoves <= 256 && std::endian::native == std::endian::little);

  // The moves of a gap in cell 0, in some of the directions. The alphabetically last comes first,
  // and so ends lowest on the stack.
  struct MoveList {
    std::array<Move, 4> all;
    std::array<Move, 2> vertical, sideways;
    uint8_t count, verticals;
  };

  struct Batch {
    std::array<Node*, kWidest> parents;
    std::array<Move, kMostMoves> moves;
    std::array<Move, kMostMoves / 2> vertical, sideways;  // the same moves
    size_t count = 0, verticals = 0;
    Node** children;  // spare nodes, by the number of the move

    const Node& parent(const Move& move) const { return *parents[move.parent]; }
    Node*& child(const Move& move) const { return children[move.child]; }
    Slide slide(const Move& move) const {
      return {parent(move).kinds[move.from], move.from, parent(move).gap};
    }
  };

  Node& top() const { return *stack_[open_ - 1]; }

  MoveList list_of(unsigned allowed) const {
    MoveList list{};
    for (uint8_t direction = kDirections; direction-- > 0;) {
      if (!(allowed >> direction & 1)) continue;
      const Move move{0, list.count, direction, uint8_t(puzzle_.grid.offset(direction))};
      if (direction == kUp || direction == kDown) {
        list.vertical[list.verticals++] = move;
      } else {
        list.sideways[list.count - list.verticals] = move;
      }
      list.all[list.count++] = move;
    }
    return list;
  }

  template <size_t kCount>
  COINSOLVE_HOT static void renumber(std::array<Move, kCount> moves, uint32_t numbers, Move* to) {
    auto words = std::bit_cast<std::array<uint32_t, kCount>>(moves);
    for (uint32_t& word : words) word += numbers;
    std::memcpy(to, &words, sizeof words);
  }

  COINSOLVE_HOT Path expand_batch(size_t width) {
    if (open_ >= most_open_) add_nodes();
    Batch batch;
    batch.children = &stack_[open_];
    open_ -= width;
    for (size_t i = 0; i < width; ++i) list_moves(i, batch);
    return push(batch, sift(batch));
  }

  COINSOLVE_HOT void list_moves(size_t parent, Batch& batch) const {
    const Node& node = *(batch.parents[parent] = stack_[open_ + parent]);
    const MoveList& list = lists_[MoveAutomaton::allowed(node.pruning)];
    const auto numbers = uint32_t(parent | batch.count << 8 | size_t{node.gap} << 24);
    renumber(list.all, numbers, &batch.moves[batch.count]);
    if constexpr (OnePass<Bound>) {
      renumber(list.vertical, numbers, &batch.vertical[batch.verticals]);
      renumber(list.sideways, numbers, &batch.sideways[batch.count - batch.verticals]);
      batch.verticals += list.verticals;
    }
    batch.count += list.count;
  }

  // Keeps the moves that the heuristic lets through, in order, and gives their children a state.
  COINSOLVE_HOT size_t sift(Batch& batch) const
    requires OnePass<Bound>
  {
    start<true>(batch, {batch.vertical.data(), batch.verticals});
    start<false>(batch, {batch.sideways.data(), batch.count - batch.verticals});
    size_t kept = 0;
    for (const Move& move : std::span(batch.moves.data(), batch.count)) {
      const int estimate = heuristic_.finish(batch.child(move)->state, batch.slide(move));
      const bool survives = estimate < batch.parent(move).moves_left;
      batch.moves[kept] = move;
      kept += survives;
    }
    return kept;
  }

  template <bool kVertical>
  COINSOLVE_HOT void start(const Batch& batch, std::span<const Move> moves) const {
    for (const Move& move : moves) {
      const Node& __restrict parent = batch.parent(move);
      Node& __restrict child = *batch.child(move);
      heuristic_.template start<kVertical>(parent.state, child.state, parent.kinds,
                                           batch.slide(move));
    }
  }

  // The same, by a pass for each partition over the moves that have survived so far.
  COINSOLVE_HOT size_t sift(Batch& batch)
    requires(!OnePass<Bound>)
  {
    const size_t passes = heuristic_.passes();
    size_t kept = batch.count;
    for (size_t pass = 0; pass < passes; ++pass) {
      Probes& probes = probes_[pass];
      const std::span moves(batch.moves.data(), std::exchange(kept, 0));
      for (const Move& move : moves) {
        heuristic_.start(batch.parent(move).state, batch.slide(move), pass, probes[move.child]);
      }
      for (const Move& move : moves) probes[move.child].aim();
      for (const Move& move : moves) {
        const bool survives = probes[move.child].finish() < batch.parent(move).moves_left;
        batch.moves[kept] = move;
        kept += survives;
      }
    }
    for (const Move& move : std::span(batch.moves.data(), kept)) {
      heuristic_.follow(batch.parent(move).state, probes_.get(), move.child,
                        batch.child(move)->state);
    }
    return kept;
  }

  COINSOLVE_HOT Path push(const Batch& batch, size_t survivors) {
    Path solution = kNoPath;
    Node** top = &stack_[open_];
    for (const Move& move : std::span(batch.moves.data(), survivors)) {
      Node* const child = batch.child(move);
      make_child(batch.parent(move), move, *child);
      if (child->moves_left == 0) [[unlikely]] {
        if (is_goal(*child)) solution = child->path;
        continue;
      }
      batch.child(move) = std::exchange(*top, child);
      top += MoveAutomaton::allowed(child->pruning) != 0;
    }
    open_ = size_t(top - stack_.data());
    return solution;
  }

  COINSOLVE_HOT void make_child(const Node& __restrict parent, const Move& move,
                                Node& __restrict child) const {
    std::memcpy(&child, &parent, offsetof(Node, path));
    child.kinds[parent.gap] = parent.kinds[move.from];
    child.kinds[move.from] = kNoCoin;
    child.gap = move.from;
    child.pruning =
        MoveAutomaton::within(automaton_.next(parent.pruning, move.direction), exits_[move.from]);
    child.path = parent.path < kFullPath ? parent.path << 2 | move.direction : parent.path;
    child.moves_left = parent.moves_left - 1;
  }

  COINSOLVE_NOINLINE bool is_goal(const Node& node) const {
    return puzzle_.is_goal(board_of(node.kinds, node.gap));
  }

  COINSOLVE_NOINLINE void add_nodes() {
    constexpr size_t kNodes = kMostMoves + kWidest;
    std::unique_ptr<Node[]> block(new Node[kNodes]);
    Node* const nodes = blocks_.emplace_back(std::move(block)).get();
    stack_.reserve(stack_.size() + kNodes);
    for (size_t i = 0; i < kNodes; ++i) stack_.push_back(nodes + i);
    most_open_ = stack_.size() - kMostMoves;
  }

  const Puzzle& puzzle_;
  const Bound heuristic_;
  const MoveAutomaton& automaton_;
  const std::array<uint8_t, kMaxCells> exits_;
  std::array<MoveList, 1 << kDirections> lists_;  // by the directions allowed
  std::unique_ptr<Probes[]> probes_;              // by pass
  std::vector<std::unique_ptr<Node[]>> blocks_;
  std::vector<Node*> stack_;  // the open nodes, and then the spare ones
  size_t open_ = 0, most_open_ = 0;
};

}  // namespace coinsolve::change

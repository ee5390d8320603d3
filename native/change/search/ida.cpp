#include "change/search/ida.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "change/search/table_walk.hpp"
#include "support/cpu.hpp"

namespace coinsolve::change {
namespace {

template <class Heuristic>
class Ida final : public Searcher {
 public:
  Ida(const Puzzle& puzzle, Heuristic heuristic, bool fast, bool exact)
      : puzzle_(puzzle), heuristic_(std::move(heuristic)), fast_(fast), exact_(exact) {
    const Grid& grid = puzzle.grid;
    for (int gap = 0; gap < grid.size(); ++gap) {
      for (int last = 0; last < grid.size(); ++last) {
        Exits& exits = exits_[gap][last];
        for (const uint8_t cell : grid.neighbours(gap)) {
          if (cell == last) continue;  // a shortest solution never takes a move straight back
          const bool vertical = grid.row(cell) != grid.row(gap);
          exits.moves[vertical][exits.counts[vertical]++] = code(0, exits.total++, cell);
        }
      }
    }
  }

  std::unique_ptr<Searcher> clone() const override {
    auto copy = std::make_unique<Ida>(puzzle_, heuristic_, fast_, exact_);
    copy->root_ = root_;
    copy->effort_ = effort_;
    return copy;
  }
  bool is_exact() const override { return exact_; }

  int load(const Board& board) override {
    root_.board = board;
    root_.last_gap = board.gap;
    effort_ = 0;
    return dispatch(fast_, [&] { return heuristic_.load(board, root_.state); });
  }

  Result search(int length, int split_depth, SearchControl& control, std::string& moves) override {
    moves.resize(length);
    if (length > 0 && effort_ < kShortSearch && split_depth == kNoSplit) {
      const uint64_t before = effort_;
      const Result result = dispatch(fast_, [&] { return dive(length, moves.data()); });
      control.count(effort_ - before);
      if (result != Result::kStopped) return result;
    }
    while (levels_.size() <= size_t(length)) levels_.emplace_back(new Level);
    const Result result = dispatch(fast_, [&] { return descend(length, split_depth, control); });
    if (result == Result::kFound) {
      for (int depth = length, at = levels_[length]->current(); depth > 0; --depth) {
        const Node& node = levels_[depth]->nodes[at];
        moves[depth - 1] = letter(node.board.gap);
        at = node.parent;
      }
    }
    return result;
  }

 private:
  static constexpr int kWidestBatch = 32, kLevelSize = 3 * kWidestBatch + 1;
  static constexpr int kNodesPerWidening = 16;
  static constexpr uint64_t kNodesPerReport = 256;
  static constexpr uint64_t kShortSearch = 96;

  struct Node {
    Board board;
    uint8_t last_gap, parent;
    alignas(16) typename Heuristic::State state;
  };
  struct Level {
    std::array<Node, kLevelSize> nodes;
    std::array<uint8_t, kLevelSize> kept;  // the nodes that the bound let through
    int next, size;

    int current() const { return kept[next]; }
  };

  // A move is the parent's slot, the child's slot and the cell that the coin leaves, a byte each.
  static uint32_t code(int parent, int child, int from) { return parent << 16 | child << 8 | from; }

  struct Exits {
    std::array<std::array<uint32_t, 2>, 2> moves;  // sideways, then vertical
    std::array<uint8_t, 2> counts;
    uint8_t total;
  };

  // Plain depth-first search on one board, a move at a time. It stops if the search proves long.
  Result dive(int length, char* moves) {
    struct Step {
      typename Heuristic::State state;
      const uint8_t* next;  // among the gap's neighbours
      int gap, last_gap;
    };
    std::array<Step, kShortSearch + 1> path;
    const Grid& grid = puzzle_.grid;
    Board board = root_.board;
    uint64_t effort = effort_ + 1;
    path[0] = {root_.state, grid.neighbours(board.gap).begin(), board.gap, board.gap};
    for (int depth = 0; effort < kShortSearch;) {
      Step &step = path[depth], &child = path[depth + 1];
      if (step.next == grid.neighbours(step.gap).end()) {
        if (depth-- == 0) return effort_ = effort, Result::kNone;
        board.slide(step.last_gap);
        continue;
      }
      const int cell = *step.next++;
      if (cell == step.last_gap) continue;
      const Slide slide{board.kinds[cell], cell, step.gap};
      if (grid.row(cell) == grid.row(step.gap)) {
        heuristic_.template start<false>(step.state, child.state, board, slide);
      } else {
        heuristic_.template start<true>(step.state, child.state, board, slide);
      }
      if (depth + 1 + heuristic_.finish(child.state, slide) > length) continue;
      board.slide(cell);
      moves[depth] = letter(cell);
      if (depth + 1 < length) {
        child.next = grid.neighbours(cell).begin(), child.gap = cell, child.last_gap = step.gap;
        ++depth, ++effort;
      } else if (puzzle_.is_goal(board)) {
        return effort_ = effort, Result::kFound;
      } else {
        board.slide(step.gap);
      }
    }
    return effort_ = effort, Result::kStopped;
  }

  Result descend(int length, int split_depth, SearchControl& control) {
    Level& top = *levels_[0];
    top.nodes[0] = root_;
    top.kept[0] = 0;
    top.next = 0;
    top.size = 1;
    uint64_t unreported = 0;
    for (int depth = 0; depth >= 0;) {
      Level& level = *levels_[depth];
      if (level.next == level.size) {
        --depth;
      } else if (depth == length) {
        if (puzzle_.is_goal(level.nodes[level.current()].board)) {
          return control.count(unreported), Result::kFound;
        }
        ++level.next;
      } else if (depth == split_depth && !control.claim_subtree()) {
        ++level.next;
      } else {
        const auto earned = int(std::min<uint64_t>(kWidestBatch, 1 + effort_ / kNodesPerWidening));
        const int width = depth <= split_depth ? 1 : std::min(earned, level.size - level.next);
        ++depth;
        expand(level, width, *levels_[depth], length - depth);
        effort_ += width;
        if ((unreported += width) >= kNodesPerReport &&
            !control.should_continue(std::exchange(unreported, 0))) {
          return Result::kStopped;
        }
      }
    }
    return control.count(unreported), Result::kNone;
  }

  // Fills `children` from the next `width` nodes, and keeps those whose bound is at most `limit`.
  void expand(Level& level, int width, Level& children, int limit) const {
    std::array<uint32_t, 2 * kWidestBatch> sideways, vertical;
    int sideways_count = 0, vertical_count = 0, count = 0;
    for (int i = level.next, end = level.next += width; i < end; ++i) {
      const Node& parent = level.nodes[level.kept[i]];
      const Exits& exits = exits_[parent.board.gap][parent.last_gap];
      const uint32_t slots = code(level.kept[i], count, 0);
      for (int k = 0; k < 2; ++k) {
        sideways[sideways_count + k] = slots + exits.moves[0][k];
        vertical[vertical_count + k] = slots + exits.moves[1][k];
      }
      sideways_count += exits.counts[0];
      vertical_count += exits.counts[1];
      count += exits.total;
    }
    for (int i = 0; i < vertical_count; ++i) start<true>(level, children, vertical[i]);
    for (int i = 0; i < sideways_count; ++i) start<false>(level, children, sideways[i]);

    int kept = 0;
    for (int i = 0; i < count; ++i) {
      Node& child = children.nodes[i];
      const Slide slide{child.board.kinds[child.last_gap], child.board.gap, child.last_gap};
      const int bound = heuristic_.finish(child.state, slide);
      children.kept[kept] = uint8_t(i);
      kept += bound <= limit;
    }
    children.next = 0;
    children.size = kept;
  }

  template <bool kVertical>
  void start(const Level& level, Level& children, uint32_t move) const {
    const Node& parent = level.nodes[move >> 16];
    Node& child = children.nodes[move >> 8 & 255];
    const Slide slide{parent.board.kinds[move & 255], int(move & 255), parent.board.gap};
    heuristic_.template start<kVertical>(parent.state, child.state, parent.board, slide);
    child.board = parent.board;
    child.board.kinds[slide.to] = Kind(slide.kind);
    child.board.kinds[slide.from] = kNoCoin;
    child.board.gap = uint8_t(slide.from);
    child.last_gap = uint8_t(slide.to);
    child.parent = uint8_t(move >> 16);
  }

  Puzzle puzzle_;
  Heuristic heuristic_;
  bool fast_, exact_;
  std::array<std::array<Exits, kMaxCells>, kMaxCells> exits_{};  // [gap][last gap]
  Node root_{};
  uint64_t effort_ = 0;  // nodes expanded for this board
  std::vector<std::unique_ptr<Level>> levels_;
};

}  // namespace

std::unique_ptr<Searcher> make_searcher(const Puzzle& puzzle, const AnyHeuristic& heuristic,
                                        bool exact, bool fast) {
  const auto make = [&]<class Heuristic>(const Heuristic& chosen) -> std::unique_ptr<Searcher> {
    if constexpr (std::is_same_v<Heuristic, ExactMirror>) {
      return std::make_unique<TableWalk>(puzzle.grid, chosen.table());
    } else {
      return std::make_unique<Ida<Heuristic>>(puzzle, chosen, fast, exact);
    }
  };
  return std::visit(make, heuristic);
}

}  // namespace coinsolve::change

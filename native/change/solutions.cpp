#include "change/solutions.hpp"

#include <algorithm>
#include <cstring>

#include "change/planner/selector.hpp"
#include "change/solver.hpp"
#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

// What a board of a layer may take while the next layer is found.
constexpr double kWorkingBytes = 1024;
constexpr double kBytesWorthChecking = 1 << 20;

}  // namespace

struct Solutions::Move {
  Board after;
  Direction direction;
  uint32_t node;
};

Solutions::Solutions(const Puzzle& puzzle, const Board& board, Answers& length, Budget& budget) {
  if (length.lengths[0] == kUnfinished) Solver(puzzle, {}, length, budget).solve({&board, 1});
  if (length.lengths[0] == kUnsolvable) return;
  nodes_.reserve(2 * size_t(length.lengths[0]) + 1);
  nodes_.emplace_back();
  if (length.lengths[0] > 0) add_layers(puzzle, board, length.lengths[0], budget);
  count_backward();
}

void Solutions::add_layers(const Puzzle& puzzle, const Board& board, int length, Budget& budget) {
  const auto selector = HeuristicSelector::of(puzzle, Method::kAuto, budget);
  const SharedTier tier = selector->start();
  const auto table = tier->exact ? std::optional(selector->load(*tier, budget)) : std::nullopt;
  std::vector<Board> layer{board};
  std::vector<Move> moves;
  Pacer pacer(budget);
  while (length-- > 0) {
    const double bytes = 2.0 * sizeof(Node) * nodes_.size() + kWorkingBytes * layer.size();
    if (bytes > kBytesWorthChecking) budget.require_memory(bytes, "the graph of all solutions");
    list_moves(puzzle.grid, layer, moves);
    pacer.tick(int64_t(moves.size()));
    // Some move leads nearer, so a lone one does.
    if (moves.size() > 1 && table) {
      std::erase_if(moves,
                    [&](Move& move) { return estimate(table->heuristic, move.after) > length; });
    } else if (moves.size() > 1) {
      keep_nearer(puzzle, moves, length, budget);
    }
    add_layer(moves, layer);
  }
}

// After no move do fewer than `length` suffice, so one iteration of IDA* tells for each.
void Solutions::keep_nearer(const Puzzle& puzzle, std::vector<Move>& moves, int length,
                            Budget& budget) {
  Answers answers(moves.size(), false);
  std::fill(answers.bounds.begin(), answers.bounds.end(), int16_t(length));
  Solver solver(puzzle, {.longest = length}, answers, budget);
  for (size_t i = 0; i < moves.size(); ++i) solver.add(moves[i].after, i);
  solver.solve();
  size_t kept = 0;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (answers.lengths[i] == length) moves[kept++] = moves[i];
  }
  moves.resize(kept);
}

// From the last layer of nodes, whose boards are given. A move back to an earlier one is no nearer.
void Solutions::list_moves(const Grid& grid, const std::vector<Board>& layer,
                           std::vector<Move>& moves) const {
  moves.clear();
  moves.reserve(4 * layer.size());
  auto node = uint32_t(nodes_.size() - layer.size());
  for (const Board& board : layer) {
    for (const int cell : grid.neighbours(board.gap)) {
      const Direction direction = grid.direction(board.gap, cell);
      if (nodes_[node].ways_back >> direction & 1) continue;
      moves.push_back({board, direction, node});
      moves.back().after.slide(cell);
    }
    ++node;
  }
}

// Moves that lead to the same board get one node.
void Solutions::add_layer(std::vector<Move>& moves, std::vector<Board>& layer) {
  std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) {
    return std::memcmp(a.after.kinds.data(), b.after.kinds.data(), kMaxCells) < 0;
  });
  layer.clear();
  for (const Move& move : moves) {
    if (layer.empty() || layer.back() != move.after) {
      layer.push_back(move.after);
      nodes_.emplace_back();
    }
    nodes_[move.node].next[move.direction] = uint32_t(nodes_.size() - 1);
    nodes_.back().ways_back |= uint8_t(1 << (kDown - move.direction));
  }
}

void Solutions::count_backward() {
  for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
    for (const uint32_t next : node->next) {
      const uint64_t more = next ? nodes_[next].solutions : 0;
      if (more > UINT64_MAX - node->solutions) throw LimitError("there are 2^64 solutions or more");
      node->solutions += more;
    }
    if (node->solutions == 0) node->solutions = 1;  // only a goal has no move that leads nearer
  }
}

Moves Solutions::at(uint64_t place) const {
  if (place >= count()) throw InputError("there are not so many solutions");
  Moves moves;
  for (uint32_t node = 0, direction = kUp; direction < kDirections;) {
    const uint32_t next = nodes_[node].next[direction];
    const uint64_t solutions = next ? nodes_[next].solutions : 0;
    if (place >= solutions) {
      place -= solutions;
      ++direction;
      continue;
    }
    moves += char(direction);
    node = next;
    direction = kUp;
  }
  return moves;
}

}  // namespace coinsolve::change

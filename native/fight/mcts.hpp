// Monte Carlo tree search (UCT, by Kocsis and Szepesvari), in which each side plays for itself. It
// only ever guides a guess: nothing here is a proof.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "fight/moves.hpp"
#include "fight/turn_bounds.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace coinsolve::fight {

constexpr size_t kMostPlausibleMoves = 16;
constexpr int kTakesListedACoin = 64, kTakesPlayedACoin = 4;
constexpr uint64_t kTurnsASlip = 8;

// The rules card's advice: lose as little as you can, and watch the pennies.
inline int64_t thrift(const Game& game, const Move& move) {
  const int64_t pennies = move.change[0] - (move.coin == 0);
  return game.cents(move.change) - game.values[move.coin] + 4 * pennies * game.values[0];
}

template <class Use>
void for_full_takes(const Position& position, int most_a_coin, Pacer& pacer, const Use& use) {
  MoveGenerator moves(0);
  int coin = -1, takes = 0;
  while (moves.next(position.game, position.hands[position.turn], position.table, pacer)) {
    use(moves.move());
    takes = moves.move().coin == coin ? takes + 1 : 1;
    coin = moves.move().coin;
    if (takes == most_a_coin) moves.skip_rest_of_coin();
  }
}

// The thriftiest, with ties to the smaller coin; but now and then any.
inline Move noisy_move(const Position& position, Random& random, Pacer& pacer) {
  const bool careless = random.next() % kTurnsASlip == 0;
  Move best{};
  int64_t best_score = INT64_MIN;
  for_full_takes(position, kTakesPlayedACoin, pacer, [&](const Move& move) {
    const int64_t score = careless ? int64_t(random.next() >> 1) : thrift(position.game, move);
    if (score > best_score) {
      best_score = score;
      best = move;
    }
  });
  return best;
}

// A seat with more coins than any other can have turns.
inline int sure_winner(const Position& position, const TurnBounds& bounds) {
  int richest = 0, most_coins = 0;
  for (int seat = 0; seat < position.game.seats; ++seat) {
    if (const int coins = count_coins(position.hands[seat]); coins > most_coins) {
      most_coins = coins;
      richest = seat;
    }
  }
  for (int seat = 0; seat < position.game.seats; ++seat) {
    if (seat != richest && bounds.most_of_hand(position.hands[seat]) >= most_coins) return -1;
  }
  return richest;
}

// A few takes to which nothing can be added, the thriftiest first. At least one, and found in a
// moment however many moves there are. The game is not over.
inline std::vector<Move> plausible_moves(const Position& position, Pacer& pacer) {
  std::vector<Move> moves;
  for_full_takes(position, kTakesListedACoin, pacer,
                 [&](const Move& move) { moves.push_back(move); });
  std::stable_sort(moves.begin(), moves.end(), [&](const Move& a, const Move& b) {
    return thrift(position.game, a) > thrift(position.game, b);
  });
  moves.resize(std::min(moves.size(), kMostPlausibleMoves));
  return moves;
}

// The winner when all play thriftily, with some noise. It stops once `bounds` leave no doubt.
inline int play_out(Position position, const TurnBounds& bounds, Random& random, Pacer& pacer) {
  for (;;) {
    if (const int winner = sure_winner(position, bounds); winner >= 0) return winner;
    for (int ply = 0; ply < position.game.seats; ++ply) {
      if (position.is_over()) return position.turn;
      position.play(noisy_move(position, random, pacer));
    }
  }
}

constexpr uint32_t kPlayoutsAStep = 16;
// Until then, play-outs choose a node's moves better than its statistics would.
constexpr uint32_t kVisitsToExpand = 128;
constexpr uint32_t kVisitsToTrust = 1 << 12;
constexpr double kExploration = 0.5;

struct Node {
  Move move;
  uint32_t visits = 0, wins = 0;  // for the side that made the move
  uint32_t first_child = 0, children = 0;
};

// One thread's tree. The root's children come straight after it.
class Tree {
 public:
  Tree(const Position& root, Seats team, const std::vector<Move>& moves, size_t most_nodes,
       uint64_t seed)
      : root_(root), team_(team), bounds_(root.game), most_nodes_(most_nodes), random_(seed) {
    nodes_.push_back({});
    expand(0, moves);
  }

  void grow(uint64_t most_playouts, Budget& budget) {
    Pacer pacer(budget);
    for (uint64_t done; (done = budget.done()) < most_playouts && !is_settled();) {
      budget.poll();
      const uint64_t count = std::min<uint64_t>(kPlayoutsAStep, most_playouts - done);
      for (uint64_t i = 0; i < count; ++i) add_playout(pacer);
      budget.advance(count);
      budget.add_nodes(count);
    }
  }

  const Node& root_move(size_t place) const { return nodes_[1 + place]; }

 private:
  // Whether one move is plainly the best, or all end alike.
  bool is_settled() const {
    const uint32_t visits = nodes_[0].visits;
    uint32_t most_visits = 0, wins = 0;
    for (size_t place = 0; place < nodes_[0].children; ++place) {
      most_visits = std::max(most_visits, root_move(place).visits);
      wins += root_move(place).wins;
    }
    return visits >= kVisitsToTrust &&
           (most_visits >= visits - visits / 32 || wins == 0 || wins == visits);
  }

  void add_playout(Pacer& pacer) {
    Position position = root_;
    path_.clear();
    for (uint32_t node = 0; !position.is_over();) {
      if (nodes_[node].children == 0) {
        if (nodes_[node].visits < kVisitsToExpand || nodes_.size() >= most_nodes_) break;
        expand(node, plausible_moves(position, pacer));
      }
      pacer.tick();
      node = select(nodes_[node]);
      path_.push_back({node, position.side_of(position.turn, team_)});
      position.play(nodes_[node].move);
    }
    const int winner = play_out(position, bounds_, random_, pacer);
    ++nodes_[0].visits;
    for (const auto& [node, side] : path_) {
      ++nodes_[node].visits;
      nodes_[node].wins += has(side, winner);
    }
  }

  void expand(uint32_t node, const std::vector<Move>& moves) {
    nodes_[node].first_child = uint32_t(nodes_.size());
    nodes_[node].children = uint32_t(moves.size());
    for (const Move& move : moves) nodes_.push_back({move});
  }

  // UCB1, with less exploration for the less thrifty moves.
  uint32_t select(const Node& parent) const {
    const double log_visits = std::log(parent.visits + 1.0);
    uint32_t best = 0;
    double best_bound = -1;
    for (uint32_t place = 0; place < parent.children; ++place) {
      const Node& child = nodes_[parent.first_child + place];
      const double visits = child.visits + 1.0;
      const double doubt = kExploration * std::sqrt(log_visits / visits / (1 + place / 2.0));
      if (const double bound = (child.wins + 0.5) / visits + doubt; bound > best_bound) {
        best_bound = bound;
        best = place;
      }
    }
    return parent.first_child + best;
  }

  Position root_;
  Seats team_;
  TurnBounds bounds_;
  size_t most_nodes_;
  Random random_;
  std::vector<Node> nodes_;
  std::vector<std::pair<uint32_t, Seats>> path_;
};

// The plausible moves, most promising first: a guess, and never empty. It plays until the budget's
// time is up, `most_playouts` are played, or more would tell little. Play-outs are counted as the
// budget's progress. Each thread grows a tree, and their visits to the root's moves are added up.
inline std::vector<Move> rank_by_playouts(const Position& root, Seats team, uint64_t seed,
                                          uint32_t most_playouts, Budget& budget) {
  Pacer pacer;
  std::vector<Move> moves = plausible_moves(root, pacer);
  if (moves.size() == 1) return moves;

  budget.begin_stage("play-outs", 0);
  // A vector that grows holds up to three times what it uses.
  const auto most_nodes = size_t(budget.memory() / (3 * sizeof(Node)) / budget.threads());
  Random seeds(seed);
  std::vector<Tree> trees;
  for (int thread = 0; thread < budget.threads(); ++thread) {
    trees.emplace_back(root, team, moves, most_nodes, seeds.next());
  }
  try {
    run_workers(budget, budget.threads(),
                [&](int thread) { trees[thread].grow(most_playouts, budget); });
  } catch (const TimeoutError&) {
    // The usual end.
  }

  std::vector<std::pair<Move, uint64_t>> visited;
  for (size_t place = 0; place < moves.size(); ++place) {
    visited.emplace_back(moves[place], 0);
    for (const Tree& tree : trees) visited.back().second += tree.root_move(place).visits;
  }
  std::stable_sort(visited.begin(), visited.end(),
                   [](auto& a, auto& b) { return a.second > b.second; });
  for (size_t place = 0; place < moves.size(); ++place) moves[place] = visited[place].first;
  return moves;
}

}  // namespace coinsolve::fight

// Small games, and a solver that uses no cut, for the tests to compare with.
#pragma once

#include <map>
#include <vector>

#include "fight/moves.hpp"
#include "support/random.hpp"

namespace coinsolve::fight {

inline Position random_position(Random& random, int seats, int most_coins) {
  const std::vector<int32_t> values{int32_t(1 + random.below(2)), int32_t(3 + random.below(3)),
                                    int32_t(6 + random.below(8))};
  const auto pile = [&] {
    std::vector<int32_t> coins(1 + random.below(most_coins));
    for (int32_t& coin : coins) coin = values[random.below(values.size())];
    return coins;
  };
  std::vector<std::vector<int32_t>> hands(seats);
  for (auto& hand : hands) hand = pile();
  const auto table = pile();
  return Position::from_values(hands, table, 0, Rule(random.below(3)));
}

// Every position that can follow a root.
class PlainSolver {
 public:
  struct Solved {
    Position position;
    bool team_wins;
    int plies;
    std::array<int, kMaxSeats> most_turns;  // on any line of play
  };
  using State = std::pair<std::array<Pile, kMaxSeats>, int>;

  PlainSolver(const Position& root, Seats team) : team_(team) { solve(root); }

  const std::map<State, Solved>& all() const { return solved_; }

  const Solved& solve(const Position& position) {
    const State state{position.hands, position.turn};
    if (const auto found = solved_.find(state); found != solved_.end()) return found->second;
    const bool ours = has(team_, position.turn);
    Solved best{position, position.is_over() ? ours : !ours, 0, {}};
    for (const Move& move : legal_moves(position, pacer_)) {
      const Solved& next = solve(position.after(move));
      const bool wins = next.team_wins == ours, has_won = best.team_wins == ours;
      if (wins ? !has_won || next.plies < best.plies : !has_won && next.plies >= best.plies) {
        best.team_wins = next.team_wins;
        best.plies = next.plies + 1;
      }
      for (int seat = 0; seat < kMaxSeats; ++seat) {
        const int turns = next.most_turns[seat] + (seat == position.turn);
        best.most_turns[seat] = std::max(best.most_turns[seat], turns);
      }
    }
    return solved_.emplace(state, best).first->second;
  }

 private:
  Seats team_;
  Pacer pacer_;
  std::map<State, Solved> solved_;
};

}  // namespace coinsolve::fight

// Which moves to try first. This decides the size of a proof, never its result.
//
// A proof holds every move of the losing side, but only one of the winning side in each position.
// So it is small if the winner's choices seldom fail, and lead again and again to the same
// positions. The strongest moves do not: they give larger proofs than a steady habit does.
#pragma once

#include <algorithm>

#include "fight/position.hpp"
#include "support/cpu.hpp"

namespace coinsolve::fight {

// What a move scores beside the cents that it keeps, in sixteenths of a penny. "Exposed" means that
// an opponent would be the next who can take pennies.
struct Style {
  using ByRank = std::array<int, 3>;  // the second denomination, the third, and the fourth

  int penny = 0, nickel = 0;  // for each one gained
  int exposed_penny = 0;      // against each one left on the table
  int exposed_change = 0;     // and again, for as many as one nickel can take
  ByRank played{}, played_if_exposed{};
};

// Count a penny five times, as it is a turn for almost nothing. Where that ties, play large coins.
constexpr Style kThrift{.penny = 64, .played = {8, 16, 24}, .played_if_exposed = {8, 16, 24}};

// The attackers are the side that is expected to win.
struct Order {
  Style attack, defence;
};

class Ordering {
 public:
  // One turn's scoring.
  struct Weights {
    std::array<int64_t, kMaxDenominations> played, taken;
    int64_t change_left;
  };

  // The root has an order of its own, so that the move it names is the same whichever order ends
  // the proof.
  Ordering(const Game& game, Seats attackers, const Order& order, const Order& at_root);
  static Ordering for_duel(const Game& game);

  COINSOLVE_HOT const Weights& for_turn(const Position& position, int mover, bool is_root) const {
    const bool exposed = game_has_teams_ && is_exposed(position, mover);
    return weights_[is_root][has(attackers_, mover)][exposed];
  }

  // The part of a move's score that is not a sum over its coins.
  int64_t score_of_table(const Weights& weights, int pennies_left) const {
    return weights.change_left * std::min(pennies_left, pennies_a_nickel_);
  }

 private:
  COINSOLVE_HOT bool is_exposed(const Position& position, int mover) const {
    const Game& game = position.game;
    for (int place = 1; place < game.seats; ++place) {
      const int seat = mover + place - (mover + place < game.seats ? 0 : game.seats);
      const auto coins = position.hands[seat].begin();
      if (std::any_of(coins + 1, coins + game.denominations, [](int count) { return count > 0; })) {
        return has(attackers_, seat) != has(attackers_, mover);
      }
    }
    return false;
  }

  Seats attackers_;
  bool game_has_teams_;
  int pennies_a_nickel_;
  Weights weights_[2][2][2];  // by whether the mover is at the root, attacks, and is exposed
};

}  // namespace coinsolve::fight

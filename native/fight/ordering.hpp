// Which moves to try first. This decides the size of a proof, never its result.
//
// A proof holds every move of the losing side, but only one of the winning side in each position.
// So it is small if the winner's choices seldom fail, and lead again and again to the same
// positions. The strongest moves do not: they give larger proofs than a steady habit does.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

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
  Ordering(const Game& game, Seats attackers, const Order& order, const Order& at_root)
      : attackers_(attackers),
        game_has_teams_(game.seats > 2),
        pennies_a_nickel_(game.denominations > 1 ? game.room(1) / game.values[0] : 0) {
    for (const bool is_root : {false, true}) {
      const auto& [attack, defence] = is_root ? at_root : order;
      for (const bool exposed : {false, true}) {
        weights_[is_root][false][exposed] = weigh(game, defence, exposed);
        weights_[is_root][true][exposed] = weigh(game, attack, exposed);
      }
    }
  }

  COINSOLVE_HOT const Weights& for_turn(const Position& position, int mover, bool is_root) const {
    const bool exposed = game_has_teams_ && is_exposed(position, mover);
    return weights_[is_root][has(attackers_, mover)][exposed];
  }

  // The part of a move's score that is not a sum over its coins.
  int64_t score_of_table(const Weights& weights, int pennies_left) const {
    return weights.change_left * std::min(pennies_left, pennies_a_nickel_);
  }

 private:
  // Ranks past the last go on by its mean step.
  static int at_rank(const Style::ByRank& bonuses, int rank) {
    const int last = int(bonuses.size());
    if (rank == 0) return 0;
    return rank <= last ? bonuses[rank - 1] : bonuses.back() * rank / last;
  }

  static Weights weigh(const Game& game, const Style& style, bool exposed) {
    const int64_t penny = game.values[0];
    Weights weights{};
    for (int d = 0; d < game.denominations; ++d) {
      const int64_t cents = 16 * int64_t{game.values[d]};
      const int64_t as_penny = d == 0 ? penny * (style.penny + exposed * style.exposed_penny) : 0;
      const int bonus = at_rank(exposed ? style.played_if_exposed : style.played, d);
      weights.taken[d] = cents + as_penny + (d == 1 ? penny * style.nickel : 0);
      weights.played[d] = penny * bonus - cents - as_penny;
    }
    weights.change_left = -penny * exposed * style.exposed_change;
    return weights;
  }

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

// With three or more players, no one order suits all games: they differ fifty times either way. So
// several take turns over one transposition table (an algorithm portfolio).
struct Turn {
  Order order;
  int share;  // of the nodes
};

// The figures were found by trial, many by hill climbing on smaller hands.
// clang-format off
constexpr Style kSmallCoins{
    .penny = 32, .exposed_penny = 96,
    .played = {-9, -18, -27}, .played_if_exposed = {-9, -18, -27}};
constexpr Style kHoardWithSmallCoins{
    .penny = 64, .exposed_penny = 128,
    .played = {-9, -18, -27}, .played_if_exposed = {-9, -18, -27}};
constexpr Style kHoardWithLargeCoins{
    .penny = 64, .exposed_penny = 128,
    .played = {8, 16, 24}, .played_if_exposed = {8, 16, 24}};
constexpr Style kStarveWithSmallCoins{
    .penny = 32, .nickel = -10, .exposed_penny = 96, .exposed_change = 74,
    .played = {-10, 5, -29}, .played_if_exposed = {-53, 5, -29}};
constexpr Style kStarveWithLargeCoins{
    .penny = 0, .nickel = -26, .exposed_penny = 96, .exposed_change = 74,
    .played = {6, 18, 22}, .played_if_exposed = {6, 72, 22}};
constexpr Style kLargeCoins{
    .penny = 48, .exposed_penny = 112,
    .played = {32, 64, 96}, .played_if_exposed = {32, 64, 96}};
// clang-format on

constexpr Order kHoard{kHoardWithSmallCoins, kHoardWithLargeCoins};
constexpr Order kSmall{kSmallCoins, kLargeCoins};
constexpr Order kStarveSmall{kStarveWithSmallCoins, kLargeCoins};
constexpr Order kStarveLarge{kStarveWithLargeCoins, kLargeCoins};
constexpr Order kThrifty{kThrift, kThrift};

// The larger side plays small coins, which its members can pick up.
constexpr Turn kAgainstOneSeat[] = {{kHoard, 3}, {kSmall, 1}};
constexpr Turn kAgainstNeighbours[] = {{kStarveSmall, 1}, {kSmall, 1}};
constexpr Turn kForLargerSide[] = {{kHoard, 1}, {kStarveSmall, 1}, {kSmall, 1}};
constexpr Turn kForOtherSides[] = {{kStarveLarge, 15}, {kThrifty, 1}};
// As `Tactics::only_order` numbers them.
constexpr Turn kEachOrder[] = {
    {kHoard, 1}, {kSmall, 1}, {kStarveSmall, 1}, {kStarveLarge, 1}, {kThrifty, 1}};

inline int seats_in(Seats side, const Position& position) {
  return std::popcount(side & position.live());
}

// A guess at the winner: more seats, then more cents, then not having to move.
inline Seats favourite(const Position& position, Seats team) {
  const auto strength = [&](Seats side) {
    int32_t cents = 0;
    for (int seat = 0; seat < position.game.seats; ++seat) {
      if (has(side, seat)) cents += position.game.cents(position.hands[seat]);
    }
    return std::pair(seats_in(side, position), cents);
  };
  const Seats movers = position.side_of(position.turn, team);
  const Seats others = position.all_seats() & ~movers;
  return strength(movers) > strength(others) ? movers : others;
}

inline std::span<const Turn> turns_for(const Position& position, Seats attackers) {
  const Seats defenders = position.live() & ~attackers;
  if (std::has_single_bit(defenders)) return kAgainstOneSeat;
  if (seats_in(attackers, position) <= std::popcount(defenders)) return kForOtherSides;
  const Seats to_the_left = defenders << 1 | defenders >> (position.game.seats - 1);
  if (defenders & to_the_left) return kAgainstNeighbours;
  return kForLargerSide;
}

}  // namespace coinsolve::fight

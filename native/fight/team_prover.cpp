#include "fight/team_prover.hpp"

#include <bit>
#include <span>

namespace coinsolve::fight {
namespace {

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

// Turns grow, so that a proof ends even where the table is too small to keep one turn's work.
constexpr uint64_t kFirstShare = 1 << 15, kGrowthDivisor = 8;

int seats_in(Seats side, const Position& position) { return std::popcount(side & position.live()); }

// A guess at the winner: more seats, then more cents, then not having to move.
Seats favourite(const Position& position, Seats team) {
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

std::span<const Turn> turns_for(const Position& position, Seats attackers) {
  const Seats defenders = position.live() & ~attackers;
  if (std::has_single_bit(defenders)) return kAgainstOneSeat;
  if (seats_in(attackers, position) <= std::popcount(defenders)) return kForOtherSides;
  const Seats to_the_left = defenders << 1 | defenders >> (position.game.seats - 1);
  if (defenders & to_the_left) return kAgainstNeighbours;
  return kForLargerSide;
}

}  // namespace

TeamProver::TeamProver(const Position& root, Seats team, Tactics tactics, Budget& budget,
                       ProofCheckpoint* checkpoint)
    : team_(team),
      tactics_(tactics),
      budget_(budget),
      prover_(Prover::make(root, {team, Scale::kFullTakes, kFullTakesRange, tactics}, budget,
                           checkpoint)) {}

// Much of a search goes into showing that some try of the winning side fails, against every take
// that it has. So each side first tries to win by full takes alone. That is exact: a side that wins
// with fewer moves wins with all of them, and a failure is never taken for a loss.
Proof TeamProver::prove(const Position& position) {
  const Seats first = favourite(position, team_);
  for (const Seats side : {first, position.all_seats() & ~first}) {
    // A lone seat makes only full takes in any case.
    if (!tactics_.narrowing || seats_in(side, position) < 2) {
      return take_turns(position, side, 0);
    }
    const bool is_team = side == team_;
    const Proof proof = take_turns(position, side, is_team ? 1 : -1);
    if (proof.team_wins == is_team) return proof;
  }
  return take_turns(position, first, 0);
}

Proof TeamProver::take_turns(const Position& position, Seats attackers, int threshold) {
  std::span<const Turn> turns = turns_for(position, attackers);
  const Order& at_root = turns[0].order;
  if (tactics_.only_order >= 0) {
    turns = {&kEachOrder[tactics_.only_order % std::size(kEachOrder)], 1};
  }

  for (uint64_t nodes = kFirstShare;; nodes += nodes / kGrowthDivisor) {
    for (const auto& [order, share] : turns) {
      const Ordering ordering(position.game, attackers, order, at_root);
      const uint64_t stop = budget_.done() + nodes * share;
      if (const auto proof = prover_->prove(position, ordering, threshold, stop)) return *proof;
    }
  }
}

}  // namespace coinsolve::fight

#include "fight/position.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {
namespace {

bool is_empty(const Pile& pile) {
  constexpr Pile kEmpty{};
  return std::memcmp(&pile, &kEmpty, sizeof pile) == 0;
}

int first_live(const Position& position, int seat) {
  for (;; ++seat) {
    if (seat == position.game.seats) seat = 0;
    if (!is_empty(position.hands[seat])) return seat;
  }
}

}  // namespace

int count_coins(const Pile& pile) { return std::accumulate(pile.begin(), pile.end(), 0); }

int32_t Game::cents(const Pile& pile) const {
  int32_t sum = 0;
  for (int d = 0; d < denominations; ++d) sum += pile[d] * values[d];
  return sum;
}

std::vector<int32_t> Game::values_of(const Pile& pile) const {
  std::vector<int32_t> coins;
  for (int d = 0; d < denominations; ++d) coins.insert(coins.end(), pile[d], values[d]);
  return coins;
}

// However often a coin is broken down, what it turns into is worth no more than its own change.
Pile Game::most_held(const Pile& hand) const {
  Pile most{};
  for (int d = 0; d < denominations; ++d) {
    int64_t count = hand[d];
    for (int larger = d + 1; larger < denominations; ++larger) {
      count += int64_t{hand[larger]} * (room(larger) / values[d]);
    }
    most[d] = int16_t(std::min<int64_t>(count, totals[d]));
  }
  return most;
}

Position Position::from_values(const std::vector<std::vector<int32_t>>& hands,
                               const std::vector<int32_t>& table, int turn, Rule rule) {
  const int seats = int(hands.size());
  if (seats < 2 || seats > kMaxSeats) throw InputError("FIGHT takes 2 to 6 players");
  if (turn < 0 || turn >= seats) throw InputError("the turn must be one of the seats");
  std::vector<int32_t> values = table;
  for (const auto& hand : hands) values.insert(values.end(), hand.begin(), hand.end());
  if (values.size() == table.size()) throw InputError("some player must hold a coin");
  if (values.size() > kMaxCoins) throw InputError("the game has too many coins");
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (values.size() > kMaxDenominations) throw InputError("the game has too many denominations");
  if (values.front() < 1 || values.back() > kMaxValue) throw InputError("a value is out of range");

  Position position{{seats, int(values.size()), rule, {}, {}}, {}, {}, turn};
  std::copy(values.begin(), values.end(), position.game.values.begin());
  const auto count = [&](const std::vector<int32_t>& coins, Pile& pile) {
    for (const int32_t value : coins) {
      const auto d = std::lower_bound(values.begin(), values.end(), value) - values.begin();
      ++pile[d];
      ++position.game.totals[d];
    }
  };
  count(table, position.table);
  for (int seat = 0; seat < seats; ++seat) count(hands[seat], position.hands[seat]);
  position.turn = first_live(position, turn);
  return position;
}

Seats Position::live() const {
  Seats seats = 0;
  for (int seat = 0; seat < game.seats; ++seat) seats |= is_empty(hands[seat]) ? 0 : only(seat);
  return seats;
}

bool Position::is_legal(const Move& move) const {
  for (int d = 0; d < kMaxDenominations; ++d) {
    if (move.change[d] < 0 || move.change[d] > (d < move.coin ? table[d] : 0)) return false;
  }
  return hands[turn][move.coin] > 0 && game.cents(move.change) <= game.room(move.coin);
}

void Position::play(const Move& move) {
  COINSOLVE_ASSERT(!is_over() && is_legal(move));
  for (int d = 0; d <= move.coin; ++d) {
    const int gain = move.change[d] - (d == move.coin);
    hands[turn][d] = int16_t(hands[turn][d] + gain);
    table[d] = int16_t(table[d] - gain);
  }
  turn = first_live(*this, turn + 1);
}

Position Position::after(const Move& move) const {
  Position next = *this;
  next.play(move);
  return next;
}

Position Position::compact() const {
  Position compact{game, {}, table, 0};
  compact.game.seats = 0;
  for (int i = 0; i < game.seats; ++i) {
    const Pile& hand = hands[(turn + i) % game.seats];
    if (!is_empty(hand)) compact.hands[compact.game.seats++] = hand;
  }
  return compact;
}

}  // namespace coinsolve::fight

// A FIGHT position: coins are counted by denomination, smallest first.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {

constexpr int kMaxSeats = 6;
constexpr int kMaxDenominations = 12;
constexpr int kMaxCoins = 2000;  // in the whole game
constexpr int32_t kMaxValue = 1'000'000;

using Pile = std::array<int16_t, kMaxDenominations>;
using Seats = unsigned;  // one bit a seat

constexpr Seats only(int seat) { return Seats{1} << seat; }
constexpr bool has(Seats seats, int seat) { return seats >> seat & 1; }

static_assert(kMaxCoins <= INT16_MAX, "a Pile counts all coins");
static_assert(int64_t{kMaxCoins} * kMaxValue <= INT32_MAX, "any pile's cents fit 32 bits");

enum class Rule { kStandard, kPerfect, kUnlimited };

inline int count_coins(const Pile& pile) { return std::accumulate(pile.begin(), pile.end(), 0); }

inline bool is_empty(const Pile& pile) {
  constexpr Pile kEmpty{};
  return std::memcmp(&pile, &kEmpty, sizeof pile) == 0;
}

// What no move changes.
struct Game {
  int seats, denominations;
  Rule rule;
  std::array<int32_t, kMaxDenominations> values;
  Pile totals;

  // The most that the change for `coin` may be worth.
  int32_t room(int coin) const {
    if (rule == Rule::kUnlimited) return kMaxCoins * kMaxValue;
    return values[coin] - (rule == Rule::kStandard);
  }
  int32_t cents(const Pile& pile) const {
    int32_t sum = 0;
    for (int d = 0; d < denominations; ++d) sum += pile[d] * values[d];
    return sum;
  }

  std::vector<int32_t> values_of(const Pile& pile) const {
    std::vector<int32_t> coins;
    for (int d = 0; d < denominations; ++d) coins.insert(coins.end(), pile[d], values[d]);
    return coins;
  }

  // No line of play gives the owner of `hand` more coins of any denomination than this.
  // However often a coin is broken down, what it turns into is worth no more than its own change.
  Pile most_held(const Pile& hand) const {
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
};

struct Move {
  int coin;  // a denomination
  Pile change;

  bool operator==(const Move&) const = default;
};

struct Position {
  Game game;
  std::array<Pile, kMaxSeats> hands;
  Pile table;
  int turn;  // a seat that holds coins

  // From the coins' values. Throws InputError if that is no position, or one past the limits.
  static Position from_values(const std::vector<std::vector<int32_t>>& hands,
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
    if (values.front() < 1 || values.back() > kMaxValue) {
      throw InputError("a value is out of range");
    }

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
    position.turn = position.first_live(turn);
    return position;
  }

  Seats all_seats() const { return only(game.seats) - 1; }
  // The team or the other seats, whichever `seat` is among. With no team, that seat alone.
  Seats side_of(int seat, Seats team) const {
    if (team == 0) return only(seat);
    return has(team, seat) ? team : all_seats() & ~team;
  }
  Seats live() const {
    Seats seats = 0;
    for (int seat = 0; seat < game.seats; ++seat) seats |= is_empty(hands[seat]) ? 0 : only(seat);
    return seats;
  }

  int first_live(int seat) const {
    for (;; ++seat) {
      if (seat == game.seats) seat = 0;
      if (!is_empty(hands[seat])) return seat;
    }
  }

  bool is_over() const { return live() == only(turn); }
  bool is_legal(const Move& move) const {
    for (int d = 0; d < kMaxDenominations; ++d) {
      if (move.change[d] < 0 || move.change[d] > (d < move.coin ? table[d] : 0)) return false;
    }
    return hands[turn][move.coin] > 0 && game.cents(move.change) <= game.room(move.coin);
  }

  // The move is legal, and the game is not over.
  void play(const Move& move) {
    COINSOLVE_ASSERT(!is_over() && is_legal(move));
    for (int d = 0; d <= move.coin; ++d) {
      const int gain = move.change[d] - (d == move.coin);
      hands[turn][d] = int16_t(hands[turn][d] + gain);
      table[d] = int16_t(table[d] - gain);
    }
    turn = first_live(turn + 1);
  }

  Position after(const Move& move) const {
    Position next = *this;
    next.play(move);
    return next;
  }

  // The same game without the seats that are out, and with the mover in seat 0.
  Position compact() const {
    Position compact{game, {}, table, 0};
    compact.game.seats = 0;
    for (int i = 0; i < game.seats; ++i) {
      const Pile& hand = hands[(turn + i) % game.seats];
      if (!is_empty(hand)) compact.hands[compact.game.seats++] = hand;
    }
    return compact;
  }
};

}  // namespace coinsolve::fight

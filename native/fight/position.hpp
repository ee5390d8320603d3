// A FIGHT position: coins are counted by denomination, smallest first.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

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

int count_coins(const Pile& pile);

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
  int32_t cents(const Pile& pile) const;
  std::vector<int32_t> values_of(const Pile& pile) const;
  // No line of play gives the owner of `hand` more coins of any denomination than this.
  Pile most_held(const Pile& hand) const;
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
                              const std::vector<int32_t>& table, int turn, Rule rule);

  Seats all_seats() const { return only(game.seats) - 1; }
  // The team or the other seats, whichever `seat` is among. With no team, that seat alone.
  Seats side_of(int seat, Seats team) const {
    if (team == 0) return only(seat);
    return has(team, seat) ? team : all_seats() & ~team;
  }
  Seats live() const;
  bool is_over() const { return live() == only(turn); }
  bool is_legal(const Move& move) const;
  // The move is legal, and the game is not over.
  void play(const Move& move);
  Position after(const Move& move) const;
  // The same game without the seats that are out, and with the mover in seat 0.
  Position compact() const;
};

}  // namespace coinsolve::fight

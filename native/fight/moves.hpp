// Move generation, one move at a time: a single turn can have billions.
#pragma once

#include <algorithm>
#include <vector>

#include "fight/position.hpp"
#include "support/budget.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {

// A player need never leave a coin that he could add to his change, unless a teammate could take
// it later. Holding it, he can follow any plan made for the smaller take: his opponents have only
// lost choices, he skips the coin when the plan takes it, and if the plan leaves him out he plays
// it, which restores the plan's position. So he wins no later and loses no sooner.
//
// A hand's largest coin never grows, so teammates can only ever take coins below their largest.
// This gives the first denomination that is not worth leaving.
inline int first_not_to_leave(const Position& position, Seats teammates) {
  int largest = 0;
  for (int seat = 0; teammates >> seat; ++seat) {
    if (!has(teammates, seat)) continue;
    for (int d = position.game.denominations - 1; d > largest; --d) {
      if (position.hands[seat][d]) largest = d;
    }
  }
  return largest;
}

// Coins come smallest first; for each, the change comes with the larger coins taken first.
class MoveGenerator {
 public:
  static constexpr int kEveryMove = kMaxDenominations;

  // Skips each take to which a coin of denomination `not_to_leave` or above could be added.
  explicit MoveGenerator(int not_to_leave = kEveryMove) : not_to_leave_(not_to_leave) {}

  // False when no move is left. The arguments must be the same at every step.
  COINSOLVE_HOT bool next(const Game& game, const Pile& hand, const Pile& table, Pacer& pacer) {
    do {
      pacer.tick();
      if (!take_less(game, table) && !play_next_coin(game, hand, table)) return false;
    } while (could_add(not_to_leave_, game, table));
    return true;
  }

  // Makes `next` go on to a larger coin.
  void skip_rest_of_coin() { move_.change = {}; }

  const Move& move() const { return move_; }
  int32_t room() const { return room_; }  // what this move leaves unused

  // Whether a coin of denomination `lowest` or above could be added to this move's change.
  bool could_add(int lowest, const Game& game, const Pile& table) const {
    for (int d = lowest; d < move_.coin && game.values[d] <= room_; ++d) {
      if (move_.change[d] < table[d]) return true;
    }
    return false;
  }

 private:
  bool play_next_coin(const Game& game, const Pile& hand, const Pile& table) {
    do {
      if (move_.coin + 1 >= game.denominations) return false;
    } while (hand[++move_.coin] == 0);
    room_ = game.room(move_.coin);
    fill_below(move_.coin, game, table);
    return true;
  }

  void fill_below(int limit, const Game& game, const Pile& table) {
    for (int d = limit; d-- > 0;) {
      const int32_t value = game.values[d];
      move_.change[d] = table[d] * value <= room_ ? table[d] : int16_t(room_ / value);
      room_ -= move_.change[d] * value;
    }
  }

  bool take_less(const Game& game, const Pile& table) {
    int32_t smaller_on_table = 0;
    for (int d = 0; d < move_.coin; ++d) {
      // If the smaller coins all fit as it is, no take could use the room of a coin put back.
      if (move_.change[d] > 0 && (d < not_to_leave_ || smaller_on_table > room_)) {
        --move_.change[d];
        room_ += game.values[d];
        fill_below(d, game, table);
        return true;
      }
      room_ += move_.change[d] * game.values[d];
      move_.change[d] = 0;
      smaller_on_table += table[d] * game.values[d];
    }
    return false;
  }

  Move move_{-1, {}};
  int32_t room_ = 0;
  int not_to_leave_;
};

// Calls `use(move)` for the mover's moves until it returns false.
template <class Use>
void for_moves(const Position& position, int not_to_leave, Pacer& pacer, const Use& use) {
  MoveGenerator moves(not_to_leave);
  while (moves.next(position.game, position.hands[position.turn], position.table, pacer)) {
    if (!use(moves.move())) return;
  }
}

// Smallest coin first, then the most change, then the larger coins taken. None if the game is
// over. Throws InputError if they are too many.
inline std::vector<Move> legal_moves(const Position& position, Pacer& pacer) {
  constexpr size_t kMaxListedMoves = 200'000;
  std::vector<Move> moves;
  if (position.is_over()) return moves;
  for_moves(position, MoveGenerator::kEveryMove, pacer, [&](const Move& move) {
    moves.push_back(move);
    return moves.size() <= kMaxListedMoves;
  });
  if (moves.size() > kMaxListedMoves) {
    throw InputError("this turn has more moves than the 200,000 that can be listed");
  }
  const Game& game = position.game;
  std::stable_sort(moves.begin(), moves.end(), [&](const Move& a, const Move& b) {
    return a.coin != b.coin ? a.coin < b.coin : game.cents(a.change) > game.cents(b.change);
  });
  return moves;
}

}  // namespace coinsolve::fight

#include "fight/playout.hpp"

#include <algorithm>

namespace coinsolve::fight {
namespace {

constexpr size_t kMostPlausibleMoves = 16;
constexpr int kTakesListedACoin = 64, kTakesPlayedACoin = 4;
constexpr uint64_t kTurnsASlip = 8;

// The rules card's advice: lose as little as you can, and watch the pennies.
int64_t thrift(const Game& game, const Move& move) {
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
Move noisy_move(const Position& position, Random& random, Pacer& pacer) {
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
int sure_winner(const Position& position, const TurnBounds& bounds) {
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

}  // namespace

std::vector<Move> plausible_moves(const Position& position, Pacer& pacer) {
  std::vector<Move> moves;
  for_full_takes(position, kTakesListedACoin, pacer,
                 [&](const Move& move) { moves.push_back(move); });
  std::stable_sort(moves.begin(), moves.end(), [&](const Move& a, const Move& b) {
    return thrift(position.game, a) > thrift(position.game, b);
  });
  moves.resize(std::min(moves.size(), kMostPlausibleMoves));
  return moves;
}

int play_out(Position position, const TurnBounds& bounds, Random& random, Pacer& pacer) {
  for (;;) {
    if (const int winner = sure_winner(position, bounds); winner >= 0) return winner;
    for (int ply = 0; ply < position.game.seats; ++ply) {
      if (position.is_over()) return position.turn;
      position.play(noisy_move(position, random, pacer));
    }
  }
}

}  // namespace coinsolve::fight

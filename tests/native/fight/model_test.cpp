#include <doctest/doctest.h>

#include <set>

#include "budgets.hpp"
#include "fight/plain.hpp"
#include "fight/transposition_table.hpp"
#include "fight/turn_bounds.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {

// The sequences of `plies` legal moves.
static uint64_t perft(const Position& position, int plies) {
  if (plies == 0) return 1;
  Pacer pacer;
  uint64_t lines = 0;
  for (const Move& move : legal_moves(position, pacer))
    lines += perft(position.after(move), plies - 1);
  return lines;
}

TEST_CASE("perft counts the known lines of the usual game") {
  const std::vector<int32_t> hand{1, 1, 1, 1, 5, 5, 5, 10, 10, 25};
  const std::map<int, std::array<uint64_t, 2>> known{
      {2, {7496, 58'600}}, {3, {8380, 69'943}}, {6, {9310, 82'845}}};
  for (const auto& [seats, lines] : known) {
    const auto start = Position::from_values(std::vector(seats, hand), {}, 0, Rule::kStandard);
    CHECK(std::array{perft(start, 5), perft(start, 6)} == lines);
  }
}

TEST_CASE("the generator skips exactly the takes that leave a coin worth taking") {
  Random random(1);
  Budget budget(test_limits());
  Pacer pacer(budget);
  for (int round = 0; round < 300; ++round) {
    const Position position = random_position(random, 2, 9);
    for (int not_to_leave = 0; not_to_leave < 3; ++not_to_leave) {
      std::vector<Move> expected, generated;
      for_moves(position, MoveGenerator::kEveryMove, pacer, [&](const Move& move) {
        for (int d = not_to_leave; d < move.coin; ++d) {
          Move more = move;
          ++more.change[d];
          if (position.is_legal(more)) return true;
        }
        expected.push_back(move);
        return true;
      });
      for_moves(position, not_to_leave, pacer, [&](const Move& move) {
        generated.push_back(move);
        return true;
      });
      CHECK(generated == expected);
    }
  }
}

TEST_CASE("bounds and keys hold for every position that can follow a root") {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const Position root = random_position(random, 2 + round % 2, 4 - round % 2);
    const TurnBounds bounds(root.game);
    // So many clear bits push the digits into a second word.
    const KeyLayout layout(root, 56);
    const PlainSolver plain(root, only(0));
    std::set<Key<2>> keys;
    for (const auto& [state, solved] : plain.all()) {
      keys.insert(layout.key_of<2>(solved.position));
      for (int seat = 0; seat < root.game.seats; ++seat) {
        const Pile& hand = solved.position.hands[seat];
        const Pile most = root.game.most_held(root.hands[seat]);
        CHECK(solved.most_turns[seat] <= bounds.most_of_hand(hand));
        CHECK(std::equal(hand.begin(), hand.end(), most.begin(), std::less_equal()));
      }
    }
    CHECK(keys.size() == plain.all().size());
  }
}

TEST_CASE("the widest game fits the widest key") {
  std::vector<int32_t> hand{kMaxValue, kMaxValue}, table;
  for (int coin = 0; coin < kMaxCoins - 2 * kMaxSeats; ++coin) table.push_back(1 + coin % 11);
  const auto root = Position::from_values(std::vector(kMaxSeats, hand), table, 0, Rule::kStandard);
  const size_t words = KeyLayout(root, 6).words();
  CHECK(words > 8);
  CHECK(words <= most_key_words(kMaxSeats, 6));
}

TEST_CASE("an illegal move breaks a contract, and a bad position is refused") {
  const auto position = Position::from_values({{1, 5}, {1}}, {1}, 0, Rule::kStandard);
  CHECK_THROWS_AS(position.after({1, {2}}), std::logic_error);
  CHECK_THROWS_AS(Position::from_values({{}, {}}, {1}, 0, Rule::kStandard), InputError);
  CHECK_THROWS_AS(Position::from_values({{0}, {1}}, {}, 0, Rule::kStandard), InputError);
}

}  // namespace coinsolve::fight

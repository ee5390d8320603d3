#include <doctest/doctest.h>

#include <set>

#include "budgets.hpp"
#include "fight/checkpoint.hpp"
#include "fight/duel.hpp"
#include "fight/plain.hpp"
#include "fight/prover.hpp"
#include "fight/tablebase.hpp"
#include "fight/transposition_table.hpp"
#include "folder.hpp"

namespace coinsolve::fight {

TEST_CASE("a stored answer holds for the thresholds that it implies, and survives growth") {
  constexpr int kRange = 5;
  const Key<2> key{uint64_t{7} << clear_bits(kRange), 3}, other{key[0], 4};
  Budget budget(test_limits());
  TranspositionTable<2> small(1, kRange), large(8, kRange);
  small.add(small.entry(key, -2, true, 1));
  small.add(small.entry(key, 1, false, 1));
  large.absorb(small, 1, budget);
  for (const auto* table : {&small, &large}) {
    for (int threshold = -kRange; threshold <= kRange; ++threshold) {
      std::optional<bool> expected;
      if (threshold <= -2 || threshold >= 1) expected = threshold < 0;
      CHECK(table->find(key, threshold) == expected);
      CHECK(!table->find(other, threshold));
    }
  }
  CHECK_THROWS_AS(small.add(small.entry(key, 1, true, 1)), std::logic_error);
}

TEST_CASE("a full bucket keeps the entry with the most work behind it") {
  TranspositionTable<1> table(1, kFullTakesRange);
  const auto key = [](uint64_t number) { return Key<1>{number << clear_bits(kFullTakesRange)}; };
  table.add(table.entry(key(1), 0, true, 1000));
  for (uint64_t number = 2; number < 100; ++number)
    table.add(table.entry(key(number), 0, false, 1));
  CHECK(table.find(key(1), 0) == std::optional(true));
  CHECK(table.find(key(99), 0) == std::optional(false));
}

TEST_CASE("one team prover answers for every position that follows its root") {
  Random random(3);
  for (int round = 0; round < 30; ++round) {
    const Position root = random_position(random, 4, 2);
    const auto team = Seats(1 + random.below(14));
    PlainSolver plain(root, team);
    Budget budget(test_limits());
    const auto prover = Prover::make(root, {team}, budget);
    for (const auto& [state, solved] : plain.all()) {
      const Position& position = solved.position;
      if (position.is_over()) continue;
      const Proof proof = prover->prove_team(position);
      CHECK(proof.team_wins == solved.team_wins);
      REQUIRE(proof.move.has_value() == (solved.team_wins == has(team, position.turn)));
      if (proof.move) CHECK(plain.solve(position.after(*proof.move)).team_wins == solved.team_wins);
    }
  }
}

// Large coins that the root's hands held lie between the digits of one seat and the next.
TEST_CASE("keys of every width are exact") {
  Random random(5);
  const auto add_small_coins = [&](std::vector<int32_t>& pile) {
    for (uint64_t left = 1 + random.below(2); left > 0; --left)
      pile.push_back(1 << random.below(3));
  };
  // Each width has a prover of its own: for one word, two, up to four, and more.
  const std::map<int, std::pair<size_t, size_t>> words_by_large_values{
      {0, {1, 1}}, {2, {2, 2}}, {5, {3, 4}}, {9, {5, 12}}};
  for (const auto& [large_values, words] : words_by_large_values) {
    std::set<bool> answers;
    for (int round = 0; round < 12; ++round) {
      std::vector<std::vector<int32_t>> hands(5);
      std::vector<int32_t> table;
      for (auto& hand : hands) add_small_coins(hand);
      add_small_coins(table);
      auto full_hands = hands;
      auto full_table = table;
      for (auto& hand : full_hands) {
        for (int value = 1000; value < 1000 + large_values; ++value) {
          hand.insert(hand.end(), 20, value);
          full_table.insert(full_table.end(), 20, value);
        }
      }
      const auto root = Position::from_values(full_hands, table, 0, Rule::kStandard);
      const auto position = Position::from_values(hands, full_table, 0, Rule::kStandard);
      const size_t used = KeyLayout(root, clear_bits(kFullTakesRange)).words();
      CHECK((words.first <= used && used <= words.second));

      const auto team = Seats(1 + random.below(30));
      const bool wins = PlainSolver(position, team).solve(position).team_wins;
      Limits limits = test_limits();
      limits.portable = round % 2;
      Budget budget(limits);
      CHECK(Prover::make(root, {team}, budget)->prove_team(position).team_wins == wins);
      answers.insert(wins);
    }
    CHECK(answers.size() == 2);
  }
}

// The table asserts that no stored answer contradicts another, so this checks far more than roots.
TEST_CASE("threads store only what a lone thread would") {
  const std::vector<int32_t> hand{1, 1, 1, 5, 5, 10};
  const auto root = Position::from_values(std::vector(4, hand), {}, 0, Rule::kStandard);
  for (const Seats team : {only(0) | only(2), only(1) | only(2)}) {
    Budget one(test_limits(1)), four(test_limits(4));
    const Proof expected = Prover::make(root, {team}, one)->prove_team(root);
    REQUIRE(one.done() > 40'000);
    const Proof shared = Prover::make(root, {team}, four)->prove_team(root);
    CHECK(shared.team_wins == expected.team_wins);
    CHECK(shared.move == expected.move);
  }
}

TEST_CASE("five stops cost a search with a checkpoint few nodes") {
  const std::vector<int32_t> hand{1, 1, 1, 5, 5, 10};
  const auto root = Position::from_values(std::vector(4, hand), {}, 0, Rule::kStandard);
  const Seats team = only(1) | only(3);
  Budget whole(test_limits());
  const Proof expected = Prover::make(root, {team}, whole)->prove_team(root);

  const TemporaryFolder folder;
  std::optional<Proof> proof;
  uint64_t nodes = 0;
  for (int stops = 0; stops <= 5; ++stops) {
    REQUIRE(!proof);
    Budget budget(test_limits());
    Checkpoint file(folder.path / "work");
    ProofCheckpoint checkpoint(file, "test", root, budget);
    Tactics tactics;
    if (stops < 5) tactics.most_nodes = whole.nodes() / 6;
    try {
      checkpoint.run([&] {
        proof = Prover::make(root, {team, tactics}, budget, &checkpoint)->prove_team(root);
      });
    } catch (const OutOfNodes&) {
      // One of the stops.
    }
    nodes += budget.nodes();
  }
  CHECK(proof->team_wins == expected.team_wins);
  CHECK(proof->move == expected.move);
  CHECK(nodes < whole.nodes() * 13 / 10);
}

TEST_CASE("with a checkpoint, a duel begins no tablebase that its timeout might waste") {
  const std::vector<int32_t> hand{1, 1, 1, 1, 5, 5, 5, 10, 10, 25};
  const auto root = Position::from_values({hand, hand}, {}, 0, Rule::kStandard);
  const double seconds = Tablebase::cost(TablebaseIndex(root)) / 1e9;
  const TemporaryFolder folder;
  Budget budget(test_limits());
  Checkpoint file(folder.path / "work");
  ProofCheckpoint checkpoint(file, "test", root, budget);
  Budget hurried(budget, seconds);
  CHECK(Duel(root, true, {}, budget, &checkpoint).may_build_tablebase());
  CHECK(Duel(root, true, {}, hurried).may_build_tablebase());
  CHECK(!Duel(root, true, {}, hurried, &checkpoint).may_build_tablebase());
}

TEST_CASE("deadlines and the tablebase give the value of every position") {
  constexpr int kRange = 99;
  Random random(4);
  for (int round = 0; round < 30; ++round) {
    const Position root = random_position(random, 2, 4);
    const PlainSolver plain(root, only(0));
    Budget budget(test_limits());
    const TablebaseIndex index(root);
    const Tablebase tablebase(index, budget);
    const auto prover = Prover::make(root, {only(0), {}, kRange}, budget);
    for (const auto& entry : plain.all()) {
      const PlainSolver::Solved& solved = entry.second;
      const Position& position = solved.position;
      if (position.is_over()) continue;
      const auto value = tablebase.value(
          index.entry(position.hands[position.turn], position.hands[1 - position.turn]));
      CHECK(value.mover_wins == (solved.team_wins == (position.turn == 0)));
      CHECK(value.plies == solved.plies);
      const auto wins_within = [&](int plies) {
        const int threshold = solved.team_wins ? kRange - plies : plies - kRange;
        const auto proof = prover->prove_duel(position, threshold, Prover::kNoNodeLimit);
        return proof->team_wins == solved.team_wins;
      };
      CHECK(wins_within(solved.plies));
      if (solved.plies > 1) CHECK(!wins_within(solved.plies - 1));
    }
  }
}

TEST_CASE("threads build the same tablebase as one does") {
  std::vector<int32_t> hand(20, 1);
  hand.insert(hand.end(), {5, 5, 5, 5, 5, 5, 10, 10, 10, 10, 25, 25});
  const TablebaseIndex index(Position::from_values({hand, hand}, {}, 0, Rule::kStandard));
  REQUIRE(Tablebase::suits_threads(index));
  Budget one(test_limits(1)), three(test_limits(3));
  const Tablebase alone(index, one), shared(index, three);
  size_t differences = 0;
  for (size_t entry = 0; entry < size_t(index.entries()); ++entry) {
    const auto a = alone.value(entry), b = shared.value(entry);
    differences += a.mover_wins != b.mover_wins || a.plies != b.plies;
  }
  CHECK(differences == 0);
}

}  // namespace coinsolve::fight

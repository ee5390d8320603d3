#include <doctest/doctest.h>

#include <set>

#include "budgets.hpp"
#include "change/heuristic/table_free_bound.hpp"
#include "change/planner/partition_pool.hpp"
#include "change/planner/selector.hpp"
#include "change/puzzles.hpp"

namespace coinsolve::change {
namespace {

// The promises in heuristic.hpp, on every board that can be solved.
template <class Heuristic>
void check_promises(const Heuristic& heuristic, bool exact, const Puzzle& puzzle,
                    const TrueDistances& truth) {
  size_t too_high = 0, wrong_parity = 0, inexact = 0, drifted = 0, informed = 0;
  typename Heuristic::State state, next;
  std::map<Kinds, int> estimates;
  const auto agree = [&](const Board& board, int estimate) {
    drifted += estimates.emplace(board.kinds, estimate).first->second != estimate;
  };
  for (const Board& board : truth.boards) {
    const int estimate = heuristic.load(board, state), distance = truth.of(board);
    too_high += estimate > distance;
    wrong_parity += puzzle.target && estimate % 2 != distance % 2;
    inexact += exact && estimate != distance;
    informed += estimate > 0;
    agree(board, estimate);
    for (const int from : puzzle.grid.neighbours(board.gap)) {
      const Slide slide{board.kinds[from], from, board.gap};
      if (puzzle.grid.row(from) == puzzle.grid.row(board.gap)) {
        heuristic.template start<false>(state, next, board.kinds, slide);
      } else {
        heuristic.template start<true>(state, next, board.kinds, slide);
      }
      const int after = heuristic.finish(next, slide);
      agree(truth.after(board, from), after);
      if constexpr (Probing<Heuristic>) {
        if (!heuristic.can_probe()) continue;
        auto probe = heuristic.start_probe(state, slide);
        heuristic.go_on(probe);
        too_high += heuristic.finish_probe(probe) > after;
      }
    }
  }
  CHECK(too_high == 0);
  CHECK(wrong_parity == 0);
  CHECK(inexact == 0);
  CHECK(drifted == 0);
  CHECK(informed > truth.boards.size() / 2);
}

struct Checker {
  void check(const AnyHeuristic& any, bool exact, const Puzzle& puzzle,
             const TrueDistances& truth) {
    INFO(puzzle.name(), ", heuristic ", any.index());
    std::visit([&](const auto& heuristic) { check_promises(heuristic, exact, puzzle, truth); },
               any);
    seen.insert(any.index());
  }

  // The planner adds groups to a mirror's patterns only for more kinds than these puzzles have.
  template <class Word>
  void check_with_groups(const AnyHeuristic& any, const Puzzle& puzzle,
                         const TrueDistances& truth) {
    const auto* patterns = std::get_if<MaxPdb<Word>>(&any);
    if (!patterns) return;
    Partitioner partitioner(puzzle);
    Tier tier{};
    const auto planned =
        AdditivePlanner(puzzle, partitioner).plan({{0b0011, 0b1100}, {0b0101, 0b1010}}, tier);
    const Tables tables = fetch(tier.plans, false, budget);
    const AdditivePdb groups(puzzle.grid, planned.with(tables));
    check(MaxOf<AdditivePdb, MaxPdb<Word>>{groups, *patterns}, false, puzzle, truth);
  }

  void check_tiers(const Puzzle& puzzle) {
    const TrueDistances truth(puzzle);
    for (const Method method : {Method::kIda, Method::kTable}) {
      const HeuristicSelector selector(puzzle, method, budget);
      for (const SharedTier& tier : selector.tiers()) {
        const LoadedTier loaded = selector.load(*tier, budget);
        check(loaded.heuristic, loaded.exact, puzzle, truth);
        if (puzzle.counts.size() != 4) continue;
        check_with_groups<uint32_t>(loaded.heuristic, puzzle, truth);
        check_with_groups<uint64_t>(loaded.heuristic, puzzle, truth);
      }
    }
  }

  Budget budget{test_limits()};
  std::set<size_t> seen;
};

}  // namespace

TEST_CASE("every heuristic keeps its promises on every board of small puzzles") {
  Checker checker;
  checker.check_tiers(puzzle_of(3, "aaaabbcd_", false));
  checker.check_tiers(puzzle_of(3, "aabbccde_", false));
  checker.check_tiers(puzzle_of(5, "aaaabbccd_", false));
  checker.check_tiers(puzzle_of(3, "aaaaaabbbbb_", false));
  checker.check_tiers(puzzle_of(3, "aaaaaaabbcd_", false));
  checker.check_tiers(puzzle_of(2, "_abcde", true));
  checker.check_tiers(puzzle_of(2, "ab_cdefg", true));
  checker.check_tiers(puzzle_of(3, "_abacdbde", true));  // the same across its diagonal
  checker.check_tiers(puzzle_of(3, "aabc_bcdd", true));  // and after a quarter turn, but for names
  checker.check_tiers(puzzle_of(3, "aaaaaaaabbc_", true));
  checker.check_tiers(puzzle_of(5, "aaabbbccc_", true));
  checker.check_tiers(puzzle_of(2, "abc_abcabc", true));
  CHECK(checker.seen.size() == std::variant_size_v<AnyHeuristic>);
}

TEST_CASE("the table-free bound is the cheapest way to send coins home, on every board") {
  for (const Puzzle& puzzle : {puzzle_of(2, "aaaabbc_", true), puzzle_of(2, "ab_cde", true)}) {
    const TrueDistances truth(puzzle);
    for (const Board& board : truth.boards) {
      int cheapest = 0;
      for (Kind kind = 0; kind < puzzle.counts.size(); ++kind) {
        std::vector<int> coins, homes;
        for (int cell = 0; cell < puzzle.grid.size(); ++cell) {
          if (board.kinds[cell] == kind) coins.push_back(cell);
          if (puzzle.target->kinds[cell] == kind) homes.push_back(cell);
        }
        std::set<int> sums;
        do {
          int sum = 0;
          for (size_t i = 0; i < coins.size(); ++i) sum += puzzle.grid.distance(coins[i], homes[i]);
          sums.insert(sum);
        } while (std::next_permutation(homes.begin(), homes.end()));
        cheapest += *sums.begin();
      }
      CHECK(table_free_bound(puzzle, board) == cheapest);
      CHECK(cheapest <= truth.of(board));
    }
  }
}

TEST_CASE("groups for the mirror goal keep the promises, however many pairs fit the middle row") {
  Checker checker;
  for (const Puzzle& puzzle :
       {puzzle_of(3, "aabbccdd_", false), puzzle_of(3, "aabbccde_", false),
        puzzle_of(5, "aabbccdde_", false), puzzle_of(3, "aaaaaaabbcd_", false)}) {
    Partitioner partitioner(puzzle);
    const KindSet all = (1 << puzzle.counts.size()) - 1;
    std::vector<Partition> partitions;
    for (const KindSet group : {0b0111, 0b1011, 0b0001, 0b0110})
      partitions.push_back({group, all ^ group});
    Tier tier;
    const auto planned = AdditivePlanner(puzzle, partitioner).plan(partitions, tier);
    const Tables tables = fetch(tier.plans, false, checker.budget);
    checker.check(AdditivePdb(puzzle.grid, planned.with(tables)), false, puzzle,
                  TrueDistances(puzzle));
  }
}

TEST_CASE("a pool of partitions keeps the promises, and sees more than its first") {
  const Puzzle puzzle = puzzle_of(2, "ab_cdefg", true);
  const TrueDistances truth(puzzle);
  Partitioner partitioner(puzzle);
  AdditivePlanner additive(puzzle, partitioner);
  const Partition first{0b0011011, 0b1100100};
  const auto pool = PartitionPool(puzzle, partitioner, additive).extend({{first}}, {}, 1e9, true);
  REQUIRE(pool.partitions.size() > 2);
  Budget budget(test_limits());
  std::vector<int> totals;
  for (const auto& partitions : {std::vector<Partition>{first}, pool.partitions}) {
    Tier tier;
    const auto planned = additive.plan(partitions, tier);
    const Tables tables = fetch(tier.plans, false, budget);
    const AdditivePdb heuristic(puzzle.grid, planned.with(tables));
    check_promises(heuristic, false, puzzle, truth);
    AdditivePdb::State state;
    totals.push_back(0);
    for (const Board& board : truth.boards) totals.back() += heuristic.load(board, state);
  }
  CHECK(totals[1] > totals[0]);
}

TEST_CASE("groups that lie alike share no table if only one shuts in the target's gap") {
  const Puzzle puzzle = puzzle_of(2, "_abcdefg", true);
  Partitioner partitioner(puzzle);
  Tier tier{};
  const Partition corners{0b0001001, 0b0100100, 0b1010010};  // a and d, c and f, the rest
  const auto planned = AdditivePlanner(puzzle, partitioner).plan({corners}, tier);
  Budget budget(test_limits());
  const Tables tables = fetch(tier.plans, false, budget);
  check_promises(AdditivePdb(puzzle.grid, planned.with(tables)), false, puzzle,
                 TrueDistances(puzzle));
}

TEST_CASE("the 24-puzzle gets Korf and Felner's partition, in two tables") {
  const Budget budget([] {
    Limits limits;
    limits.memory = 1 << 30;
    return limits;
  }());
  const HeuristicSelector selector(puzzle_of(5, "_abcdefghijklmnopqrstuvwx", true), Method::kIda,
                                   budget);
  const auto has_two = [](const SharedTier& tier) { return tier->plans.size() == 2; };
  const auto& plans =
      (*std::find_if(selector.tiers().rbegin(), selector.tiers().rend(), has_two))->plans;
  std::set<std::string> keys;
  for (const TablePlan& plan : plans) keys.insert(plan.key);
  CHECK(keys == std::set<std::string>{"5x5 target _................abc..def additive",
                                      "5x5 target _ab..cde....f............ additive"});
}

}  // namespace coinsolve::change

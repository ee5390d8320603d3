#include <doctest/doctest.h>

#include <set>

#include "budgets.hpp"
#include "change/heuristic/table_free_bound.hpp"
#include "change/planner/selector.hpp"
#include "change/puzzles.hpp"

namespace coinsolve::change {
namespace {

template <OnePass Bound, class State>
int estimate_after(const Bound& heuristic, const Grid& grid, const Board& board, const State& state,
                   int from) {
  const Slide slide{board.kinds[from], from, board.gap};
  State next;
  if (grid.row(from) == grid.row(board.gap)) {
    heuristic.template start<false>(state, next, board.kinds, slide);
  } else {
    heuristic.template start<true>(state, next, board.kinds, slide);
  }
  return heuristic.finish(next, slide);
}

int estimate_after(const AdditivePdb& heuristic, const Grid&, const Board& board,
                   const AdditivePdb::State& state, int from) {
  AdditivePdb::Probe probes[kMostPartitions][1];
  for (size_t pass = 0; pass < heuristic.passes(); ++pass) {
    heuristic.start(state, {board.kinds[from], from, board.gap}, pass, probes[pass][0]);
    probes[pass][0].aim();
    probes[pass][0].finish();
  }
  AdditivePdb::State next;
  heuristic.follow(state, probes, 0, next);
  return AdditivePdb::estimate(next);
}

// The promises in heuristic.hpp, on every board that can be solved.
template <class Heuristic>
void check_promises(const Heuristic& heuristic, bool exact, const Puzzle& puzzle,
                    const TrueDistances& truth) {
  size_t too_high = 0, wrong_parity = 0, inexact = 0, drifted = 0, informed = 0;
  typename Heuristic::State state;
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
      agree(truth.after(board, from), estimate_after(heuristic, puzzle.grid, board, state, from));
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

  void check_partitions(const Puzzle& puzzle, const std::vector<Partition>& partitions) {
    const LoadedTier loaded = additive_tier(puzzle, partitions, budget);
    check(loaded.heuristic, false, puzzle, TrueDistances(puzzle));
  }

  void check_tiers(const Puzzle& puzzle) {
    const TrueDistances truth(puzzle);
    for (const Method method : {Method::kIda, Method::kTable}) {
      const HeuristicSelector selector(puzzle, method, budget);
      for (const SharedTier& tier : selector.tiers()) {
        const LoadedTier loaded = selector.load(*tier, budget);
        check(loaded.heuristic, loaded.exact, puzzle, truth);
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
  checker.check_tiers(puzzle_of(3, "abba_abababb", true));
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
    const KindSet all = (1 << puzzle.counts.size()) - 1;
    std::vector<Partition> partitions;
    for (const KindSet group : {0b0111, 0b1011, 0b0001, 0b0110})
      partitions.push_back({group, all ^ group});
    checker.check_partitions(puzzle, partitions);
  }
}

TEST_CASE("groups that lie alike share no table if only one shuts in the target's gap") {
  const Partition corners{0b0001001, 0b0100100, 0b1010010};  // a and d, c and f, the rest
  Checker().check_partitions(puzzle_of(2, "_abcdefg", true), {corners});
}

TEST_CASE("many boards at once get the estimates that each gets alone") {
  const Puzzle puzzle = puzzle_of(3, "_abacdbde", true);
  const TrueDistances truth(puzzle);
  Budget budget(test_limits());
  const LoadedTier loaded = additive_tier(puzzle, {{0b00111, 0b11000}, {0b01001, 0b10110}}, budget);
  std::vector<int> together(truth.boards.size()), alone;
  estimate_each(loaded.heuristic, truth.boards, together.data());
  for (const Board& board : truth.boards) alone.push_back(estimate(loaded.heuristic, board));
  CHECK(together == alone);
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

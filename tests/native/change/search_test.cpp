#include <doctest/doctest.h>

#include "budgets.hpp"
#include "change/heuristic/exact_mirror.hpp"
#include "change/ida_star.hpp"
#include "change/parallel_ida.hpp"
#include "change/planner/selector.hpp"
#include "change/puzzles.hpp"

namespace coinsolve::change {
namespace {

// Boards from near and far, but not the goals.
std::vector<OpenBoard> sample(const TrueDistances& truth, size_t count) {
  std::vector<OpenBoard> jobs;
  for (size_t i = 0; i < count; ++i) {
    const Board& board = truth.boards[truth.boards.size() - 1 - i * truth.boards.size() / count];
    if (truth.of(board) > 0) jobs.push_back({board, INT16_MAX, uint32_t(jobs.size())});
  }
  return jobs;
}

void check_answers(const Answers& answers, const std::vector<OpenBoard>& jobs,
                   const TrueDistances& truth) {
  for (const OpenBoard& job : jobs) {
    REQUIRE(answers.moves[job.place] == truth.first_solution(job.board));
    REQUIRE(answers.lengths[job.place] == truth.of(job.board));
  }
}

// Gives the nodes.
uint64_t check_searcher(Searcher& searcher, const Puzzle& puzzle, const TrueDistances& truth,
                        size_t boards, int threads = 1) {
  Budget budget(test_limits(threads));
  auto jobs = sample(truth, boards);
  Answers answers(jobs.size(), true);
  IterationProgress progress(budget);
  ParallelIda(puzzle, jobs, {.node_cost = 1}, answers, progress, budget).run(searcher);
  check_answers(answers, jobs, truth);
  return answers.nodes;
}

}  // namespace

TEST_CASE("duplicate pruning saves nodes, and keeps the first shortest solution") {
  for (const Puzzle& puzzle :
       {puzzle_of(2, "_abcdefg", true), puzzle_of(3, "aabc_bcdd", true),
        puzzle_of(5, "aaaabbccd_", false), puzzle_of(3, "aabbccde_", false)}) {
    INFO(puzzle.name());
    const TrueDistances truth(puzzle);
    Budget budget(test_limits());
    const LoadedTier plain = first_tier(puzzle, Method::kIda, budget);
    std::vector<uint64_t> nodes;
    for (const int depth : {MoveAutomaton::kShallowest, 6, 12}) {
      const MoveAutomaton automaton(puzzle.grid, depth, budget);
      const auto ida =
          make_ida(puzzle, plain.heuristic, false, automaton, depth != 6 && budget.fast());
      nodes.push_back(check_searcher(*ida, puzzle, truth, 60));
    }
    CHECK(nodes[1] < nodes[0]);
    CHECK(nodes[2] < nodes[1]);
  }
}

TEST_CASE("both kernels find the first shortest solution, in the same nodes") {
  const std::vector<std::pair<Puzzle, std::vector<Partition>>> cases{
      {puzzle_of(2, "ab_cdefg", true), {{0b0011011, 0b1100100}, {0b0001111, 0b1110000}}},
      {puzzle_of(4, "_abcdefg", true), {{0b0000111, 0b0011000, 0b1100000}, {0b0101010, 0b1010101}}},
      {puzzle_of(3, "_abacdbde", true), {{1, 2, 4, 0b11000}, {0b00101, 0b10010, 0b01000}}},
      // Its solutions are longer than a path, and its first group fills a packed order.
      {puzzle_of(2, "abcd_abcda", true), {{0b0111, 0b1000}, {0b0011, 0b1100}}},
      {puzzle_of(2, "aabb_aabbc", true), {{0b011, 0b100}, {0b001, 0b110}}},
      // The AVX2 kernel takes neither nine coins in a group, nor the mirror goal.
      {puzzle_of(3, "aaaaaabbbcc_", true), {{0b011, 0b100}, {0b001, 0b110}}},
      {puzzle_of(3, "aabbccde_", false),
       {{0b00011, 0b11100}, {0b00101, 0b11010}, {0b00110, 0b11001}}}};
  for (const auto& each : cases) {
    const Puzzle& puzzle = each.first;
    INFO(puzzle.name());
    const TrueDistances truth(puzzle);
    Budget budget(test_limits());
    const LoadedTier loaded = additive_tier(puzzle, each.second, budget);
    const MoveAutomaton automaton(puzzle.grid, 8, budget);
    const auto portable = make_ida(puzzle, loaded.heuristic, false, automaton, false);
    const auto fast = make_ida(puzzle, loaded.heuristic, false, automaton, budget.fast());
    CHECK(check_searcher(*fast, puzzle, truth, 200) ==
          check_searcher(*portable, puzzle, truth, 200));
    check_searcher(*fast, puzzle, truth, 7, 3);
  }
}

TEST_CASE("the automaton allows the first shortest way from every board") {
  for (const Puzzle& puzzle : {puzzle_of(2, "ab_cdefg", true), puzzle_of(4, "_abcdefg", true),
                               puzzle_of(3, "_abacdbde", true)}) {
    const TrueDistances truth(puzzle);
    Budget budget(test_limits());
    const MoveAutomaton automaton(puzzle.grid, MoveAutomaton::kDeepest, budget);
    size_t forbidden = 0;
    for (const Board& board : truth.boards) {
      auto state = MoveAutomaton::kStart;
      for (const int direction : truth.first_solution(board)) {
        forbidden += !(MoveAutomaton::allowed(state) >> direction & 1);
        state = automaton.next(state, direction);
      }
    }
    CHECK(forbidden == 0);
  }
}

TEST_CASE("a long build of the automaton does not show the search's forecast") {
  Progress shown;
  const auto stop = [&](const Progress& progress) {
    shown = progress;
    if (progress.stage != "bound") throw Cancelled{};
  };
  Budget budget(test_limits(), stop, true);
  budget.begin_stage("bound", 0);
  budget.forecast(10);
  CHECK_THROWS_AS(MoveAutomaton::of(Grid(7, 7), MoveAutomaton::kDeepest, budget), Cancelled);
  CHECK(shown.stage == "finding moves to prune");
  CHECK(!shown.seconds_left);
}

TEST_CASE("threads that share one board find the same solution, however long") {
  const Puzzle puzzle = puzzle_of(2, "abcd_abcda", true);
  const TrueDistances truth(puzzle);
  REQUIRE(truth.of(truth.boards.back()) > 31);  // more than a node remembers
  Budget budget(test_limits());
  const MoveAutomaton automaton(puzzle.grid, MoveAutomaton::kShallowest, budget);
  const LoadedTier plain = first_tier(puzzle, Method::kIda, budget);
  const auto ida = make_ida(puzzle, plain.heuristic, false, automaton, budget.fast());
  CHECK(check_searcher(*ida, puzzle, truth, 7, 3) > 50'000);
  check_searcher(*ida, puzzle, truth, 40, 3);
}

TEST_CASE("a search that pauses again and again, on other threads and tiers, ends as one would") {
  for (const Puzzle& puzzle :
       {puzzle_of(2, "abcd_abcda", true), puzzle_of(5, "aaaabbccd_", false)}) {
    const TrueDistances truth(puzzle);
    Budget planning(test_limits());
    const HeuristicSelector selector(puzzle, Method::kIda, planning);
    const std::array tiers{selector.load(*selector.tiers()[0], planning),
                           selector.load(*selector.tiers()[1], planning),
                           additive_tier(puzzle, {{1, 2, 4, 8}, {1, 6, 8}}, planning)};
    const std::array automata{MoveAutomaton(puzzle.grid, 2, planning),
                              MoveAutomaton(puzzle.grid, 6, planning)};
    auto jobs = sample(truth, 24);
    Answers answers(jobs.size(), true);
    size_t resumed = 0;
    for (OpenBoard& job : jobs) {
      for (int round = 0; answers.lengths[job.place] == kUnfinished; ++round) {
        // Only the first round pauses at the same node on every run, as it has one thread.
        resumed += round == 1 && job.open > 0;
        Budget budget(test_limits(1 + round % 3));
        IterationProgress progress(budget);
        const auto ida = make_ida(puzzle, tiers[round % 7 == 6 ? 1 : job.place % 2 * 2].heuristic,
                                  false, automata[round % 2], budget.fast());
        const auto should_pause = [&](Effort effort) { return effort.spent > round % 3 * 5000; };
        ParallelIda(puzzle, {&job, 1}, {.node_cost = 1, .should_pause = should_pause}, answers,
                    progress, budget)
            .run(*ida);
      }
    }
    check_answers(answers, jobs, truth);
    CHECK(resumed >= jobs.size() / 4);
  }
}

TEST_CASE("walking a full table, packed or not, gives the first shortest solution") {
  for (const Puzzle& puzzle :
       {puzzle_of(3, "aaaabbcd_", false), puzzle_of(3, "aabbccde_", false),
        puzzle_of(5, "aaaabbccd_", false), puzzle_of(3, "aaaaaabbbbb_", false),
        puzzle_of(7, "aabbcc_", false)}) {
    INFO(puzzle.name());
    const TrueDistances truth(puzzle);
    Budget budget(test_limits(2));
    const LoadedTier full = first_tier(puzzle, Method::kTable, budget);
    const auto jobs = sample(truth, 5000);
    Answers answers(jobs.size(), true);
    std::get<ExactMirror>(full.heuristic).solve(jobs, answers, budget);
    check_answers(answers, jobs, truth);
  }
}

}  // namespace coinsolve::change

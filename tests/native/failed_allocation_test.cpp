// Fails the nth allocation of each public search, for every n. Pages of over 64 KiB come straight
// from the system, and are not counted.
#include <doctest/doctest.h>

#include <cstdlib>
#include <new>

#include "budgets.hpp"
#include "change/approximate/approximate.hpp"
#include "change/approximate/beam.hpp"
#include "change/census.hpp"
#include "change/deal.hpp"
#include "change/puzzles.hpp"
#include "change/solutions.hpp"
#include "change/solver.hpp"
#include "fight/coalitions.hpp"
#include "fight/moves.hpp"
#include "fight/solver.hpp"
#include "folder.hpp"
#include "support/random.hpp"

namespace {

// Allocations are numbered from 0, and those from `first_refused` to `last_refused` fail.
constexpr int64_t kNever = INT64_MAX;
std::atomic<int64_t> allocations{0}, first_refused{kNever}, last_refused{kNever};

// Out of line, or gcc takes these for a mismatch of new and free.
COINSOLVE_NOINLINE void* allocate(size_t bytes) {
  const int64_t number = allocations++;
  const bool refused = number >= first_refused && number <= last_refused;
  if (void* block = refused ? nullptr : std::malloc(bytes)) return block;
  throw std::bad_alloc();
}
COINSOLVE_NOINLINE void release(void* block) { std::free(block); }

}  // namespace

void* operator new(size_t bytes) { return allocate(bytes); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept try {
  return allocate(bytes);
} catch (const std::bad_alloc&) {
  return nullptr;
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, size_t) noexcept { release(block); }

// The whole block's address is noted just before the aligned part.
void* operator new(size_t bytes, std::align_val_t alignment) {
  char* block = static_cast<char*>(allocate(bytes + size_t(alignment)));
  char* part = block + size_t(alignment) - reinterpret_cast<uintptr_t>(block) % size_t(alignment);
  reinterpret_cast<void**>(part)[-1] = block;
  return part;
}
void operator delete(void* part, std::align_val_t) noexcept {
  if (part) release(static_cast<void**>(part)[-1]);
}
void operator delete(void* part, size_t, std::align_val_t alignment) noexcept {
  operator delete(part, alignment);
}

namespace coinsolve {
namespace {

// Runs `search` with allocation n failing, and again with all from n on failing, for each n until
// it needs no more. `check(n, result)` gets nothing where it threw std::bad_alloc.
template <class Search, class Check>
void fail_each_allocation(const Limits& limits, const Search& search, const Check& check) {
  int64_t n = 0;
  for (bool reached = true; reached; ++n) {
    for (const int64_t last : {n, kNever}) {
      memory_cache::clear();
      Budget budget(limits);
      std::optional<decltype(search(budget))> result;
      allocations = 0;
      last_refused = last;
      first_refused = n;
      try {
        result.emplace(search(budget));
      } catch (const std::bad_alloc&) {
      } catch (...) {
        first_refused = kNever;
        throw;
      }
      first_refused = kNever;
      reached = allocations > n;
      INFO("allocations ", n, " to ", last);
      check(n, result);
    }
  }
  CHECK(n > 5);
  memory_cache::clear();
}

// A search throws or gives its usual answer, and leaves nothing that spoils the next one.
template <class Search>
void check_survives(const Search& search, const Limits& limits = test_limits(2)) {
  const auto undisturbed = [&] {
    Budget budget(limits);
    return search(budget);
  };
  const auto expected = undisturbed();
  fail_each_allocation(limits, search, [&](int64_t, const auto& result) {
    REQUIRE((result ? *result : undisturbed()) == expected);
  });
}

}  // namespace

namespace change {
namespace {

struct Case {
  Case(int rows, const std::string& goal, bool is_target, int steps)
      : puzzle(puzzle_of(rows, goal, is_target)) {
    Random random(1);
    board = is_target ? *puzzle.target : every_board(puzzle)[0];
    for (int step = 0; step < steps; ++step) {
      const Grid::Neighbours& around = puzzle.grid.neighbours(board.gap);
      board.slide(around.cells[random.below(around.count)]);
    }
  }

  Puzzle puzzle;
  Board board;
};

}  // namespace

TEST_CASE("Change Change's searches survive any failed allocation") {
  for (const Case& each : {Case(3, "aaaabbcc_", false, 50), Case(2, "abcde_", true, 99)}) {
    const Puzzle& puzzle = each.puzzle;
    for (const Method method : {Method::kIda, Method::kTable}) {
      check_survives([&](Budget& budget) {
        const std::vector boards(8, each.board);
        Answers answers(boards.size(), true);
        Solver(puzzle, {.method = method}, answers, budget).solve(boards);
        return answers.moves;
      });
    }
    check_survives([&](Budget& budget) {
      Answers length(1, false);
      return Solutions(puzzle, each.board, length, budget).count();
    });
  }
  const Case eight(3, "abcdefgh_", true, 99);
  check_survives([&](Budget& budget) {
    const LoadedTier tier = first_tier(eight.puzzle, Method::kIda, budget);
    const BeamOptions options{.longest = 40, .seconds = 1e9, .bytes = 2e6, .seed = 1};
    uint64_t nodes = 0;
    return beam_search(eight.puzzle, eight.board, tier.heuristic, options, nodes, budget);
  });
  const Case small(3, "aabbc_", false, 0);
  check_survives([&](Budget& budget) {
    return take_census(small.puzzle.grid, small.puzzle.counts, 3, budget).histogram;
  });
  check_survives([&](Budget& budget) {
    std::vector<Board> boards;
    const Order order{.first = small.board, .count = 3, .length = 5, .seed = 1};
    Dealer(
        small.puzzle, order, [&](const Board& board) { boards.push_back(board); }, budget)
        .deal();
    return boards;
  });
}

TEST_CASE("storing and loading tables survives any failed allocation") {
  const TemporaryFolder folder;
  Limits limits = test_limits();
  limits.find_cache = [&] { return CacheFolder{folder.path, 1 << 30}; };
  const Puzzle puzzle = puzzle_of(3, "aabbc_", false);
  for (const bool stored : {true, false}) {
    const auto search = [&](Budget& budget) {
      const int64_t n = first_refused.exchange(kNever);
      if (!stored) std::filesystem::remove_all(folder.path);
      allocations = 0;
      first_refused = n;
      return prepare(puzzle, budget).at(0).bytes;
    };
    check_survives(search, limits);
  }
}

TEST_CASE("approximate keeps its solution through any failed allocation") {
  const Case fifteen(4, "abcdefghijklmno_", true, 2000);
  Limits limits = test_limits(2);
  limits.seconds = 0;
  Budget no_time(limits);
  allocations = 0;
  const size_t first_length = approximate(fifteen.puzzle, fifteen.board, no_time).moves.size();
  const int64_t for_the_first = allocations;
  limits.seconds = 0.003;
  fail_each_allocation(
      limits, [&](Budget& budget) { return approximate(fifteen.puzzle, fifteen.board, budget); },
      [&](int64_t n, const auto& found) {
        REQUIRE((found || n < for_the_first));
        if (!found) return;
        REQUIRE(fifteen.puzzle.is_solved_by(fifteen.board, found->moves));
        REQUIRE(found->moves.size() <= first_length);
      });
}

}  // namespace change

namespace fight {

TEST_CASE("FIGHT's searches survive any failed allocation") {
  const Position duel = Position::from_values({{1, 1, 10}, {1, 5}}, {1, 1, 5}, 0, Rule::kStandard);
  const Position three = Position::from_values({{1, 5}, {1, 5}, {1, 5}}, {}, 0, Rule::kStandard);
  Limits limits = test_limits(2);
  limits.memory = 1 << 20;
  for (const Position& position : {duel, three}) {
    check_survives([&](Budget& budget) { return solve(position, 0, false, {}, budget).winners; },
                   limits);
    check_survives(
        [&](Budget& budget) {
          Pacer pacer(budget);
          return analyze(position, 0, legal_moves(position, pacer), false, budget)[0].move;
        },
        limits);
    check_survives(
        [&](Budget& budget) {
          Coalitions coalitions(position);
          coalitions.decide(budget);
          return coalitions.wins();
        },
        limits);
  }
  check_survives([&](Budget& budget) { return best_line(duel, budget); }, limits);
  check_survives([&](Budget& budget) { return tabulate(duel, budget).count; }, limits);
  check_survives([&](Budget& budget) { return advise(duel, 0, 1, std::nullopt, budget).move; },
                 limits);
  limits.seconds = 0.002;
  const Position open =
      Position::from_values(std::vector(4, std::vector{1, 1, 5, 10}), {}, 0, Rule::kStandard);
  check_survives(
      [&](Budget& budget) { return open.is_legal(advise(open, 0, 1, std::nullopt, budget).move); },
      limits);
}

}  // namespace fight
}  // namespace coinsolve

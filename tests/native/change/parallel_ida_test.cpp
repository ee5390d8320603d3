// Which of several threads' results counts, with the order of events fixed by a script.
#include "change/parallel_ida.hpp"

#include <doctest/doctest.h>

#include <thread>

#include "budgets.hpp"
#include "change/ida_star.hpp"
#include "change/puzzles.hpp"

namespace coinsolve::change {
namespace {

// Half-way round a 2 x 2 board, either way is shortest.
const Moves kEarlier{kRight, kDown, kLeft, kUp, kRight, kDown};
const Moves kLater{kDown, kRight, kUp, kLeft, kDown, kRight};

// Two subtrees, of which the later has a solution. The earlier waits until a thread has that one.
class Script final : public Searcher {
 public:
  Script(Result earlier, std::atomic<bool>& later_taken)
      : earlier_(earlier), later_taken_(later_taken) {}

  std::unique_ptr<Searcher> clone() const override { return std::make_unique<Script>(*this); }
  int load(const Board&) override { return int(kEarlier.size()); }
  bool is_exact() const override { return false; }

  Result search(int, Prefix, int split_depth, SearchControl& control, Moves& moves) override {
    if (split_depth == kNoSplit) {
      while (control.should_continue(1000, 0)) continue;
      return Result::kStopped;
    }
    if (control.claim_subtree()) {
      while (!later_taken_) std::this_thread::yield();
      moves = kEarlier;
      return earlier_;
    }
    control.claim_subtree();
    later_taken_ = true;
    while (earlier_ == Result::kFound && control.should_continue(0, 0)) std::this_thread::yield();
    moves = kLater;
    return Result::kFound;
  }

 private:
  Result earlier_;
  std::atomic<bool>& later_taken_;
};

std::string solution_if_the_earlier_is(Result earlier) {
  const Puzzle puzzle = puzzle_of(2, "abc_", true);
  OpenBoard job{TrueDistances(puzzle).boards.back(), INT16_MAX, 0};
  std::atomic<bool> later_taken{false};
  Script script(earlier, later_taken);
  Budget budget(test_limits(2));
  Answers answers(1, true);
  IterationProgress progress(budget);
  ParallelIda(puzzle, {&job, 1}, {.node_cost = 1}, answers, progress, budget).run(script);
  return answers.lengths[0] == kUnfinished ? "unfinished" : answers.moves[0];
}

}  // namespace

TEST_CASE("the earliest subtree's solution counts, whichever thread ends last") {
  CHECK(solution_if_the_earlier_is(Result::kFound) == kEarlier);
  CHECK(solution_if_the_earlier_is(Result::kNone) == kLater);
}

TEST_CASE("a solution does not count if an earlier subtree was left unfinished") {
  CHECK(solution_if_the_earlier_is(Result::kStopped) == "unfinished");
}

}  // namespace coinsolve::change

// Solves boards with one searcher, on all threads, until they are done or a better one is due.
//
// A board gets its length only from a solution of that length, after all lower thresholds failed.
// Otherwise it keeps the threshold and prefix it has reached.
#pragma once

#include <atomic>
#include <functional>
#include <span>

#include "change/answers.hpp"
#include "change/iteration_progress.hpp"
#include "change/planner/cost_model.hpp"
#include "change/puzzle.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

class Searcher;
enum class Result;

class ParallelIda {
 public:
  struct Options {
    double node_cost = 0;
    double boards_to_come = 0;  // after these
    // Asked every so often, on any thread.
    std::function<bool(Effort)> should_pause = [](Effort) { return false; };
  };

  ParallelIda(const Puzzle& puzzle, std::span<OpenBoard> jobs, Options options, Answers& answers,
              IterationProgress& progress, Budget& budget);
  ~ParallelIda() { answers_.nodes += nodes_; }

  // The effort is that at the pause, if there was one.
  Effort run(Searcher& searcher);
  // Neither solved, nor past its seconds or the longest threshold.
  bool is_open(const OpenBoard& job) const;

 private:
  struct Attempt;
  class Worker;

  void solve_side_by_side(Searcher& searcher);
  void solve_together(OpenBoard& job, Searcher& searcher, Worker& worker);
  Result split_iteration(int threshold, Prefix from, Attempt& attempt, const Searcher& searcher,
                         Moves& moves);
  template <class Iterate>
  void deepen(OpenBoard& job, Searcher& searcher, Worker& worker, const Iterate& iterate);
  void consider_pausing(const Attempt& attempt);

  const Puzzle& puzzle_;
  std::span<OpenBoard> jobs_;
  const Options options_;
  Answers& answers_;
  IterationProgress& progress_;
  Budget& budget_;
  std::atomic<uint64_t> nodes_{0}, closed_{0};
  std::atomic<bool> paused_{false};
  Effort effort_at_pause_{0, 0};
};

}  // namespace coinsolve::change

// Solves boards with one set of tables, until all are done or stronger tables have been earned.
#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "change/model/answers.hpp"
#include "change/model/puzzle.hpp"
#include "change/search/searcher.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

// Reads no clock unless there is a limit.
class Deadline {
 public:
  explicit Deadline(double seconds = kNever) : end_(seconds < kNever ? now() + seconds : kNever) {}
  double seconds_left() const { return end_ < kNever ? end_ - now() : kNever; }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  static double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  double end_;
};

struct Job {
  Board board;
  uint32_t place;  // among the answers
  double seconds_left = std::numeric_limits<double>::infinity();

  bool is_open(const Answers& answers) const {
    return answers.lengths[place] == kUnfinished && seconds_left > 0;
  }
};

class ParallelIda {
 public:
  struct Allowance {
    double node_cost;
    double spent;  // with these tables, before this search
    double limit;  // for the forecast
    double boards_to_come = 0;
  };

  ParallelIda(const Puzzle& puzzle, std::span<Job> jobs, Allowance allowance, Answers& answers,
              Budget& budget);
  ~ParallelIda() { answers_.nodes += nodes_; }

  void run(Searcher& searcher);

  double spent() const { return allowance_.spent + allowance_.node_cost * double(nodes_); }
  // What has been spent, or what the remaining boards will cost at this rate if that is more.
  double forecast() const;

 private:
  class Worker;

  void solve_side_by_side(Searcher& searcher);
  void solve_together(Job& job, Searcher& searcher);
  Result split_iteration(int length, Deadline deadline, const Searcher& searcher,
                         std::string& moves);
  template <class Iterate>
  void deepen(Job& job, Searcher& searcher, const Iterate& iterate);

  const Puzzle& puzzle_;
  std::span<Job> jobs_;
  const Allowance allowance_;
  Answers& answers_;
  Budget& budget_;
  std::atomic<uint64_t> nodes_{0}, solved_{0};
  std::atomic<bool> overdrawn_{false};
};

}  // namespace coinsolve::change

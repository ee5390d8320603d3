// How far the search of one board has got within an iteration, on all its threads.
//
// The trees of two iterations in a row have much the same shape. So the share of the last one's
// nodes that lay before a prefix tells what share of this one is done.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "change/answers.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

class IterationProgress {
 public:
  // What is proved, whatever tables and threads go on from it: no solution is shorter than
  // `threshold`, and if that is the length, the first solution does not begin before `open`.
  struct Point {
    int threshold = 0;
    Prefix open = 0;
    std::vector<Prefix> quantiles;  // of an earlier iteration's nodes
  };

  explicit IterationProgress(Budget& budget) : budget_(budget) {}

  // These are for the calling thread, while no workers run.
  void restore(const Point& point) { point_ = point; }
  void begin(int threshold, Prefix open);
  // The iteration has ended without a solution.
  void end();
  const Point& point() const { return point_; }

  // A worker has searched all of its own that lies before `open`. It must report once before it
  // claims any subtree, and then after equal numbers of nodes.
  void report(size_t worker, Prefix open);

  // Called now and then from within `report`, where it may read the point.
  std::function<void()> listener;
  bool is_forecasting = false;  // to the budget, whose stage is then this iteration

 private:
  void forecast();

  Budget& budget_;
  std::mutex mutex_;
  Point point_;
  Prefix begun_at_ = 0;
  bool is_sampled_from_start_ = false;
  double seconds_before_ = 0;
  std::vector<Prefix> by_worker_, samples_;
  uint64_t reports_ = 0, reports_per_sample_ = 1;
};

}  // namespace coinsolve::change

// What one iteration leaves for the forecast of the next.
#include "change/iteration_progress.hpp"

#include <doctest/doctest.h>

#include <numeric>

namespace coinsolve::change {
namespace {

void report_prefixes(IterationProgress& progress, int threshold, Prefix from, Prefix until) {
  progress.begin(threshold, from);
  for (Prefix open = from; open < until; ++open) progress.report(0, open);
}

}  // namespace

TEST_CASE("an iteration that paused gives the quantiles of all its nodes") {
  Budget budget{Limits{}};
  IterationProgress progress(budget);
  report_prefixes(progress, 40, 0, 7);
  progress.end();
  report_prefixes(progress, 42, 0, 10);
  report_prefixes(progress, 42, 10, 30);
  progress.end();
  std::vector<Prefix> all(30);
  std::iota(all.begin(), all.end(), 0);
  CHECK(progress.point().quantiles == all);
}

TEST_CASE("the rest of an iteration from a checkpoint keeps the stored quantiles") {
  Budget budget{Limits{}};
  IterationProgress progress(budget);
  const std::vector<Prefix> stored{5, 15, 25};
  progress.restore({42, 10, stored});
  report_prefixes(progress, 42, 10, 20);
  report_prefixes(progress, 42, 20, 30);
  progress.end();
  CHECK(progress.point().quantiles == stored);
}

}  // namespace coinsolve::change

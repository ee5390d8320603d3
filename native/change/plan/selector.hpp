// Decides which tables a job deserves: the next ones are built once the search that they would
// save costs as much as they do. So no job pays much more than twice its best choice.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "change/plan/tier.hpp"

namespace coinsolve::change {

enum class Method { kAuto, kIda, kTable };

// A rung with its tables at hand.
struct Foothold {
  size_t rung;
  Tables tables;
  std::unique_ptr<Searcher> searcher;
};

class Ladder {
 public:
  // Kept between calls, so that many small searches also pay for tables in the end.
  // Throws LimitError if the method is kTable and the table does not fit.
  static std::shared_ptr<Ladder> of(const Puzzle& puzzle, Method method, const Budget& budget);

  Ladder(const Puzzle& puzzle, Method method, const Budget& budget);

  size_t top() const { return rungs_.size() - 1; }
  const Rung& rung(size_t number) const { return rungs_[number]; }
  // The strongest rung whose tables are all in memory, or else the first.
  size_t start() const;
  // The least that a step up from this rung would cost now; infinite at the top.
  double cheapest_step(size_t from, const Budget& budget) const;
  // Pays for the strongest rung that costs at most `credit` now; `from` if none above it does.
  size_t climb(size_t from, double credit, const Budget& budget);

  Foothold reach(size_t number, Budget& budget) const;

  // What searches have cost since the last step up, and what that was at the last `climb`.
  std::atomic<uint64_t> spent{0}, spent_when_priced{0};

 private:
  double cost(size_t number, const Budget& budget) const;

  std::vector<Rung> rungs_;
};

}  // namespace coinsolve::change

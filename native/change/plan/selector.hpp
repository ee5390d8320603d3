// Decides which tables a job deserves: the next ones are built once the search that they would
// save costs as much as they do. So no job pays much more than twice its best choice.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "change/plan/tier.hpp"

namespace coinsolve::change {

enum class Method { kAuto, kIda, kTable };

// A tier with its tables at hand.
struct LoadedTier {
  Tables tables;
  AnyHeuristic heuristic;
  bool exact;
};

class HeuristicSelector final : public memory_cache::Item {
 public:
  // Kept between calls, so that many small searches also pay for tables in the end.
  // Throws LimitError if the method is kTable and the table does not fit.
  static std::shared_ptr<HeuristicSelector> of(const Puzzle& puzzle, Method method,
                                               const Budget& budget);

  HeuristicSelector(const Puzzle& puzzle, Method method, const Budget& budget);

  size_t top() const { return tiers_.size() - 1; }
  const Tier& tier(size_t number) const { return tiers_[number]; }
  // The strongest tier whose tables are all in memory, or else the first.
  size_t start() const;
  // The least that a step up from this tier would cost now; infinite at the top.
  double cheapest_upgrade(size_t from, const Budget& budget) const;
  // Pays for the strongest tier that costs at most `credit` now; `from` if none above it does.
  size_t upgrade(size_t from, double credit, const Budget& budget);

  LoadedTier load(size_t number, Budget& budget) const;

  // What searches have cost since the last step up, and what that was at the last `upgrade`.
  std::atomic<uint64_t> spent{0}, spent_when_priced{0};

 private:
  double cost(size_t number, const Budget& budget) const;

  std::vector<Tier> tiers_;
};

}  // namespace coinsolve::change

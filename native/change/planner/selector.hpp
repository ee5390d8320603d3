// Decides which tables a job deserves. It lists the tiers (`tiers`), prices those above the one in
// use (`upgrades`), and picks one (`Upgrades::best`).
//
// A search starts with what is in memory, and upgrades once the search that a tier is forecast to
// save would cost more than its tables.
#pragma once

#include <atomic>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "change/planner/cost_model.hpp"
#include "change/planner/tier.hpp"

namespace coinsolve::change {

// A tier with its tables at hand.
struct LoadedTier {
  Tables tables;
  AnyHeuristic heuristic;
  bool exact;
};

// What the tiers above one would cost and save, as priced at one moment. Safe on any thread.
struct Upgrades {
  struct Upgrade {
    SharedTier tier;
    double cost;
    double hoped_share, safe_share;  // of the search that would be left
    double least_per_board;
  };

  // The one that is due, if any.
  const Upgrade* best(Effort effort) const;

  std::vector<Upgrade> upgrades;
  double priced_below;  // a forecast this high deserves a closer look
};

class HeuristicSelector final : public memory_cache::Item {
 public:
  // Kept between calls, so that many small searches also pay for tables in the end.
  // Throws LimitError if the method is kTable and the table does not fit.
  static std::shared_ptr<HeuristicSelector> of(const Puzzle& puzzle, Method method,
                                               const Budget& budget);

  HeuristicSelector(const Puzzle& puzzle, Method method, const Budget& budget);

  // They rise in strength, though not always in cost.
  const std::vector<SharedTier>& tiers() const { return tiers_; }
  // The strongest tier whose tables are all in memory, or else the first.
  SharedTier start() const;
  // The strongest whose tables are in memory or stored, but for any that are too cheap to store.
  SharedTier at_hand(const Budget& budget) const;
  // In rising strength. With `ask_disk`, one may be made of tables that no plan here would build.
  std::vector<SharedTier> stronger_than(const Tier& tier, bool ask_disk,
                                        const Budget& budget) const;
  // Takes no more trouble over the prices than work of this forecast deserves.
  Upgrades upgrades(const Tier& from, double forecast, const Budget& budget) const;

  // A cheap table is built without asking the disk, unless `prefer_stored` is set.
  LoadedTier load(const Tier& tier, Budget& budget, bool prefer_stored = false) const;

  // What earlier calls have spent since the last upgrade, and what that was when last priced.
  std::atomic<uint64_t> spent{0}, spent_when_priced{0};

 private:
  SharedTier stored_tier(const Budget& budget) const;

  const Puzzle puzzle_;
  const Method method_;
  const std::string stored_key_;  // of the latest stored tier, in the memory cache
  std::vector<SharedTier> tiers_;
};

}  // namespace coinsolve::change

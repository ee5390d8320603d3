// Divides a puzzle's kinds into groups for additive pattern databases.
#pragma once

#include <vector>

#include "change/heuristic/additive_pdb.hpp"
#include "change/plan/tier.hpp"

namespace coinsolve::change {

using Partition = std::vector<std::vector<Kind>>;

// A partition, with the place of each group's table among a tier's plans.
struct PlannedPartition {
  Partition partition;
  std::vector<size_t> places;

  std::vector<Group> with(const Tables& tables) const;
};

class Partitioner {
 public:
  explicit Partitioner(const Puzzle& puzzle) : puzzle_(puzzle) {}

  // Groups whose tables each cost at most `cap` to build. No group holds every kind. Left out
  // are kinds that are too large even alone, and those for which no group remains.
  Partition divide(double cap);
  PlannedPartition plan(Partition partition, Tier& tier);

 private:
  Counts counts_of(const std::vector<Kind>& kinds) const;
  double regions(const Counts& counts);
  int remoteness(Kind kind, Kind seed) const;

  const Puzzle& puzzle_;
  std::array<double, kMaxCells> regions_{};  // by number of coins; 0 until needed
};

}  // namespace coinsolve::change

// Adds partitions to a tier, so that their largest sum is as high as it can be.
//
// The tables do not exist yet, so partitions are judged on a model. In each of a fixed set of
// samples, a few random pairs of close coins get in each other's way, and a partition sees the
// conflicts within its groups. Any choice is admissible.
#pragma once

#include <map>

#include "change/planner/additive_plan.hpp"

namespace coinsolve::change {

class PartitionPool {
 public:
  PartitionPool(const Puzzle& puzzle, Partitioner& partitioner, AdditivePlanner& additive);

  struct Choice {
    std::vector<Partition> partitions;
    double gain = 0;  // in strength
  };
  // Goes on from `chosen` while more look-ups pay, and the tables have at most so many states. Each
  // partition holds every kind.
  // With `may_vary`, it also tries dividing two groups of a chosen partition in another way.
  Choice extend(Choice chosen, std::vector<Partition> candidates, double most_states,
                bool may_vary);

 private:
  static constexpr size_t kSamples = 256;
  using Conflicts = std::array<uint8_t, kSamples>;

  void add_variants(const Partition& partition, std::vector<Partition>& found) const;
  const Conflicts& conflicts_of(KindSet group);
  void raise(Conflicts& most, const Partition& partition);

  const Puzzle& puzzle_;
  Partitioner& partitioner_;
  AdditivePlanner& additive_;
  std::vector<std::pair<KindSet, Conflicts>> by_pair_;
  std::map<KindSet, Conflicts> by_group_;
};

}  // namespace coinsolve::change

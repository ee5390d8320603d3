// Plans the tables for partitions. Groups that are turns or reflections of each other share one.
#pragma once

#include <map>
#include <vector>

#include "change/planner/partition.hpp"
#include "change/planner/tier.hpp"

namespace coinsolve::change {

class AdditivePlanner {
 public:
  AdditivePlanner(const Puzzle& puzzle, Partitioner& partitioner);

  // With its tables and its heuristic, but as yet no strength or price. Making the heuristic throws
  // std::logic_error if a table was built for another goal.
  Tier plan(const std::vector<Partition>& partitions);
  // The best ways to divide the coins among the largest of these tables, with cheaper ones for the
  // rest. From here on, `plan` uses the stored table for any group that has one.
  std::vector<Partition> stored_partitions(const Catalogue& catalogue);
  // The states in the tables that these groups of a target need.
  double count_states(const Partition& groups);
  // The images of a partition under the symmetries that leave the target as it is, but for names.
  std::vector<Partition> reflections(const Partition& partition) const;

 private:
  // All that a group's table depends on: where its coins lie, and the region of the gap.
  struct Goal {
    Kinds kinds;
    CellSet gap_region;

    bool operator==(const Goal&) const = default;
  };
  struct Shape {
    Goal goal;          // the least of the group's images
    size_t image;       // the symmetry that gives it
    size_t number = 0;  // groups that have the same one share a table
  };

  struct Stored {
    Group group;
    bool is_old;  // see GroupGoal::middle_pairs
    PlanFor<GroupTable> plan;
  };

  void find_target_groups(const std::string& key);
  void find_mirror_groups(const std::string& key);
  Group as_it_lies(KindSet kinds) const;
  Board own_target(KindSet kinds, Group& group) const;
  const Shape& shape_of(KindSet kinds);
  GroupGoal goal_of(const Group& group, bool is_old = false) const;
  PlanFor<GroupTable> plan_table(const GroupGoal& goal);

  const Puzzle& puzzle_;
  Partitioner& partitioner_;
  const std::vector<CellMap> symmetries_;
  std::map<KindSet, Shape> shapes_;
  std::vector<Goal> goals_;  // by table number
  std::map<KindSet, Stored> stored_;
};

}  // namespace coinsolve::change

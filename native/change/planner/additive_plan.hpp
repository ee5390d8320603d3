// Plans the tables for partitions. Groups that are turns or reflections of each other share one.
#pragma once

#include <map>
#include <vector>

#include "change/planner/partition.hpp"
#include "change/planner/tier.hpp"

namespace coinsolve::change {

// The groups of some partitions, each once, and each one's table.
struct PlannedGroups {
  std::vector<Group> groups;
  std::vector<GroupGoal> goals;  // as each group sees the puzzle's
  std::vector<TableSlot<GroupTable>> slots;

  // Throws std::logic_error if a table was built for another goal.
  std::vector<Group> with(const Tables& tables) const;
};

class AdditivePlanner {
 public:
  AdditivePlanner(const Puzzle& puzzle, Partitioner& partitioner);

  // Adds to `tier` the tables that it lacks.
  PlannedGroups plan(const std::vector<Partition>& partitions, Tier& tier);
  // The best ways to divide the coins among the largest of these tables, with cheaper ones for the
  // rest. From here on, `plan` uses the stored table for any group that has one.
  std::vector<Partition> stored_partitions(const Catalogue& catalogue);
  // The states in the tables that these groups need.
  double count_states(const Partition& groups);
  // Groups that have the same number share a table.
  size_t table_number(KindSet group);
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
    Goal goal;     // the least of the group's images
    size_t image;  // the symmetry that gives it
    size_t number = 0;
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

// What tables and searches cost, and when a search should buy better tables. Costs are nanoseconds
// as estimated from counts alone, so every machine plans alike. No answer depends on this file.
#pragma once

#include <array>
#include <bit>
#include <numeric>

namespace coinsolve::change {

// Counts of the steps that take time.
struct Work {
  // Of building tables:
  double tables = 0, mirror_tables = 0;
  double mirror_entries = 0, mirror_words = 0, mirror_links = 0;
  double target_regions = 0, target_states = 0;  // of a group's table
  double mirror_regions = 0, mirror_states = 0;  // likewise
  double group_orders = 0;
  double two_kind_states = 0, part_states = 0;
  // Of expanding nodes:
  double mismatch_nodes = 0, manhattan_nodes = 0, vector_nodes = 0, part_nodes = 0;
  double pattern_nodes = 0, patterns = 0, additive_nodes = 0, partitions = 0;

  double cost() const;
};

inline auto amounts(const Work& work) {
  return std::bit_cast<std::array<double, sizeof(Work) / sizeof(double)>>(work);
}

struct CostModel {
  // Nanoseconds for each step. `python -m bench.fit_costs` fits these. They are its figures,
  // rounded and scaled alike to keep `target_states`, on which the sizes of the tiers depend.
  Work step{.tables = 3e4,
            .mirror_tables = 6e4,
            .mirror_entries = 2,
            .mirror_words = 120,
            .mirror_links = 80,
            .target_regions = 400,
            .target_states = 4.5,
            .mirror_regions = 600,
            .mirror_states = 14,
            .group_orders = 330,
            .two_kind_states = 11,
            .part_states = 34,
            .mismatch_nodes = 34,
            .manhattan_nodes = 31,
            .vector_nodes = 42,
            .part_nodes = 28,
            .pattern_nodes = 40,
            .patterns = 2.5,
            .additive_nodes = 35,
            .partitions = 25};
  // Nodes fall as a power of a table's size, which that script measures at 0.3 to 0.65. A tier
  // is chosen by the hopeful one, since a step too short can be followed by another. It must pay
  // even by the safe one.
  double hoped_power = 0.8, safe_power = 0.4;

  double loaded_byte = 0.25;
  double pruned_sequence = 120;
  // Duplicate pruning saves about this share of a search for every two moves that it looks further.
  double saved_by_pruning = 0.1;
  double fewest_nodes = 16;  // of a search, however good its heuristic

  // The strength that would come of keeping all close coins in one group.
  double strength_of_pairs = 10;
  // Pairs in the first partition count this much more than pairs in any.
  double weight_of_first = 1.7;
  // A partition gives up this share of its close pairs to halve the tables that it needs.
  double pairs_for_halving = 0.04;
  // What several partitions gain over one for the mirror goal, and what a part's table gains over a
  // group's of the same size.
  double strength_of_shuffles = 2, strength_of_part = 6.3;

  // Tiers are planned for tables that cost up to the smallest, and then so many times as much.
  double smallest_for_mirror = 1e5, smallest_for_target = 3e5;
  double table_growth = 3, largest_table = 1e12;
  // Below these costs, the thing named takes more time than it saves.
  double worth_pricing = 3e4, worth_asking_disk = 5e6, worth_choosing_groups = 2e7;
  double worth_storing = 5e7;
  // A stored table that is so many times cheaper than another is left out of a tier made from them.
  double range_of_stored = 30;
  // A forecast from few boards is believed only after searching for a share of what it would have
  // us pay: the larger share for an upgrade that barely pays, and less as its margin grows.
  double longest_trial = 1.0 / 3, shortest_trial = 1.0 / 32;
};

constexpr CostModel kCosts;

inline double Work::cost() const {
  const auto counts = amounts(*this);
  const auto prices = amounts(kCosts.step);
  return std::inner_product(counts.begin(), counts.end(), prices.begin(), 0.0);
}

// What a search has cost, and is likely to.
struct Effort {
  double spent;       // with the present tables
  double forecast;    // for the rest of the work, with the same
  double boards = 1;  // that are left
};

}  // namespace coinsolve::change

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
  // Nanoseconds for each step. `python -m bench.studies.fit_costs` fits these. They are its
  // figures, rounded and scaled alike to keep `target_states`, on which the sizes of the tiers
  // depend.
  Work step{.tables = 2.6e4,
            .mirror_tables = 4e4,
            .mirror_entries = 2.4,
            .mirror_words = 130,
            .mirror_links = 50,
            .target_regions = 350,
            .target_states = 4.5,
            .mirror_regions = 410,
            .mirror_states = 18,
            .group_orders = 510,
            .two_kind_states = 7,
            .part_states = 27,
            .mismatch_nodes = 39,
            .manhattan_nodes = 26,
            .vector_nodes = 30,
            .part_nodes = 25,
            .pattern_nodes = 45,
            .patterns = 2.1,
            .additive_nodes = 22,
            .partitions = 25};
  // Nodes fall as a power of a table's size, which that script measures at 0.3 to 0.7. A tier is
  // chosen by the hopeful one, since a step too short can be followed by another. It must pay even
  // by the safe one.
  double hoped_power = 0.8, safe_power = 0.4;

  // The rest are set by hand, and `bench/studies/test_regret.py` judges what comes of them.

  double loaded_byte = 0.1;      // a stored table is read once for its checksum, at 10 GB a second
  double pruned_sequence = 120;  // each is a probe of a hash table, which misses the cache
  // Duplicate pruning saves about this share of a search for every two moves that it looks further.
  double saved_by_pruning = 0.1;
  // However good its heuristic, a search expands the nodes on its solution.
  double fewest_nodes = 16;

  // Size alone misjudges how strong some tables are, so these are added to its logarithm. The first
  // is for keeping all close coins in one group, as they get in each other's way most. The second
  // is for a part of the board, whose table also counts the moves that only bring the gap round.
  double strength_of_pairs = 10, strength_of_part = 6.3;
  // For the mirror goal, larger groups also make room for more partitions, so nodes fall faster.
  double power_of_shuffles = 1.3;
  // A pair in the first partition counts this much more, as a reflection then sees it too.
  double weight_of_first = 1.7;
  // A partition gives up this share of its close pairs to halve the tables that it needs, which
  // favours groups that share one.
  double pairs_for_halving = 0.04;

  // Tiers are planned for tables that cost up to the smallest, a few times the fixed price of a
  // table, and then so many times as much. That is less than one more coin in a group costs, so no
  // size is missed. Nobody would wait for more than the largest.
  double smallest_for_mirror = 1e5, smallest_for_target = 3e5;
  double table_growth = 3, largest_table = 1e12;
  // Below these costs, the thing named takes more time than it saves.
  double worth_pricing = 3e4, worth_asking_disk = 5e6, worth_choosing_groups = 5e6;
  double worth_storing = 5e7;
  // A stored table that is so many times cheaper than another is left out of a tier made from them,
  // since building a better one in its place costs little.
  double range_of_stored = 30;
  // A forecast from few boards is believed only after searching for a share of what it would have
  // us pay: the larger share for an upgrade that barely pays, and less as its margin grows.
  double longest_trial = 1.0 / 6, shortest_trial = 1.0 / 32;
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

// Divides a puzzle's kinds into groups for additive pattern databases.
//
// Any partition is admissible. A strong one keeps together the coins that get in each other's way,
// which are those whose target cells are close.
#pragma once

#include <vector>

#include "change/board.hpp"
#include "change/pdb/group_index.hpp"
#include "change/puzzle.hpp"

namespace coinsolve::change {

using Partition = std::vector<KindSet>;

KindSet covered(const Partition& partition);

// `cap` limits the size of each group's table, by what it costs to build. No
// group holds every kind. A kind that is too large even alone is a strip of its own.
class Partitioner {
 public:
  explicit Partitioner(const Puzzle& puzzle);

  // Groups two rows deep, or two columns wide on a tall board, for the kinds that `begun` lacks.
  Partition strips(double cap, Partition begun = {});
  // For a target: blocks that grow from the corners in either direction, and their images.
  std::vector<Partition> blocks(double cap);

  // How many pairs of close coins share a group in either partition, the closest counting most.
  int close_pairs(const Partition& first, const Partition& second = {}) const;

  // The kinds whose target cells are the images of this group's.
  KindSet image(KindSet group, const CellMap& cells) const;

  bool fits(KindSet group, double cap);
  Counts counts_of(KindSet group) const;
  GroupIndex::Totals estimate(KindSet group);
  double regions(int coins);

 private:
  KindSet grow(int seed, bool tall, KindSet left, double cap);
  void add_blocks(Partition& so_far, KindSet left, double cap, std::vector<Partition>& found);
  std::vector<KindSet> next_blocks(const Partition& so_far, KindSet left, double cap);
  int most_cornered(KindSet left) const;

  const Puzzle& puzzle_;
  const KindSet all_;
  const std::vector<CellMap> symmetries_;
  KindSet last_movers_ = 0;  // beside the target's gap
  Kinds far_to_near_{};      // the kinds, by their distance from the target's gap
  std::array<uint8_t, kMaxSmallCells> cell_{};             // each kind's first in the target
  std::array<KindSet, kMaxSmallCells> beside_{}, near_{};  // kinds one step away, and two
  std::array<double, kMaxSmallCells> regions_{};           // by coins; 0 until needed
};

}  // namespace coinsolve::change

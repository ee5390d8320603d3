// Breadth-first search backward from every mirrored board, 64 lanes to a machine word.
#pragma once

#include <cstdint>
#include <functional>

#include "change/pdb/mirror_index.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

// The boards of one block that lie exactly `distance` moves from the goal.
struct Layer {
  const MirrorIndex::Block& block;
  int distance;
  const uint64_t *before, *after;  // the family's bits: [sequence][gap][word]

  uint64_t fresh(uint64_t word) const { return after[word] & ~before[word]; }
};

// Runs `work` on every block, on as many threads as the index is worth.
void for_blocks(const MirrorIndex& index, Budget& budget,
                const std::function<void(const MirrorIndex::Block&, Pacer&)>& work);

double bfs_bytes(const Grid& grid, const MirrorIndex::Totals& totals);

// Shows `visit` every layer that is not empty, nearest first. It runs on several threads at once,
// but never for the same block.
void search_backward(const MirrorIndex& index, Budget& budget,
                     const std::function<void(const Layer&)>& visit);

}  // namespace coinsolve::change

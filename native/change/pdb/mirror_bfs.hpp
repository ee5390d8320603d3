// Breadth-first search backward from every mirrored board, 64 lanes to a machine word.
#pragma once

#include <cstdint>
#include <functional>

#include "change/pdb/mirror_index.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

// The boards of one family, with the gap in one cell, that are within `distance` moves of the goal.
struct Layer {
  const MirrorIndex::Family& family;
  int gap, distance;
  const uint64_t *within, *nearer;  // [sequence][word]; `nearer` is for one move less

  uint64_t fresh(size_t word) const { return within[word] & ~nearer[word]; }
};

// Runs `work` on every block, on as many threads as the index is worth.
void for_blocks(const MirrorIndex& index, Budget& budget,
                const std::function<void(const MirrorIndex::Block&, Pacer&)>& work);

double bfs_bytes(const Grid& grid, const MirrorIndex::Totals& totals);

// Shows `visit` every layer, nearest first, up to the first distance that adds no board. It runs on
// several threads at once, but never for the same family and gap.
void search_backward(const MirrorIndex& index, Budget& budget,
                     const std::function<void(const Layer&)>& visit);

}  // namespace coinsolve::change

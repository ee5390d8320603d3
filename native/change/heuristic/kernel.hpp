// A kernel holds the open nodes of IDA*, on a stack with the alphabetically first on top. It
// expands a *batch* from the top in place of one node, by loops over lists of moves that have no
// branch. So cache misses overlap, and little is mispredicted.
//
// Children take their parents' places in order. No node then lies above a deeper one, so the first
// solution of a batch comes before all that is still open.
#pragma once

#include <concepts>
#include <cstdint>

#include "change/answers.hpp"
#include "change/move_pruning.hpp"

namespace coinsolve::change {

// A node remembers how its path began, as `for_moves` reads it.
using Path = uint64_t;
constexpr Path kNoPath = 0, kEmptyPath = 1, kFullPath = Path{1} << 2 * kPrefixMoves;

// Of nodes that wait for the look-ups of `AdditivePdb`, and of others. The first is the same for
// both kernels, so that they count the same nodes.
constexpr size_t kWidestAdditiveBatch = 48, kWidestBatch = 32;

template <class Type, class Bound = typename Type::Bound>
concept Kernel = requires(Type kernel, typename Bound::State state, size_t width) {
  { kernel.heuristic() } -> std::same_as<const Bound&>;
  // Makes this board the only node, with so many moves left.
  kernel.begin(Board(), state, 1);
  // Replaces the top nodes by those of their children that are neither cut nor dead ends. If one is
  // a goal, it gives the first such path, and the stack is of no more use.
  { kernel.expand(width) } -> std::same_as<Path>;
  { kernel.size() } -> std::same_as<size_t>;
  // These are about the top node.
  { kernel.path() } -> std::same_as<Path>;
  { kernel.moves_left() } -> std::same_as<int>;
  kernel.pop();
  kernel.forget_path();
  kernel.allow_only(kUp);
};

}  // namespace coinsolve::change

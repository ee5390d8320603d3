// Every heuristic that a plan can choose. A search is a template, and visits this once.
#pragma once

#include <variant>

#include "change/heuristic/additive_pdb.hpp"
#include "change/heuristic/exact_mirror.hpp"
#include "change/heuristic/heuristic.hpp"
#include "change/heuristic/manhattan.hpp"
#include "change/heuristic/max_pdb.hpp"
#include "change/heuristic/mismatches.hpp"
#include "change/heuristic/part_pdb.hpp"
#include "change/heuristic/two_kind_pdb.hpp"

namespace coinsolve::change {

using AnyHeuristic = std::variant<
    // For the mirror goal:
    Mismatches, MaxPdb<uint32_t>, MaxPdb<uint64_t>, ExactMirror,
    // For either:
    AdditivePdb,
    // For a target:
    Manhattan, TwoKindPdb, PartPdb>;

inline int estimate(const AnyHeuristic& heuristic, const Board& board) {
  const auto load = [&]<Heuristic Bound>(const Bound& chosen) {
    typename Bound::State state;
    return chosen.load(board, state);
  };
  return std::visit(load, heuristic);
}

inline void estimate_each(const AnyHeuristic& heuristic, std::span<const Board> boards,
                          int* bounds) {
  if (const auto* additive = std::get_if<AdditivePdb>(&heuristic)) {
    std::vector<AdditivePdb::State> states(boards.size());
    additive->load(boards, states);
    std::ranges::transform(states, bounds, AdditivePdb::estimate);
  } else {
    for (const Board& board : boards) *bounds++ = estimate(heuristic, board);
  }
}

}  // namespace coinsolve::change

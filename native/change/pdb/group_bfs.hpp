// Breadth-first search backward from a group's goals, over bit sets: one bit a state.
#pragma once

#include "change/pdb/group_index.hpp"

namespace coinsolve::change {

// Sets each state's bit in `twos` and `ones` to those bits of its distance. Both are laid out
// [region][order], each region padded to whole words; `ones` may be null.
void search_backward(const Puzzle& group, const GroupIndex& index, uint64_t* twos, uint64_t* ones,
                     Budget& budget);

}  // namespace coinsolve::change

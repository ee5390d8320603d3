// Reads answers straight out of a full mirror table.
#pragma once

#include <span>

#include "change/answers.hpp"
#include "change/pdb/mirror_table.hpp"

namespace coinsolve::change {

// Taking the first move that leads one step nearer gives the alphabetically first solution.
void walk_table(const MirrorTable& table, std::span<const OpenBoard> jobs, Answers& answers,
                Budget& budget);

}  // namespace coinsolve::change

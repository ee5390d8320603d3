// The tiers of heuristics for one exact target.
#pragma once

#include <vector>

#include "change/planner/tier.hpp"

namespace coinsolve::change {

// Those that need a search. The first has no tables; all fit `memory`.
std::vector<Tier> target_tiers(const Puzzle& puzzle, double memory);

// The strongest that stored tables make, with cheap ones beside them.
std::optional<Tier> stored_target_tier(const Puzzle& puzzle, const Catalogue& catalogue);

// The full distance table, whether it fits or not.
Tier full_target_tier(const Puzzle& puzzle);

}  // namespace coinsolve::change

// The tiers of heuristics for one exact target.
#pragma once

#include <vector>

#include "change/planner/tier.hpp"

namespace coinsolve::change {

// Those that need a search. The first has no tables; all fit `memory`. Tiers with a pool of
// partitions take some milliseconds to plan.
std::vector<Tier> target_tiers(const Puzzle& puzzle, double memory, bool with_pools);

// The strongest that stored tables make, with cheap ones beside them.
std::optional<Tier> stored_target_tier(const Puzzle& puzzle, const Catalogue& catalogue);

// The full distance table, whether it fits or not.
Tier full_target_tier(const Puzzle& puzzle);

}  // namespace coinsolve::change

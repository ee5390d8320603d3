// Fills arrays with starting boards. Each board has the gap last, as `first` does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/budget.hpp"

namespace coinsolve::change {

// `first` and the shuffles that follow it in lexicographic order.
void fill_in_order(std::span<int32_t> cells, std::vector<int32_t> first, Budget& budget);

// Each board is `first`, shuffled afresh. Users rely on what a seed gives, so this never changes.
void fill_at_random(std::span<int32_t> cells, const std::vector<int32_t>& first, uint64_t seed,
                    Budget& budget);

}  // namespace coinsolve::change

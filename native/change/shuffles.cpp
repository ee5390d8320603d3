#include "change/shuffles.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace coinsolve::change {

void fill_in_order(std::span<int32_t> cells, std::vector<int32_t> first, Budget& budget) {
  Pacer pacer(budget);
  for (size_t at = 0; at < cells.size(); at += first.size()) {
    pacer.tick();
    std::copy(first.begin(), first.end(), &cells[at]);
    std::next_permutation(first.begin(), first.end() - 1);
  }
}

void fill_at_random(std::span<int32_t> cells, const std::vector<int32_t>& first, uint64_t seed,
                    Budget& budget) {
  Pacer pacer(budget);
  Random random(seed);
  for (size_t at = 0; at < cells.size(); at += first.size()) {
    pacer.tick();
    std::copy(first.begin(), first.end(), &cells[at]);
    random.shuffle(&cells[at], first.size() - 1);
  }
}

}  // namespace coinsolve::change

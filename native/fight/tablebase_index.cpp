#include "fight/tablebase_index.hpp"

namespace coinsolve::fight {

TablebaseIndex::TablebaseIndex(const Position& root) : game_(root.game) {
  COINSOLVE_ASSERT(game_.seats == 2);
  const Pile first = game_.most_held(root.hands[0]), second = game_.most_held(root.hands[1]);
  size_t stride = 1;
  for (int d = 0; d < game_.denominations; ++d) {
    most_[d] = std::max(first[d], second[d]);
    shared_[d] = int16_t(std::min<int>(game_.totals[d], first[d] + second[d]));
    rows_[d] = {0};
    for (int held = 0; held <= most_[d]; ++held) {
      rows_[d].push_back(rows_[d].back() + std::min<int>(most_[d], shared_[d] - held) + 1);
    }
    strides_[d] = stride;
    stride *= rows_[d].back();
    entries_ *= double(rows_[d].back());
    if (d > 0) larger_sets_ *= most_[d] + 1;
  }
}

Pile TablebaseIndex::larger_set(size_t number) const {
  Pile larger{};
  for (int d = 1; d < game_.denominations; ++d) {
    larger[d] = int16_t(number % (most_[d] + 1));
    number /= most_[d] + 1;
  }
  return larger;
}

}  // namespace coinsolve::fight

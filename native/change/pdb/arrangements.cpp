#include "change/pdb/arrangements.hpp"

namespace coinsolve::change {

double count_arrangements(const Counts& counts) {
  double orders = 1;
  int placed = 0;
  for (const int count : counts) {
    for (int i = 1; i <= count; ++i) orders = orders * ++placed / i;
  }
  return orders;
}

Arrangements::Arrangements(Counts counts) : counts_(std::move(counts)) {
  Bag bags = 1;
  for (const int count : counts_) {
    unit_.push_back(bags);
    bags *= Bag(count + 1);
  }
  sizes_.resize(bags);
  orders_.resize(bags);
  before_.resize(bags * counts_.size());
  orders_[0] = 1;
  for (Bag bag = 1; bag < bags; ++bag) {
    for (size_t kind = 0; kind < counts_.size(); ++kind) {
      before_[bag * counts_.size() + kind] = orders_[bag];
      if (count(bag, kind) == 0) continue;
      orders_[bag] += orders_[bag - unit_[kind]];
      sizes_[bag] = uint8_t(sizes_[bag - unit_[kind]] + 1);
    }
  }
}

bool Arrangements::contains(Bag outer, Bag inner) const {
  // Subtracting a digit that is too large borrows, and a borrow shows in the digits' sum.
  return inner <= outer && size(outer - inner) == size(outer) - size(inner);
}

void Arrangements::unrank(Place place, Kind* coins) const {
  COINSOLVE_ASSERT(place.rank < orders(place.bag));
  while (place.bag != 0) {
    const uint64_t* before = &before_[place.bag * counts_.size()];
    size_t kind = counts_.size() - 1;
    while (before[kind] > place.rank) --kind;
    *coins++ = Kind(kind);
    place.rank -= before[kind];
    place.bag -= unit_[kind];
  }
}

}  // namespace coinsolve::change

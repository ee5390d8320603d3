// A perfect index: the place of a row of coins among all orders of those coins.
#pragma once

#include <cstdint>
#include <vector>

#include "change/puzzle.hpp"

namespace coinsolve::change {

// The number of different orders, exact below 2^53.
double count_arrangements(const Counts& counts);

class Arrangements {
 public:
  // Some of the coins, as a number with one digit a kind. Bags add and subtract.
  using Bag = uint32_t;

  static_assert(kMaxSmallCells - 1 < 8 * sizeof(Bag), "there are at most 2^coins bags");

  explicit Arrangements(Counts counts);

  Bag full() const { return Bag(orders_.size() - 1); }
  int size(Bag bag) const { return sizes_[bag]; }
  uint64_t orders(Bag bag) const { return orders_[bag]; }
  bool contains(Bag outer, Bag inner) const;

  struct Place {
    Bag bag;
    uint64_t rank;  // in lexicographic order, among the orders of `bag`
  };
  Place place(const Kind* coins, int count) const {
    Place result{0, 0};
    for (int i = count; i-- > 0;) {
      result.bag += unit_[coins[i]];
      result.rank += before_[result.bag * counts_.size() + coins[i]];
    }
    return result;
  }
  void unrank(Place place, Kind* coins) const;

 private:
  int count(Bag bag, size_t kind) const { return int(bag / unit_[kind]) % (counts_[kind] + 1); }

  Counts counts_;
  std::vector<Bag> unit_;
  std::vector<uint8_t> sizes_;
  std::vector<uint64_t> orders_;
  std::vector<uint64_t> before_;  // [bag][kind]: the orders that start with a smaller kind
};

}  // namespace coinsolve::change

#include "change/planner/abstractions.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "support/random.hpp"

namespace coinsolve::change {
namespace {

constexpr int kMostTries = 256;

// Numbers the colours by falling count, then by first kind, so that equal abstractions look equal.
Abstraction canonical(const Counts& counts, Colouring colouring, int colours) {
  std::vector<std::pair<int, int>> rank(colours);  // minus the count, the first kind
  for (int kind = int(counts.size()); kind-- > 0;) {
    auto& [minus_count, first] = rank[colouring[kind]];
    minus_count -= counts[kind];
    first = kind;
  }
  auto sorted = rank;
  std::sort(sorted.begin(), sorted.end());
  Abstraction abstraction{};
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    const auto place = std::find(sorted.begin(), sorted.end(), rank[colouring[kind]]);
    abstraction.colouring[kind] = Kind(place - sorted.begin());
  }
  for (const auto& colour : sorted) abstraction.counts.push_back(-colour.first);
  abstraction.orders = count_arrangements(abstraction.counts);
  return abstraction;
}

}  // namespace

std::vector<Abstraction> abstractions(const Counts& counts, int colours) {
  const double ways = std::pow(colours, double(counts.size()));
  const bool sample = ways > kMostTries;
  Random random(0);
  std::set<Colouring> known;
  std::vector<Abstraction> found;
  for (int attempt = 0; attempt < std::min<double>(ways, kMostTries); ++attempt) {
    // Samples leave more and more kinds in colour 0, so that there are tables of every size.
    const uint64_t spread = colours + attempt % 4 * counts.size() / 3;
    Colouring colouring{};
    for (int kind = 0, digits = attempt; kind < int(counts.size()); ++kind, digits /= colours) {
      const int colour = sample ? int(random.below(spread)) : digits % colours;
      colouring[kind] = Kind(colour < colours ? colour : 0);
    }
    Abstraction abstraction = canonical(counts, colouring, colours);
    if (abstraction.counts.back() > 0 && known.insert(abstraction.colouring).second) {
      found.push_back(std::move(abstraction));
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](auto& a, auto& b) { return a.orders > b.orders; });
  return found;
}

}  // namespace coinsolve::change

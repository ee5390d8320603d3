#include "change/census.hpp"

#include <bit>
#include <mutex>
#include <set>

#include "cache/memory_cache.hpp"
#include "change/pdb/mirror_bfs.hpp"
#include "support/pages.hpp"

namespace coinsolve::change {
namespace {

// Shuffles have the gap at the bottom right; the index has them upside down, gap at the top right.
class Histogram {
 public:
  explicit Histogram(const MirrorIndex& index)
      : index_(index),
        corner_(index.grid().cols() - 1),
        latest_(size_t(index.totals().words) / index.gaps() * sizeof(uint64_t)),
        latest_distance_(index.families().size(), -1) {}

  void add(const Layer& layer, bool fast) {
    if (layer.gap != corner_) return;
    const size_t words = layer.family.words_per_gap();
    const uint64_t found = dispatch(fast, [&] {
      uint64_t count = 0;
      for (size_t w = 0; w < words; ++w) count += std::popcount(layer.fresh(w));
      return count;
    });
    if (found == 0) return;
    uint64_t* latest = latest_words(layer.family);
    for (size_t w = 0; w < words; ++w) latest[w] = layer.fresh(w);
    latest_distance_[&layer.family - index_.families().data()] = layer.distance;

    const std::lock_guard lock(mutex_);
    histogram_.resize(layer.distance + 1);
    histogram_.back() += found;
  }

  Census finish(size_t most_hardest, Budget& budget) const {
    std::set<Kinds> hardest;
    Pacer pacer(budget);
    for (const auto& block : index_.blocks()) {
      if (histogram_.empty() || latest_distance_[block.family] != int(histogram_.size()) - 1)
        continue;
      const uint64_t words = index_.family(block).words;
      for (uint64_t at = block.offset * words; at < block.end() * words; ++at) {
        for (uint64_t lanes = latest_words(index_.family(block))[at]; lanes; lanes &= lanes - 1) {
          pacer.tick();
          const uint64_t lane = at % words * 64 + std::countr_zero(lanes);
          hardest.insert(shuffle(block, uint32_t(at / words), uint32_t(lane)));
          if (hardest.size() > most_hardest) hardest.erase(std::prev(hardest.end()));
        }
      }
    }
    return {histogram_, {hardest.begin(), hardest.end()}};
  }

 private:
  uint64_t* latest_words(const MirrorIndex::Family& family) const {
    return latest_.as<uint64_t>() + family.first_word / index_.gaps();
  }

  Kinds shuffle(const MirrorIndex::Block& block, uint32_t number, uint32_t lane) const {
    const Grid& grid = index_.grid();
    Kinds sequence{}, cells{};
    index_.read_sequence(block, number, sequence.data());
    index_.read_lane(index_.family(block), lane, cells.data());
    for (int i = 0; i < index_.gaps() - 1; ++i)
      cells[grid.mirror(i + (i >= corner_))] = sequence[i];
    cells[grid.size() - 1] = kNoCoin;
    return cells;
  }

  const MirrorIndex& index_;
  const int corner_;
  Pages latest_;  // for each family, its shuffles in the last layer that had any
  std::vector<int> latest_distance_;
  std::mutex mutex_;
  std::vector<uint64_t> histogram_;
};

}  // namespace

Census take_census(const Grid& grid, const Counts& counts, size_t most_hardest, Budget& budget) {
  grid.require_small("a census");
  if (has_too_many_odd_counts(grid, counts)) return {};
  const auto totals = MirrorIndex::measure(grid, counts);
  const double latest_bytes = totals.words / (grid.half() + grid.cols()) * sizeof(uint64_t);
  const double bytes =
      totals.index_bytes + bfs_bytes(grid, totals) + Pages::footprint(latest_bytes);
  budget.require_memory(bytes, "this census");
  memory_cache::make_room(uint64_t(bytes), budget.memory());

  budget.begin_stage("census", uint64_t(totals.entries));
  const MirrorIndex index(grid, counts);
  Histogram histogram(index);
  search_backward(index, budget, [&](const Layer& layer) { histogram.add(layer, budget.fast()); });
  return histogram.finish(most_hardest, budget);
}

}  // namespace coinsolve::change

#include "fight/tablebase.hpp"

#include "cache/memory_cache.hpp"
#include "support/workers.hpp"

namespace coinsolve::fight {
namespace {

// A diagonal's work must be worth starting threads for.
constexpr double kDiagonalCostWorthThreads = 1e5;

}  // namespace

double Tablebase::bytes(const TablebaseIndex& index) {
  return Pages::footprint(index.entries() * sizeof(Score)) + index.larger_sets() * sizeof(Pile);
}

double Tablebase::cost(const TablebaseIndex& index) {
  const double slices = index.entries() / double(index.slice_size());
  const double moves = index.game().denominations * index.game().denominations / 2.0;
  return moves * (index.entries() + 30 * slices) + 2 * index.larger_sets() * index.larger_sets();
}

bool Tablebase::suits_threads(const TablebaseIndex& index) {
  return cost(index) / (2 * index.larger_sets()) >= kDiagonalCostWorthThreads;
}

// A move lowers the sum of the larger sets' numbers, or spends a penny. So the pairs of sets with
// one sum, a diagonal, need only themselves and earlier diagonals.
Tablebase::Tablebase(const TablebaseIndex& index, Budget& budget) : index_(index) {
  memory_cache::make_room(uint64_t(bytes(index)), budget.memory());
  scores_ = Pages(size_t(index.entries()) * sizeof(Score));
  const auto count = size_t(index.larger_sets());
  for (size_t number = 0; number < count; ++number)
    larger_sets_.push_back(index.larger_set(number));
  const int threads = suits_threads(index) ? budget.threads() : 1;

  budget.begin_stage("positions", uint64_t(index.entries()));
  for (size_t sum = 0; sum + 1 < 2 * count; ++sum) {
    const size_t lowest = sum < count ? 0 : sum - count + 1, pairs = sum / 2 + 1 - lowest;
    const size_t grain = threads == 1 ? pairs : 1 + pairs / (8 * size_t(threads));
    for_slices(budget, threads, pairs, grain, [&](size_t begin, size_t end) {
      Pacer pacer(budget);
      std::vector<Score> scratch(2 * index.slice_size());
      uint64_t slices = 0;
      dispatch(budget.fast(), [&] {
        for (size_t first = lowest + begin; first < lowest + end; ++first) {
          pacer.tick();
          if (!index.can_meet(larger_sets_[first], larger_sets_[sum - first])) continue;
          solve_pair(larger_sets_[first], larger_sets_[sum - first], scratch.data(), pacer);
          slices += 2 * first == sum ? 1 : 2;
        }
      });
      budget.advance(slices * index.slice_size());
      budget.add_nodes(slices * index.slice_size());
    });
  }
}

// Fills `replies` with the lowest score that the opponent can be left by a larger coin, laid out
// as his slices are. A player with no teammate takes all the pennies that he may.
void Tablebase::spend_larger(const Pile& mover, const Pile& other, Score* replies,
                             Pacer& pacer) const {
  std::fill_n(replies, index_.slice_size(), kWon);
  index_.for_larger_moves(mover, other, pacer, [&](size_t slice, int pennies) {
    pacer.tick(int64_t(index_.slice_size() / 16));
    const Score* __restrict after = scores_.as<Score>() + slice;
    Score* __restrict lowest = replies;
    for (int theirs = 0; theirs <= index_.most_pennies(); ++theirs) {
      const int last = index_.last_in_row(theirs);
      for (int own = 0; own <= last; ++own) {
        lowest[own] = std::min(lowest[own], after[std::min(last, own + pennies)]);
      }
      lowest += last + 1;
      after += last + 1;
    }
  });
}

// Spending a penny leads from either slice of a pair to the other, so the two are filled together.
void Tablebase::solve_pair(const Pile& first, const Pile& second, Score* scratch, Pacer& pacer) {
  Score *first_replies = scratch, *second_replies = scratch + index_.slice_size();
  spend_larger(first, second, first_replies, pacer);
  spend_larger(second, first, second_replies, pacer);
  Score* first_moves = scores_.as<Score>() + index_.slice(first, second);
  Score* second_moves = scores_.as<Score>() + index_.slice(second, first);
  const bool first_is_bare = first == Pile{}, second_is_bare = second == Pile{};
  const auto one_ply_before = [](int reply) { return Score((reply > 0) - (reply < 0) - reply); };
  bool sound = true;
  for (int a = 0; a <= index_.most_pennies(); ++a) {
    pacer.tick();
    for (int b = 0, last = index_.last_in_row(a); b <= last; ++b) {
      const size_t ab = index_.row(a) + b, ba = index_.row(b) + a;
      Score for_first =
          one_ply_before(std::min(first_replies[ba], a ? second_moves[ba - 1] : kWon));
      Score for_second =
          one_ply_before(std::min(second_replies[ab], b ? first_moves[ab - 1] : kWon));
      if (first_is_bare && a == 0) {
        for_first = -kWon;
        for_second = kWon;
      }
      if (second_is_bare && b == 0) {
        for_first = kWon;
        for_second = -kWon;
      }
      first_moves[ab] = for_first;
      second_moves[ba] = for_second;
      sound &= for_first != 0 && for_second != 0;
    }
  }
  if (!sound) sound_ = false;
}

}  // namespace coinsolve::fight

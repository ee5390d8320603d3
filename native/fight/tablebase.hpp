// The value of every two-player position, by retrograde analysis: one pass backward from the end of
// the game. Where most positions can be reached, that is far faster than searching them.
#pragma once

#include <algorithm>
#include <vector>

#include "cache/memory_cache.hpp"
#include "fight/moves.hpp"
#include "support/assert.hpp"
#include "support/pages.hpp"
#include "support/workers.hpp"

namespace coinsolve::fight {

// A dense perfect index of two-player positions, mover first: one factor a denomination, for the
// pair of counts in the two hands. The table holds the rest.
//
// Pennies are the coins of the lowest value. The two hands' sets of *larger* coins pick a *slice*,
// a triangle with an entry for each way to hold the pennies:
//
//   mover's pennies 0:  other's 0 1 2 3
//                   1:          0 1 2
//                   2:          0 1
//                   3:          0
class TablebaseIndex {
 public:
  // For two seats: `root` and all that can follow it.
  explicit TablebaseIndex(const Position& root) : game_(root.game) {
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

  // Estimates, which hold even for an index that is too large to use.
  double entries() const { return entries_; }
  double larger_sets() const { return larger_sets_; }

  const Game& game() const { return game_; }
  int most_pennies() const { return most_[0]; }
  // The most pennies that one player can hold beside the other's.
  int last_in_row(int pennies) const { return std::min<int>(most_[0], shared_[0] - pennies); }
  size_t row(int pennies) const { return rows_[0][pennies]; }
  size_t slice_size() const { return rows_[0].back(); }

  // Every move that spends a larger coin gives a set with a lower number.
  Pile larger_set(size_t number) const {
    Pile larger{};
    for (int d = 1; d < game_.denominations; ++d) {
      larger[d] = int16_t(number % (most_[d] + 1));
      number /= most_[d] + 1;
    }
    return larger;
  }

  bool can_meet(const Pile& mover, const Pile& other) const {
    bool fits = true;
    for (int d = 1; d < game_.denominations; ++d) fits &= mover[d] + other[d] <= shared_[d];
    return fits;
  }
  size_t slice(const Pile& mover, const Pile& other) const {
    size_t entry = 0;
    for (int d = 1; d < game_.denominations; ++d) {
      entry += (rows_[d][mover[d]] + other[d]) * strides_[d];
    }
    return entry;
  }
  size_t entry(const Pile& mover, const Pile& other) const {
    COINSOLVE_ASSERT(holds(mover, other));
    return slice(mover, other) + row(mover[0]) + other[0];
  }

  // Calls `use(slice, pennies)` for the moves that spend a larger coin: the slice that the move
  // leads to, and how many pennies still fit into its change.
  template <class Use>
  COINSOLVE_HOT void for_larger_moves(const Pile& mover, const Pile& other, Pacer& pacer,
                                      const Use& use) const {
    Pile table{};
    for (int d = 1; d < game_.denominations; ++d) {
      table[d] = int16_t(shared_[d] - mover[d] - other[d]);
    }
    for (MoveGenerator moves; moves.next(game_, mover, table, pacer);) {
      Pile next = mover;
      --next[moves.move().coin];
      bool indexed = true;  // always, in a position that can be reached
      for (int d = 1; d < moves.move().coin; ++d) {
        next[d] = int16_t(next[d] + moves.move().change[d]);
        indexed &= next[d] <= most_[d];
      }
      if (indexed) use(slice(other, next), std::min<int>(most_[0], moves.room() / game_.values[0]));
    }
  }

 private:
  bool holds(const Pile& mover, const Pile& other) const {
    for (int d = 0; d < game_.denominations; ++d) {
      if (std::max(mover[d], other[d]) > most_[d] || mover[d] + other[d] > shared_[d]) return false;
    }
    return true;
  }

  Game game_;
  Pile most_{}, shared_{};  // that one hand can hold, and that both can
  std::array<std::vector<size_t>, kMaxDenominations> rows_;
  std::array<size_t, kMaxDenominations> strides_{};
  double entries_ = 1, larger_sets_ = 1;
};

class Tablebase {
 public:
  struct Value {
    bool mover_wins;
    int plies;
  };

  static double bytes(const TablebaseIndex& index) {
    return Pages::footprint(index.entries() * sizeof(Score)) + index.larger_sets() * sizeof(Pile);
  }

  // An estimate in nanoseconds, made from counts alone.
  static double cost(const TablebaseIndex& index) {
    const double slices = index.entries() / double(index.slice_size());
    const double moves = index.game().denominations * index.game().denominations / 2.0;
    return moves * (index.entries() + 30 * slices) + 2 * index.larger_sets() * index.larger_sets();
  }

  // Whether building it is wide enough to share between threads.
  static bool suits_threads(const TablebaseIndex& index) {
    return cost(index) / (2 * index.larger_sets()) >= kDiagonalCostWorthThreads;
  }

  // The caller has checked that it fits.
  // A move lowers the sum of the larger sets' numbers, or spends a penny. So the pairs of sets with
  // one sum, a diagonal, need only themselves and earlier diagonals.
  Tablebase(const TablebaseIndex& index, Budget& budget) : index_(index) {
    memory_cache::make_room(uint64_t(bytes(index)), budget.memory());
    scores_ = Pages(size_t(index.entries()) * sizeof(Score));
    const auto count = size_t(index.larger_sets());
    for (size_t number = 0; number < count; ++number) {
      larger_sets_.push_back(index.larger_set(number));
    }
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

  // False if some game is too long for a Score. No value may be used then.
  bool is_sound() const { return sound_; }
  const std::vector<Pile>& larger_sets() const { return larger_sets_; }
  // Exact for every position that can follow the index's root.
  Value value(size_t entry) const {
    COINSOLVE_ASSERT(is_sound() && double(entry) < index_.entries());
    const int score = scores_.as<Score>()[entry];
    return {score > 0, kWon - (score > 0 ? score : -score)};
  }

 private:
  // For the mover: kWon less the plies for a win, and minus that for a loss.
  using Score = int16_t;
  static constexpr Score kWon = INT16_MAX;
  // A diagonal's work must be worth starting threads for.
  static constexpr double kDiagonalCostWorthThreads = 1e5;

  // Spending a penny leads from either slice of a pair to the other, so the two are filled
  // together.
  COINSOLVE_HOT void solve_pair(const Pile& first, const Pile& second, Score* scratch,
                                Pacer& pacer) {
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

  // Fills `replies` with the lowest score that the opponent can be left by a larger coin, laid out
  // as his slices are. A player with no teammate takes all the pennies that he may.
  COINSOLVE_HOT void spend_larger(const Pile& mover, const Pile& other, Score* replies,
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

  const TablebaseIndex& index_;
  std::vector<Pile> larger_sets_;
  Pages scores_;
  std::atomic<bool> sound_{true};
};

}  // namespace coinsolve::fight

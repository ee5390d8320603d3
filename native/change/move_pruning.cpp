#include "change/move_pruning.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "change/planner/cost_model.hpp"
#include "support/pages.hpp"
#include "support/random.hpp"

namespace coinsolve::change {
namespace {

constexpr double kCostWorthAStage = 1e8;

using Sequence = uint32_t;  // as `for_moves` reads it
constexpr Sequence kNoMoves = 1;
static_assert(1 + 2 * MoveAutomaton::kDeepest <= 8 * sizeof(Sequence));

// The rows and columns that the gap has visited, counted from where it began.
struct Span {
  int row = 0, col = 0, top = 0, bottom = 0, left = 0, right = 0;

  Span after(int direction) const {
    const int r = row + (direction == kDown) - (direction == kUp);
    const int c = col + (direction == kRight) - (direction == kLeft);
    return {r, c, std::min(top, r), std::max(bottom, r), std::min(left, c), std::max(right, c)};
  }
  bool fits(const Grid& grid) const {
    return bottom - top < grid.rows() && right - left < grid.cols();
  }
  bool contains(const Span& other) const {
    return top <= other.top && bottom >= other.bottom && left <= other.left && right >= other.right;
  }
};

// The paths of up to `depth` moves that fit a line of `size` cells, by their length.
std::vector<double> count_paths(int size, int depth) {
  std::vector<double> paths(depth + 1);
  // A path fits a line of n cells in one place more than a line of n - 1, if it fits at all.
  for (const int cells : {size, size - 1}) {
    std::array<double, kMaxCells + 2> ending{};
    std::fill_n(ending.begin() + 1, cells, cells == size ? 1 : -1);
    for (double& count : paths) {
      double left = 0;
      for (int cell = 1; cell <= cells; ++cell) {
        count += ending[cell];
        left = std::exchange(ending[cell], left + ending[cell + 1]);
      }
    }
  }
  return paths;
}

// The sequences that fit the grid and undo no move: an estimate, from the share of all that fit.
double count_sequences(const Grid& grid, int depth) {
  const auto vertical = count_paths(grid.rows(), depth), sideways = count_paths(grid.cols(), depth);
  double fitting = 0, ways = 1;
  for (int down = 0; down <= depth; ways = ways * (depth - down) / (down + 1), ++down) {
    fitting += ways * vertical[down] * sideways[depth - down];
  }
  return 8 + 2 * fitting * std::pow(0.7, depth);
}

}  // namespace

// Plays sequences from the middle of a board of different coins, twice as wide and high as the
// grid, and remembers by a hash of the result those that are not forbidden.
class MoveAutomaton::DuplicateFinder {
 public:
  DuplicateFinder(const Grid& grid, const MoveAutomaton& so_far, Budget& budget)
      : grid_(grid),
        so_far_(so_far),
        pacer_(budget),
        slots_(size_t(scratch_bytes(grid, so_far.depth_)) / sizeof(Slot)),
        pages_(slots_ * sizeof(Slot)) {
    Random random(0);
    std::generate_n(coin_hash_.begin(), 4 * grid.size(), [&] { return random.next(); });
    std::generate_n(cell_hash_.begin(), 4 * grid.size(), [&] { return random.next(); });
    std::iota(start_.begin(), start_.end(), uint8_t{0});
    coins_ = start_;
    is_duplicate(kNoMoves, {}, 0);
  }

  // Adds the forbidden sequences of this length. The automaton knows all shorter ones.
  void find(int length, std::vector<Sequence>& forbidden) {
    extend(length, kNoMoves, kStart, {}, 0, forbidden);
  }

 private:
  static constexpr int kCells = 4 * kMaxCells;
  using Coins = std::array<uint8_t, kCells>;

  struct Slot {
    uint32_t hash;
    Sequence sequence;  // 0: free
  };

  int gap(const Span& span) const {
    return (span.row + grid_.rows() - 1) * 2 * grid_.cols() + span.col + grid_.cols() - 1;
  }

  // In alphabetical order, so whatever is remembered is shorter or earlier.
  void extend(int moves, Sequence sequence, State state, const Span& span, uint64_t hash,
              std::vector<Sequence>& forbidden) {
    pacer_.tick();
    for (unsigned left = allowed(state); left; left &= left - 1) {
      const int direction = std::countr_zero(left);
      const Span wider = span.after(direction);
      if (!wider.fits(grid_)) continue;
      const int from = gap(wider), to = gap(span);
      const Sequence longer = sequence << 2 | direction;
      const uint64_t moved = hash + coin_hash_[coins_[from]] * (cell_hash_[to] - cell_hash_[from]);
      std::swap(coins_[from], coins_[to]);
      if (moves > 1) {
        extend(moves - 1, longer, so_far_.next(state, direction), wider, moved, forbidden);
      } else if (is_duplicate(longer, wider, moved)) {
        forbidden.push_back(longer);
      }
      std::swap(coins_[from], coins_[to]);
    }
  }

  // Forgetting a sequence only prunes less, so a full table takes no more.
  bool is_duplicate(Sequence sequence, const Span& span, uint64_t hash) {
    Slot* const slots = pages_.as<Slot>();
    size_t at = (hash >> 32) * slots_ >> 32;
    for (; slots[at].sequence; at = at + 1 == slots_ ? 0 : at + 1) {
      if (slots[at].hash == uint32_t(hash) && stands_in(slots[at].sequence, span)) return true;
    }
    if (++remembered_ < slots_ / 8 * 7) slots[at] = {uint32_t(hash), sequence};
    return false;
  }

  // A hash proves nothing, so the other sequence is played out.
  bool stands_in(Sequence other, const Span& span) const {
    Coins coins = start_;
    Span own;
    for_moves(other, [&](int direction) {
      const int to = gap(own);
      own = own.after(direction);
      std::swap(coins[gap(own)], coins[to]);
    });
    return std::equal(&coins[0], &coins[0] + 4 * grid_.size(), &coins_[0]) && span.contains(own);
  }

  const Grid& grid_;
  const MoveAutomaton& so_far_;
  Pacer pacer_;
  const size_t slots_;
  Pages pages_;
  size_t remembered_ = 0;
  std::array<uint64_t, kCells> coin_hash_, cell_hash_;
  Coins start_, coins_;
};

double MoveAutomaton::build_cost(const Grid& grid, int depth) {
  return kCosts.pruned_sequence * count_sequences(grid, depth);
}

double MoveAutomaton::scratch_bytes(const Grid& grid, int depth) {
  return 16 * count_sequences(grid, depth);
}

std::shared_ptr<const MoveAutomaton> MoveAutomaton::of(const Grid& grid, int depth,
                                                       Budget& budget) {
  const std::string key = "automaton " + grid.name();
  auto kept = memory_cache::find<MoveAutomaton>(key);
  if (kept && kept->depth_ >= depth) return kept;
  // Or the search's forecast would run down while the search stands still.
  Budget step(budget, HUGE_VAL);
  if (build_cost(grid, depth) > kCostWorthAStage) step.begin_stage("finding moves to prune", 0);
  kept = std::make_shared<MoveAutomaton>(grid, depth, step);
  memory_cache::put(key, kept, depth == kShallowest ? 0 : kept->next_.size() * sizeof(next_[0]));
  return kept;
}

MoveAutomaton::MoveAutomaton(const Grid& grid, int depth, Budget& budget) : depth_(depth) {
  COINSOLVE_ASSERT(depth >= kShallowest && depth <= kDeepest);
  std::vector<Sequence> forbidden;
  recognize(forbidden);
  DuplicateFinder finder(grid, *this, budget);
  for (int length = 1; length <= depth; ++length) {
    finder.find(length, forbidden);
    recognize(forbidden);
  }
}

// Aho and Corasick's construction: a state is the longest end of the moves so far that begins some
// forbidden sequence. Sequences for which no state is left stay allowed.
void MoveAutomaton::recognize(const std::vector<Sequence>& forbidden) {
  constexpr size_t kMostStates = UINT16_MAX - kDeepest;  // so that the busy ones stay in the cache
  next_.assign(1, {});                                   // by numbers alone, until the end
  std::vector<unsigned> ways{kEveryDirection};
  for (const Sequence sequence : forbidden) {
    if (next_.size() > kMostStates) break;
    State state = 0;
    for_moves(sequence >> 2, [&](int direction) {
      if (next_[state][direction] == 0) {
        next_[state][direction] = State(next_.size());
        next_.emplace_back();
        ways.push_back(kEveryDirection);
      }
      state = next_[state][direction];
    });
    ways[state] &= ~(1u << (sequence & 3));
  }

  std::vector<State> queue{0}, fallback(next_.size());
  for (size_t i = 0; i < queue.size(); ++i) {
    const State state = queue[i];
    ways[state] &= ways[fallback[state]];
    for (int direction = 0; direction < kDirections; ++direction) {
      const State shorter = state == 0 ? 0 : next_[fallback[state]][direction];
      State& next = next_[state][direction];
      if (next == 0) {
        next = shorter;
      } else {
        fallback[next] = shorter;
        queue.push_back(next);
      }
    }
  }
  for (auto& row : next_) {
    for (State& next : row) next = next << kDirections | ways[next];
  }
}

}  // namespace coinsolve::change

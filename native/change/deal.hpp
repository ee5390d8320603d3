// Deals shuffles to order: those that can reach a goal, or that take a given number of moves.
//
// Users rely on what a seed gives. So the draws here never change, and depend on nothing but the
// seed and the true lengths of boards. The first boards of a deal do not depend on how many follow.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <string_view>
#include <unordered_set>

#include "change/pdb/arrangements.hpp"
#include "change/puzzle.hpp"
#include "change/solver.hpp"
#include "support/errors.hpp"

namespace coinsolve::change {

struct Order {
  Board first;  // the coins by rising value, then the gap
  size_t count;
  std::optional<int> length;
  uint64_t seed;
  bool any_gap = false;      // otherwise the gap is in the last cell
  bool distinct = false;     // a board that was dealt already is skipped
  bool any_shuffle = false;  // even one that cannot reach the goal; there is then no `length`
  bool walk = false;         // `length` counts random moves from the target; it needs `any_gap`
};

// Kinds count in the order that `first` has them, so that a seed's boards owe nothing to how the
// solver numbers them.
class Dealer {
 public:
  Dealer(const Puzzle& puzzle, const Order& order, std::function<void(const Board&)> put,
         Budget& budget)
      : puzzle_(puzzle),
        order_(order),
        put_(std::move(put)),
        grid_(puzzle.grid),
        corner_(grid_.size() - 1),
        shuffled_(order.any_gap ? grid_.size() : corner_),
        budget_(budget),
        random_(order.seed),
        wanted_(order.count) {}

  // Gives `put` each board. Throws InputError if it is proved that too few meet the order.
  void deal() {
    if (!order_.any_shuffle) check_order();
    if (order_.distinct) {
      require_boards(most_boards());
      budget_.require_memory(kBytesToRememberABoard * double(wanted_), "the set of boards dealt");
    }
    if (is_line() && !order_.any_shuffle) return deal_lines();
    if (!order_.length) return deal_shuffles();
    if (order_.walk) return deal_walks();
    if (shuffles() <= kMostShufflesToSift) return sift();
    // The first goes alone, so that a length that none has is given up soonest.
    climb(std::min<size_t>(wanted_, 1));
    while (wanted_ > 0) {
      if (repeats_ >= kMostTries) give_up("no other shuffle");
      climb(std::min(wanted_, kLargestBatch));
    }
  }

 private:
  // Seeded deals depend on these three.
  static constexpr double kMostShufflesToSift = 1 << 22;
  static constexpr int kTriesPerClimb = 1000, kMostTries = 20'000;

  static constexpr size_t kLargestBatch = 2048;
  static constexpr double kBytesToRememberABoard = 72;

  struct HashKinds {
    size_t operator()(const Kinds& kinds) const {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&kinds), sizeof kinds});
    }
  };

  // A search for one board, which keeps the longest that it has met short of the length.
  struct Climb {
    Random random;
    Board board{};
    int length = -1;
  };

  bool is_line() const { return grid_.rows() == 1 || grid_.cols() == 1; }
  double shuffles() const {
    return count_arrangements(puzzle_.counts) * (order_.any_gap ? grid_.size() : 1);
  }
  int gap_distance(int cell) const {
    if (puzzle_.target) return grid_.distance(cell, puzzle_.target->gap);
    return std::abs(grid_.row(cell) - grid_.rows() / 2);
  }

  // The cells that the order allows the gap, in a line.
  std::vector<int> gaps_in_line() const {
    std::vector<int> gaps;
    for (int cell = order_.any_gap ? 0 : corner_; cell <= corner_; ++cell) {
      if (!order_.length || gap_distance(cell) == *order_.length) gaps.push_back(cell);
    }
    return gaps;
  }

  // No more boards than this meet the order. Without a length, or in a line, just so many do.
  double most_boards() const {
    if (order_.any_shuffle) return shuffles();
    if (is_line()) {
      Counts free = puzzle_.counts;  // the top half of a column sets its bottom half
      for (int& count : free) count /= grid_.rows() == 1 ? 1 : 2;
      return (puzzle_.target ? 1 : count_arrangements(free)) * double(gaps_in_line().size());
    }
    if (!puzzle_.target) return shuffles();
    const bool has_parity = int(puzzle_.counts.size()) == corner_;
    const double solvable = shuffles() / (has_parity ? 2 : 1);
    return order_.length ? std::min(solvable, ways_from_target()) : solvable;
  }

  // The gap's ways of the ordered length that never step straight back, as no shortest one does.
  double ways_from_target() const {
    using Ways = std::array<std::array<double, kMaxCells>, kMaxCells>;  // [cell][the one before]
    Ways ways{};
    ways[puzzle_.target->gap][puzzle_.target->gap] = 1;
    for (int step = 0; step < *order_.length; ++step) {
      const Ways shorter = std::exchange(ways, {});
      for (int cell = 0; cell <= corner_; ++cell) {
        for (const int next : grid_.neighbours(cell)) {
          for (int before = 0; before <= corner_; ++before) {
            if (before != next) ways[next][cell] += shorter[cell][before];
          }
        }
      }
    }
    double total = 0;
    for (int cell = order_.any_gap ? 0 : corner_; cell <= corner_; ++cell) {
      total = std::accumulate(ways[cell].begin(), ways[cell].end(), total);
    }
    return total;
  }

  void require_boards(double most) const {
    if (double(order_.count) <= most) return;
    throw InputError("there are at most " + std::to_string(uint64_t(most)) + " such boards, so " +
                     std::to_string(order_.count) + " cannot be distinct");
  }

  [[noreturn]] void give_up(const std::string& what) const {
    throw LimitError(what + " that takes " + std::to_string(*order_.length) +
                         " moves turned up in 20,000 tries; there may be none",
                     LimitError::kTime);
  }

  // Refuses what the way of the gap alone rules out.
  void check_order() const {
    if (!order_.length) return;
    const int length = *order_.length;
    const int least = gap_distance(corner_);
    if (order_.any_gap) {
      if (is_line() && gaps_in_line().empty()) refuse("the gap is never so far from its goal");
    } else if (is_line()) {
      if (length != least) refuse("in a single row or column all take " + std::to_string(least));
    } else if (length < least) {
      refuse("the gap alone needs " + std::to_string(least));
    } else if ((length - least) % puzzle_.length_step() != 0) {
      refuse(std::string("for this target all take an ") + (least % 2 ? "odd" : "even") +
             " number");
    } else if (puzzle_.target && least == 0 && length == 2) {
      refuse("the second would undo the first");
    }
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    const std::string moves = *order_.length == 1 ? " move; " : " moves; ";
    const std::string what = order_.walk ? "no walk takes " : "no shuffle takes ";
    throw InputError(what + std::to_string(*order_.length) + moves + reason);
  }

  // In a line the coins keep their order, so a solvable shuffle is a goal with the gap moved.
  void deal_lines() {
    const std::vector<int> gaps = gaps_in_line();
    while (wanted_ > 0) {
      Board board = random_goal(random_);
      move_gap(grid_, board, order_.any_gap ? gaps[random_.below(gaps.size())] : corner_);
      put(board);
    }
  }

  void deal_shuffles() {
    while (wanted_ > 0) {
      const Board board = random_shuffle();
      if (order_.any_shuffle || puzzle_.obstacle(board) == Obstacle::kNone) put(board);
    }
  }

  // No move undoes the last. Off a line, that always leaves the gap somewhere to go.
  void deal_walks() {
    while (wanted_ > 0) {
      if (repeats_ >= kMostTries) give_up("no other walk");
      Board board = *puzzle_.target;
      for (int step = 0, before = -1; step < *order_.length; ++step) {
        const Grid::Neighbours& around = grid_.neighbours(board.gap);
        std::array<uint8_t, kDirections> onward{};
        const auto end = std::remove_copy(around.begin(), around.end(), onward.begin(), before);
        before = board.gap;
        board.slide(onward[random_.below(end - onward.begin())]);
      }
      pacer_.tick(*order_.length);
      put(board);
    }
  }

  // Uniform. It draws shuffles and keeps those that fit, until listing them all is no more work.
  void sift() {
    auto draws_left = size_t(shuffles() + 0.5);
    for (size_t size = 16; draws_left > 0 && wanted_ > 0;
         size = std::min(2 * size, kLargestBatch)) {
      std::vector<Board> boards(std::min(size, draws_left));
      draws_left -= boards.size();
      std::generate(boards.begin(), boards.end(), [&] { return random_shuffle(); });
      const auto lengths = measure(boards);
      for (size_t i = 0; i < boards.size() && wanted_ > 0; ++i) {
        if (lengths[i] == *order_.length) put(boards[i]);
      }
    }
    if (wanted_ == 0) return;
    const std::vector<Board> fitting = all_that_fit();
    if (order_.distinct) require_boards(double(fitting.size()));
    while (wanted_ > 0) put(fitting[random_.below(fitting.size())]);
  }

  std::vector<Board> all_that_fit() {
    std::array<int, kKindSlots> rank{};
    for (int cell = 0; cell <= corner_; ++cell) rank[order_.first.kinds[cell]] = cell;
    const auto by_value = [&](Kind a, Kind b) { return rank[a] < rank[b]; };
    std::vector<Board> fitting, boards;
    Board board = order_.first;
    for (bool more = true; more; boards.clear()) {
      while (more && boards.size() < kLargestBatch) {
        boards.push_back(with_gap_found(board));
        more =
            std::next_permutation(board.kinds.begin(), board.kinds.begin() + shuffled_, by_value);
      }
      const auto lengths = measure(boards);
      for (size_t i = 0; i < boards.size(); ++i) {
        if (lengths[i] == *order_.length) fitting.push_back(boards[i]);
      }
      budget_.require_memory(2.0 * sizeof(Board) * fitting.size(), "the list of shuffles that fit");
    }
    if (fitting.empty()) refuse("every shuffle of these coins was tried");
    return fitting;
  }

  // Not uniform. Each board has a climb of its own, and they go side by side to share the solver.
  void climb(size_t count) {
    std::vector<Climb> climbs;
    for (size_t i = 0; i < count; ++i) climbs.push_back({Random(random_.next())});
    std::vector<Climb*> open;
    for (Climb& climb : climbs) open.push_back(&climb);
    for (int tries = 0; !open.empty(); ++tries) {
      if (tries == kMostTries) give_up("no shuffle");
      std::vector<Board> boards;
      for (Climb* climb : open) {
        if (tries % kTriesPerClimb == 0) climb->length = -1;  // it may be stuck on a lesser peak
        boards.push_back(tries % 2 == 0 ? walk_from_goal(climb->random) : turn_three(*climb));
      }
      const auto lengths = measure(boards);
      for (size_t i = 0; i < open.size(); ++i) {
        if (lengths[i] < open[i]->length || lengths[i] > *order_.length) continue;
        open[i]->board = boards[i];
        open[i]->length = lengths[i];
      }
      std::erase_if(open, [&](const Climb* climb) { return climb->length == *order_.length; });
    }
    for (const Climb& climb : climbs) put(climb.board);
  }

  // A shuffle that takes at most the length. The gap's way is drawn from its first cell, without a
  // step straight back, until it ends where a goal has its gap.
  Board walk_from_goal(Random& random) {
    Board board = random_goal(random);
    std::vector<int> way;
    do {
      pacer_.tick(*order_.length);
      way.assign(1, order_.any_gap ? int(random.below(grid_.size())) : corner_);
      while (int(way.size()) <= *order_.length) {
        const Grid::Neighbours& around = grid_.neighbours(way.back());
        const int cell = around.cells[random.below(around.count)];
        if (way.size() < 2 || cell != way[way.size() - 2]) way.push_back(cell);
      }
    } while (puzzle_.target ? way.back() != board.gap : grid_.row(way.back()) != grid_.rows() / 2);
    std::for_each(way.rbegin(), way.rend(), [&](int cell) { move_gap(grid_, board, cell); });
    return board;
  }

  // Three coins change places in a ring, which keeps the parity.
  Board turn_three(Climb& climb) const {
    std::array<int, kMaxCells> cells;
    std::iota(cells.begin(), cells.end(), 0);
    cells[climb.board.gap] = corner_;
    climb.random.shuffle(cells.data(), corner_);
    Board board = climb.board;
    std::swap(board.kinds[cells[0]], board.kinds[cells[1]]);
    std::swap(board.kinds[cells[1]], board.kinds[cells[2]]);
    return board;
  }

  Board random_goal(Random& random) const {
    return puzzle_.target ? *puzzle_.target : random_mirrored(grid_, order_.first, random);
  }

  Board random_shuffle() {
    Board board = order_.first;
    random_.shuffle(board.kinds.data(), shuffled_);
    return with_gap_found(board);
  }

  static Board with_gap_found(Board board) {
    const auto gap = std::find(board.kinds.begin(), board.kinds.end(), kNoCoin);
    board.gap = uint8_t(gap - board.kinds.begin());
    return board;
  }

  // True lengths up to the one ordered. A longer board gives its own, or kUnfinished.
  std::vector<int16_t> measure(const std::vector<Board>& boards) {
    Answers answers(boards.size(), false);
    Solver(puzzle_, {.longest = *order_.length}, answers, budget_).solve(boards);
    return std::move(answers.lengths);
  }

  void put(const Board& board) {
    pacer_.tick();
    ++repeats_;
    if (order_.distinct && !dealt_.insert(board.kinds).second) return;
    repeats_ = 0;
    put_(board);
    --wanted_;
  }

  const Puzzle& puzzle_;
  const Order& order_;
  const std::function<void(const Board&)> put_;
  const Grid& grid_;
  const int corner_, shuffled_;  // the last cell, and how many cells a shuffle mixes
  Budget& budget_;
  Pacer pacer_{budget_};
  Random random_;
  size_t wanted_;
  std::unordered_set<Kinds, HashKinds> dealt_;
  int64_t repeats_ = 0;  // in a row
};

}  // namespace coinsolve::change

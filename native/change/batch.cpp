#include "change/batch.hpp"

#include <cmath>
#include <deque>
#include <map>

#include "change/approximate/approximate.hpp"
#include "change/heuristic/table_free_bound.hpp"
#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

constexpr double kSecondsForBounds = 0.05;  // after a limit, for the boards that were not reached
constexpr double kUsualSeconds = 1;         // for an approximate answer
constexpr double kLateSeconds = 0.1;        // past the timeout, for the last approximate answers
constexpr size_t kLargestSlice = 1 << 16;   // so that the memory for labelling stays flat
constexpr uint64_t kNodesOfSlice = 1 << 20;

class Solvers {
 public:
  Solvers(const SolveOptions& options, Answers& answers, Budget& budget)
      : options_(options), answers_(answers), budget_(budget) {}

  // Makes `latest` the board's solver.
  Board encode(const BoardView& view) {
    pacer_.tick();
    if (std::tie(view.rows, view.cols, view.goal, view.target) ==
        std::tie(last_.rows, last_.cols, last_.goal, last_.target)) {
      if (const auto board = encoded_->coins.encode(view.cells)) return *board;
    }
    pacer_.tick(16);
    last_ = view;
    const Puzzle& puzzle = encoded_.emplace(view).puzzle;
    Solver*& solver = by_puzzle_[puzzle.name()];
    if (!solver) solver = &solvers_.emplace_back(puzzle, options_, answers_, budget_);
    if (solvers_.size() == 1) solver->reserve(answers_.lengths.size());
    latest = solver;
    return encoded_->board;
  }

  // In the order of their first boards, so that a file's first rows are known first.
  void solve() {
    try {
      for (Solver& solver : solvers_) solver.solve();
    } catch (const LimitError&) {
      const Budget grace(budget_, kSecondsForBounds);
      for (Solver& solver : solvers_) solver.bound_waiting(grace);
      throw;
    }
  }

  size_t waiting() const {
    size_t boards = 0;
    for (const Solver& solver : solvers_) boards += solver.waiting();
    return boards;
  }

  Solver* latest = nullptr;

 private:
  const SolveOptions options_;
  Answers& answers_;
  Budget& budget_;
  Pacer pacer_{budget_};
  std::deque<Solver> solvers_;
  std::map<std::string, Solver*> by_puzzle_;
  BoardView last_{0, 0, nullptr};
  std::optional<EncodedBoard> encoded_;
};

void add_boards(const BoardArray& boards, size_t first, Solvers& solvers, Answers& answers) {
  for (size_t i = 0; i < answers.lengths.size(); ++i) {
    if (!boards.holds(first + i)) {
      answers.close(i, kNoBoard);
      continue;
    }
    const Board board = solvers.encode(boards[first + i]);
    solvers.latest->add(board, i);
  }
}

// Answers as many boards from `first` on as there are answers. It leaves the progress alone.
void solve_slice(const BoardArray& boards, size_t first, SolveOptions options, Answers& answers,
                 Budget& budget) {
  Budget step(budget, HUGE_VAL);
  options.boards_to_come = boards.size() - first - answers.lengths.size();
  Solvers solvers(options, answers, step);
  add_boards(boards, first, solvers, answers);
  solvers.solve();
}

// Gives the lengths of the boards after each Direction of the gap, and kUnsolvable for a way that
// is closed. A move changes the length by at most one, and for a target by just one. So a neighbour
// is searched only up to one less than the most that it can be. No move before the first of the
// alphabetically first solution leads nearer.
void solve_neighbours(const BoardArray& boards, size_t first, const Answers& solved,
                      Answers& answers, Budget& budget) {
  Budget step(budget, HUGE_VAL);
  Solvers solvers({}, answers, step);
  for (size_t i = 0; i < solved.lengths.size(); ++i) {
    const Board board = solvers.encode(boards[first + i]);
    const Puzzle& puzzle = solvers.latest->puzzle();
    const int length = solved.lengths[i];
    const int best = length > 0 ? solved.moves[i][0] : kDirections;
    for (int way = 0; way < kDirections; ++way) {
      const size_t own = kDirections * i + way;
      const int least = length - 1 + (way < best ? puzzle.length_step() : 0);
      answers.bounds[own] = int16_t(least);
      if (length == kUnsolvable || !puzzle.grid.has_exit(board.gap, way)) {
        answers.close(own, kUnsolvable);
      } else if (way == best || least > length) {
        answers.close(own, least);
      } else {
        Board next = board;
        next.slide(board.gap + puzzle.grid.offset(way));
        solvers.latest->add(next, own, length + 1 - puzzle.length_step());
      }
    }
  }
  solvers.solve();
  for (size_t own = 0; own < answers.lengths.size(); ++own) {
    if (answers.lengths[own] != kUnfinished) continue;
    answers.close(own, solved.lengths[own / kDirections] + 1);
  }
}

}  // namespace

void solve_each(const BoardArray& boards, const SolveOptions& options, Answers& answers,
                Budget& budget) {
  if (boards.size() > UINT32_MAX) throw InputError("a batch holds at most 4,294,967,295 boards");
  Solvers solvers(options, answers, budget);
  add_boards(boards, 0, solvers, answers);
  budget.begin_stage("boards", boards.size(), boards.size() - solvers.waiting());
  solvers.solve();
}

void approximate_each(const BoardArray& boards, const SolveOptions& options, Answers& answers,
                      Budget& budget) {
  budget.begin_stage("boards", boards.size());
  for (size_t place = 0; place < boards.size(); ++place, budget.advance(1)) {
    if (budget.seconds_left() < -kLateSeconds) throw TimeoutError();
    if (!boards.holds(place)) {
      answers.close(place, kNoBoard);
      continue;
    }
    const EncodedBoard each(boards[place]);
    if (each.puzzle.obstacle(each.board) != Obstacle::kNone) {
      answers.close(place, kUnsolvable);
      continue;
    }
    double seconds = options.board_seconds;
    const double boards_left = double(boards.size() - place + options.boards_to_come);
    if (std::isinf(seconds)) seconds = budget.seconds_left() / boards_left;
    if (std::isinf(seconds)) seconds = kUsualSeconds;
    budget.visit_host_if_due();  // which a board that has no time would never do
    Budget step(budget, std::min(seconds, budget.seconds_left()));
    const Approximation found = approximate(each.puzzle, each.board, step);
    answers.nodes += found.nodes;
    answers.bounds[place] = int16_t(found.lower_bound);
    if (!answers.moves.empty()) answers.moves[place] = found.moves;
    answers.close(place, int(found.moves.size()));
  }
}

void bound_each(const BoardArray& boards, std::span<int16_t> labels, Budget& budget) {
  budget.begin_stage("boards", boards.size());
  for (size_t first = 0; first < boards.size(); first += kLargestSlice) {
    Answers answers(std::min(kLargestSlice, boards.size() - first), false);
    solve_slice(boards, first, {.search = false}, answers, budget);
    for (size_t i = 0; i < answers.lengths.size(); ++i) labels[first + i] = answers.lower_bound(i);
    budget.advance(answers.lengths.size());
  }
}

// A limit loses the slice under way, so slices are kept to a fraction of a second's work.
void analyze_each(const BoardArray& boards, std::span<int16_t> labels, Budget& budget) {
  constexpr std::array kWaysOfGap{kDown, kUp, kRight, kLeft};  // a coin goes the other way
  budget.begin_stage("boards", boards.size());
  for (size_t first = 0, size = 1; first < boards.size();) {
    const size_t count = std::min(size, boards.size() - first);
    Answers solved(count, true), after(kDirections * count, false);
    solve_slice(boards, first, {}, solved, budget);
    solve_neighbours(boards, first, solved, after, budget);
    for (size_t i = 0; i < kDirections * count; ++i) {
      const int16_t length = after.lengths[i - i % kDirections + kWaysOfGap[i % kDirections]];
      labels[kDirections * first + i] = int16_t(length + (length >= 0));
    }
    first += count;
    budget.advance(count);
    const bool was_quick = solved.nodes + after.nodes < kNodesOfSlice;
    size = was_quick ? std::min(2 * size, kLargestSlice) : (size + 1) / 2;
  }
}

}  // namespace coinsolve::change

#include "change/parallel_ida.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>
#include <utility>

#include "change/ida_star.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

constexpr uint64_t kNodesWorthThreads = 4096, kUnlimited = UINT64_MAX / 2;
constexpr double kNodesOfLongSearch = 3e8;
constexpr size_t kBoardsWorthThreads = 8;
constexpr uint64_t kNoSubtree = UINT64_MAX;

// The first few boards say little about the rest, so they count as this many more.
constexpr double kDoubt = 2;
// Iterations that are small grow erratically.
constexpr double kNodesToJudgeGrowth = 32, kSteepestGrowth = 8;

// The depth at which there are enough subtrees to keep every thread busy to the end. More would
// cost time, since batches are narrow where a subtree begins and ends.
int split_depth(const Grid& grid, int threads, bool is_long) {
  int exits = 0;
  for (int cell = 0; cell < grid.size(); ++cell) exits += grid.neighbours(cell).count;
  const double branching = std::max(1.2, double(exits) / grid.size() - 1);
  // A long search gets more, as what lies after its first open subtree is lost when it stops.
  const double subtrees = (is_long ? 32768.0 : 256.0) * std::min(threads, 64);
  return int(std::ceil(std::log(subtrees) / std::log(branching)));
}

}  // namespace

// The work on one board, which several threads may share.
struct ParallelIda::Attempt {
  Attempt(Budget& budget, double seconds) : allowed(seconds) {
    if (std::isfinite(seconds)) step.emplace(budget, seconds);
  }

  // Reads no clock unless there is a limit.
  double seconds_left() const { return step ? step->seconds_left() : allowed; }

  // Each iteration is larger than the last by about as much as that was than the one before.
  void end_iteration() {
    const double size = double(nodes - before_iteration);
    const bool known = last_size >= kNodesToJudgeGrowth;
    next_size = known ? size * std::min(kSteepestGrowth, size / last_size) : 0;
    last_size = size;
    before_iteration = nodes;
  }

  const double allowed;
  std::optional<Budget> step;
  std::atomic<uint64_t> nodes{0};
  uint64_t before_iteration = 0;
  double last_size = 0, next_size = 0;
};

// Counts one thread's nodes, and stops it when the search pauses or its work is no longer wanted.
class ParallelIda::Worker final : public SearchControl {
 public:
  // `wanted_below` is the first subtree that is not wanted; a lone search counts as subtree 0.
  Worker(ParallelIda& search, const std::atomic<uint64_t>& wanted_below,
         std::atomic<uint64_t>* tickets = nullptr)
      : search_(search), wanted_below_(wanted_below), tickets_(tickets) {}
  ~Worker() { publish(); }

  bool should_continue(uint64_t nodes, Prefix first_open) override {
    open = first_open;
    count(nodes);
    return !is_spent() && !search_.paused_.load(std::memory_order_relaxed) &&
           ticket_ < wanted_below_.load(std::memory_order_relaxed) && attempt->seconds_left() > 0;
  }

  void count(uint64_t nodes) override {
    total_ += nodes;
    attempt->nodes.fetch_add(nodes, std::memory_order_relaxed);
    if ((nodes_ += nodes) < kNodesPerCheck) return;
    publish();
    if (number) search_.progress_.report(*number, open);
    search_.budget_.poll();
    search_.consider_pausing(*attempt);
  }

  bool claim_subtree() override {
    if (passed_ == 0 || passed_ > ticket_) ticket_ = tickets_->fetch_add(1);
    return passed_++ == ticket_;
  }

  void close_board() {
    ++closed_;
    count(1);
  }
  uint64_t ticket() const { return ticket_; }
  void stop_after(uint64_t nodes) { most_ = total_ + nodes; }
  bool is_spent() const { return total_ >= most_; }

  Attempt* attempt = nullptr;
  Prefix open = 0;               // in the present iteration
  std::optional<size_t> number;  // among those that share one board

 private:
  static constexpr uint64_t kNodesPerCheck = 1024;

  void publish() {
    search_.budget_.add_nodes(nodes_);
    search_.nodes_ += std::exchange(nodes_, 0);
    if (closed_ == 0) return;
    search_.closed_ += closed_;
    // For one board, the stage counts the length being tried.
    if (search_.answers_.lengths.size() > 1) search_.budget_.advance(closed_);
    closed_ = 0;
  }

  ParallelIda& search_;
  const std::atomic<uint64_t>& wanted_below_;
  std::atomic<uint64_t>* tickets_;
  uint64_t nodes_ = 0, total_ = 0, most_ = UINT64_MAX, closed_ = 0, ticket_ = 0, passed_ = 0;
};

ParallelIda::ParallelIda(const Puzzle& puzzle, std::span<OpenBoard> jobs, Options options,
                         Answers& answers, IterationProgress& progress, Budget& budget)
    : puzzle_(puzzle),
      jobs_(jobs),
      options_(std::move(options)),
      answers_(answers),
      progress_(progress),
      budget_(budget) {}

bool ParallelIda::is_open(const OpenBoard& job) const {
  return answers_.lengths[job.place] == kUnfinished && job.seconds_left > 0 &&
         answers_.bounds[job.place] <= job.longest;
}

// Lengths of searches spread over many powers of ten, so one that has not ended will likely take
// more than its next iteration, and more than it has taken. The other boards will take what
// boards have so far. None can take more than its seconds.
void ParallelIda::consider_pausing(const Attempt& attempt) {
  const double most = attempt.allowed * 1e9 / options_.node_cost;
  const double nodes = double(nodes_), closed = double(closed_), own = double(attempt.nodes);
  const double ahead = std::max(0.0, double(attempt.before_iteration) + attempt.next_size - own);
  const double others = double(jobs_.size()) - closed - 1 + options_.boards_to_come;
  // What this board has yet to do says less about the others, the more of them are done.
  const double each = std::min(most, (nodes + ahead / (closed + 1)) / (closed + kDoubt));
  const double forecast = std::min(most, std::max(2 * own, 1.5 * ahead)) + others * each;
  const Effort effort{options_.node_cost * nodes, options_.node_cost * forecast, others + 1};
  if (options_.should_pause(effort) && !paused_.exchange(true)) effort_at_pause_ = effort;
}

Effort ParallelIda::run(Searcher& searcher) {
  if (jobs_.size() >= kBoardsWorthThreads && budget_.threads() > 1) solve_side_by_side(searcher);
  const std::atomic<uint64_t> always{kNoSubtree};
  {
    Worker worker(*this, always);
    for (OpenBoard& job : jobs_) {
      if (paused_) break;
      if (is_open(job)) solve_together(job, searcher, worker);
    }
  }
  return {options_.node_cost * double(nodes_), effort_at_pause_.forecast, effort_at_pause_.boards};
}

// Raises the board's threshold until an iteration finds a solution, or is stopped. For a target it
// rises by 2, which skips no solution only because every estimate has the parity of the length.
template <class Iterate>
void ParallelIda::deepen(OpenBoard& job, Searcher& searcher, Worker& worker,
                         const Iterate& iterate) {
  Attempt attempt(budget_, job.seconds_left);
  worker.attempt = &attempt;
  int16_t& threshold = answers_.bounds[job.place];
  if (const int estimate = searcher.load(job.board); estimate > threshold) {
    threshold = int16_t(estimate);
    job.open = 0;
  }
  COINSOLVE_ASSERT(puzzle_.allows_length(job.board, threshold));
  const bool with_moves = !answers_.moves.empty();
  Moves moves;
  Result result = searcher.is_exact() && !with_moves ? Result::kFound : Result::kNone;
  while (result == Result::kNone && threshold <= job.longest) {
    worker.open = job.open;
    result = iterate(threshold, moves);
    job.open = result == Result::kNone ? 0 : worker.open;
    COINSOLVE_ASSERT(result != Result::kFound ||
                     (int(moves.size()) == threshold && puzzle_.is_solved_by(job.board, moves)));
    if (result != Result::kNone) break;
    threshold = int16_t(threshold + puzzle_.length_step());
    attempt.end_iteration();
  }
  job.seconds_left = attempt.seconds_left();
  const bool found = result == Result::kFound;
  if (found && with_moves) answers_.moves[job.place] = std::move(moves);
  if (found || !is_open(job)) {
    answers_.close(job.place, found ? threshold : kUnfinished);
    worker.close_board();
  }
  worker.attempt = nullptr;
}

// A board to each thread. Once one thread runs out of boards, long searches are handed back, so
// that all threads can share them.
void ParallelIda::solve_side_by_side(Searcher& searcher) {
  const int threads = int(std::min(size_t(budget_.threads()), jobs_.size() / 4));
  const size_t grain = 1 + std::min<size_t>(63, jobs_.size() / (256 * size_t(threads)));
  std::atomic<size_t> next{0};
  std::atomic<uint64_t> wanted_below{kNoSubtree};
  run_workers(budget_, threads, [&](int) {
    const auto own = searcher.clone();
    Worker worker(*this, wanted_below);
    for (size_t begin; !paused_ && (begin = next.fetch_add(grain)) < jobs_.size();) {
      for (OpenBoard& job : jobs_.subspan(begin, std::min(grain, jobs_.size() - begin))) {
        if (paused_) break;
        deepen(job, *own, worker, [&](int threshold, Moves& moves) {
          return own->search(threshold, job.open, Searcher::kNoSplit, worker, moves);
        });
      }
    }
    wanted_below = 0;
  });
}

// Starts on one thread, and calls in the others if the search proves long.
void ParallelIda::solve_together(OpenBoard& job, Searcher& searcher, Worker& worker) {
  worker.number = 0;
  worker.stop_after(budget_.threads() > 1 ? kNodesWorthThreads : kUnlimited);
  deepen(job, searcher, worker, [&](int threshold, Moves& moves) {
    if (answers_.lengths.size() == 1) budget_.begin_stage("bound", 0, threshold);
    progress_.begin(threshold, job.open);
    Result result = Result::kStopped;
    if (!worker.is_spent()) {
      result = searcher.search(threshold, job.open, Searcher::kNoSplit, worker, moves);
    }
    if (result == Result::kStopped && !paused_ && worker.is_spent()) {
      result = split_iteration(threshold, worker.open, *worker.attempt, searcher, moves);
      worker.open = progress_.point().open;
    }
    if (result == Result::kNone) progress_.end();
    return result;
  });
}

// Every thread walks the top of the same tree and enters only the subtrees it has drawn. The
// solution in the earliest subtree is the alphabetically first.
Result ParallelIda::split_iteration(int threshold, Prefix from, Attempt& attempt,
                                    const Searcher& searcher, Moves& moves) {
  const bool is_resumed = jobs_.size() == 1 && from > 0 && attempt.last_size == 0;
  const bool is_long = attempt.next_size > kNodesOfLongSearch || is_resumed;
  const int depth =
      std::min(split_depth(puzzle_.grid, budget_.threads(), is_long), threshold / 2 - 1);
  std::atomic<uint64_t> tickets{0}, first_solved{kNoSubtree};
  uint64_t first_stopped = kNoSubtree;
  std::mutex mutex;
  run_workers(budget_, budget_.threads(), [&](int number) {
    const auto own = searcher.clone();
    Worker worker(*this, first_solved, &tickets);
    worker.attempt = &attempt;
    worker.number = number;
    progress_.report(number, worker.open = from);
    Moves found;
    const Result result = own->search(threshold, from, depth, worker, found);
    if (result == Result::kNone) progress_.report(number, kPastAllPrefixes);
    const std::lock_guard lock(mutex);
    if (result == Result::kStopped) first_stopped = std::min(first_stopped, worker.ticket());
    if (result == Result::kFound && worker.ticket() < first_solved) {
      first_solved = worker.ticket();
      moves = found;
    }
  });
  if (first_solved != kNoSubtree && first_solved <= first_stopped) return Result::kFound;
  return first_stopped == kNoSubtree ? Result::kNone : Result::kStopped;
}

}  // namespace coinsolve::change

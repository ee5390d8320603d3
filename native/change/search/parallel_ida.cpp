#include "change/search/parallel_ida.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

constexpr uint64_t kNodesWorthThreads = 4096;
constexpr size_t kBoardsWorthThreads = 8;
constexpr uint64_t kNoSubtree = UINT64_MAX;

// The first few boards say little about the rest, so they count as this many more.
constexpr double kDoubt = 4;

// The depth at which there are enough subtrees to keep every thread busy to the end.
int split_depth(const Grid& grid, int threads) {
  int exits = 0;
  for (int cell = 0; cell < grid.size(); ++cell) exits += grid.neighbours(cell).count;
  const double branching = std::max(1.2, double(exits) / grid.size() - 1);
  int depth = 0;
  for (double subtrees = 1; subtrees < 1024.0 * threads; subtrees *= branching) ++depth;
  return depth;
}

}  // namespace

// Counts one thread's nodes, and stops it when the whole search ends or its work is no longer
// wanted.
class ParallelIda::Worker final : public SearchControl {
 public:
  // `wanted_below` is the first subtree that is not wanted; a lone search counts as subtree 0.
  Worker(ParallelIda& search, const std::atomic<uint64_t>& wanted_below,
         std::atomic<uint64_t>* tickets = nullptr)
      : search_(search), wanted_below_(wanted_below), tickets_(tickets) {}
  ~Worker() { publish(); }

  bool should_continue(uint64_t nodes) override {
    count(nodes);
    return !is_spent() && !is_late() && !search_.overdrawn_.load(std::memory_order_relaxed) &&
           ticket_ < wanted_below_.load(std::memory_order_relaxed);
  }

  void count(uint64_t nodes) override {
    total_ += nodes;
    if ((nodes_ += nodes) < kNodesPerCheck) return;
    publish();
    search_.budget_.poll();
    if (search_.forecast() >= search_.allowance_.limit) search_.overdrawn_ = true;
  }

  bool claim_subtree() override {
    if (passed_ == 0 || passed_ > ticket_) ticket_ = tickets_->fetch_add(1);
    return passed_++ == ticket_;
  }

  void count_board() { ++solved_, count(1); }
  uint64_t ticket() const { return ticket_; }
  void stop_after(uint64_t nodes) { most_ = nodes; }
  void stop_at(Deadline deadline) { deadline_ = deadline; }
  bool is_late() const { return deadline_.seconds_left() <= 0; }
  bool is_spent() const { return total_ >= most_; }

 private:
  static constexpr uint64_t kNodesPerCheck = 1024;

  void publish() {
    search_.nodes_ += std::exchange(nodes_, 0);
    if (solved_ == 0) return;
    search_.solved_ += solved_;
    search_.budget_.advance(std::exchange(solved_, 0));
  }

  ParallelIda& search_;
  const std::atomic<uint64_t>& wanted_below_;
  std::atomic<uint64_t>* tickets_;
  Deadline deadline_;
  uint64_t nodes_ = 0, total_ = 0, most_ = UINT64_MAX, solved_ = 0, ticket_ = 0, passed_ = 0;
};

ParallelIda::ParallelIda(const Puzzle& puzzle, std::span<Job> jobs, Allowance allowance,
                         Answers& answers, Budget& budget)
    : puzzle_(puzzle), jobs_(jobs), allowance_(allowance), answers_(answers), budget_(budget) {}

double ParallelIda::forecast() const {
  const double solved = double(solved_),
               left = double(jobs_.size()) - solved + allowance_.boards_to_come;
  return std::max(spent(), allowance_.node_cost * double(nodes_) * left / (solved + kDoubt));
}

void ParallelIda::run(Searcher& searcher) {
  if (jobs_.size() >= kBoardsWorthThreads) solve_side_by_side(searcher);
  for (Job& job : jobs_) {
    if (overdrawn_) return;
    if (job.is_open(answers_)) solve_together(job, searcher);
  }
}

// Raises the board's threshold until an iteration finds a solution, or is stopped. For a target it
// rises by 2, which skips no solution only because every estimate has the parity of the length.
template <class Iterate>
void ParallelIda::deepen(Job& job, Searcher& searcher, const Iterate& iterate) {
  int16_t& bound = answers_.bounds[job.place];
  bound = std::max(bound, int16_t(searcher.load(job.board)));
  COINSOLVE_ASSERT(puzzle_.allows_length(job.board, bound));
  std::string moves;
  if (!searcher.is_exact() || !answers_.moves.empty()) {
    const Deadline deadline(job.seconds_left);
    Result result;
    while ((result = iterate(bound, deadline, moves)) == Result::kNone) {
      bound = int16_t(bound + puzzle_.length_step());
    }
    job.seconds_left = deadline.seconds_left();
    if (result == Result::kStopped) return;
    COINSOLVE_ASSERT(int(moves.size()) == bound && puzzle_.is_solved_by(job.board, moves));
  }
  if (!answers_.moves.empty()) answers_.moves[job.place] = std::move(moves);
  answers_.lengths[job.place] = bound;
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
    for (size_t begin; !overdrawn_ && (begin = next.fetch_add(grain)) < jobs_.size();) {
      for (Job& job : jobs_.subspan(begin, std::min(grain, jobs_.size() - begin))) {
        if (overdrawn_) break;
        deepen(job, *own, [&](int length, Deadline deadline, std::string& moves) {
          worker.stop_at(deadline);
          return own->search(length, Searcher::kNoSplit, worker, moves);
        });
        if (answers_.lengths[job.place] != kUnfinished) worker.count_board();
      }
    }
    wanted_below = 0;
  });
}

// Starts on one thread, and calls in the others if the search proves long.
void ParallelIda::solve_together(Job& job, Searcher& searcher) {
  const std::atomic<uint64_t> always{kNoSubtree};
  Worker worker(*this, always);
  if (budget_.threads() > 1) worker.stop_after(kNodesWorthThreads);
  deepen(job, searcher, [&](int length, Deadline deadline, std::string& moves) {
    worker.stop_at(deadline);
    if (answers_.lengths.size() == 1) budget_.begin_stage("bound", 0, length);
    if (!worker.is_spent()) {
      const Result result = searcher.search(length, Searcher::kNoSplit, worker, moves);
      if (result != Result::kStopped || overdrawn_ || worker.is_late()) return result;
    }
    return split_iteration(length, deadline, searcher, moves);
  });
  if (answers_.lengths[job.place] != kUnfinished) worker.count_board();
}

// Every thread walks the top of the same tree and enters only the subtrees it has drawn. The
// solution in the earliest subtree is the alphabetically first.
Result ParallelIda::split_iteration(int length, Deadline deadline, const Searcher& searcher,
                                    std::string& moves) {
  const int depth = std::min(split_depth(puzzle_.grid, budget_.threads()), length / 2 - 1);
  std::atomic<uint64_t> tickets{0}, first_solved{kNoSubtree};
  uint64_t first_stopped = kNoSubtree;
  std::mutex mutex;
  run_workers(budget_, budget_.threads(), [&](int) {
    const auto own = searcher.clone();
    Worker worker(*this, first_solved, &tickets);
    worker.stop_at(deadline);
    std::string found;
    const Result result = own->search(length, depth, worker, found);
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

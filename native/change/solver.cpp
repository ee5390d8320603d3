#include "change/solver.hpp"

#include <map>
#include <utility>

#include "cache/disk_cache.hpp"
#include "change/search/ida.hpp"
#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

// Pricing the tiers asks the disk, which a search that costs less than this should not wait for.
constexpr double kCostBeforePricing = 3e4;

struct Workload {
  Puzzle puzzle;
  std::vector<Job> jobs;
};

Board encode(const CoinSet& coins, const int32_t* cells) {
  if (const auto board = coins.encode(cells)) return *board;
  throw InputError("a board must have the same coins as the target, and one gap");
}

// Sorts the boards by puzzle, and answers those that need no search.
std::map<Counts, Workload> sort_out(const Grid& grid, std::span<const int32_t> cells,
                                    const int32_t* target, const SolveOptions& options,
                                    Answers& answers, Budget& budget) {
  std::map<Counts, Workload> workloads;
  std::optional<CoinSet> coins;
  Workload* workload = nullptr;
  Pacer pacer(budget);
  for (uint32_t place = 0; place < answers.lengths.size(); ++place) {
    pacer.tick();
    const int32_t* values = &cells[size_t{place} * grid.size()];
    auto board = coins ? coins->encode(values) : std::nullopt;
    if (!board) {
      auto [puzzle, found] = make_puzzle(grid, values, target);
      coins = std::move(found);
      workload = &workloads.try_emplace(coins->counts(), Workload{puzzle, {}}).first->second;
      if (place == 0) workload->jobs.reserve(answers.lengths.size());
      board = encode(*coins, values);
    }
    if (workload->puzzle.is_goal(*board)) {
      answers.lengths[place] = 0;
    } else if (workload->puzzle.obstacle(*board) != Obstacle::kNone) {
      answers.lengths[place] = kUnsolvable;
    } else {
      workload->jobs.push_back({*board, place, options.board_seconds});
    }
  }
  return workloads;
}

void solve_workload(Workload& workload, const SolveOptions& options, size_t other_jobs,
                    Answers& answers, Budget& budget) {
  auto& [puzzle, jobs] = workload;
  const auto selector = HeuristicSelector::of(puzzle, options.method, budget);
  size_t tier = selector->start();
  // Searches too short to be interrupted add up as well. Their sum is priced each time it doubles.
  if (const auto spent = double(selector->spent);
      spent >= kCostBeforePricing + 2 * double(selector->spent_when_priced)) {
    tier = selector->upgrade(tier, spent, budget);
  }
  for (bool first = true;; first = false) {
    // The last tier's tables are let go before the next ones are built.
    const LoadedTier loaded = selector->load(tier, budget);
    const double limit = first && tier < selector->top()
                             ? double(selector->spent) + kCostBeforePricing
                             : selector->cheapest_upgrade(tier, budget);
    if (const size_t total = answers.lengths.size(); total > 1) {
      budget.begin_stage("boards", total, total - other_jobs - jobs.size());
    }
    ParallelIda search(puzzle, jobs,
                       {selector->tier(tier).node_cost, double(selector->spent), limit,
                        double(options.boards_to_come)},
                       answers, budget);
    const auto automaton = MoveAutomaton::of(puzzle.grid, MoveAutomaton::kShallowest, budget);
    search.run(*make_ida(puzzle, loaded.heuristic, loaded.exact, *automaton, budget.fast()));
    const double credit = search.forecast();
    selector->spent = uint64_t(search.spent());
    std::erase_if(jobs, [&](const Job& job) { return !job.is_open(answers); });
    if (jobs.empty()) return;

    tier = selector->upgrade(tier, credit, budget);
  }
}

}  // namespace

void solve_boards(const Grid& grid, std::span<const int32_t> cells, const int32_t* target,
                  const SolveOptions& options, Answers& answers, Budget& budget) {
  const size_t count = answers.lengths.size();
  if (count > UINT32_MAX) throw InputError("a batch holds at most 4,294,967,295 boards");
  if (cells.size() != count * grid.size()) throw InputError("the cells do not fill the boards");
  auto workloads = sort_out(grid, cells, target, options, answers, budget);
  size_t jobs_left = 0;
  for (const auto& [counts, workload] : workloads) jobs_left += workload.jobs.size();
  for (auto& [counts, workload] : workloads) {
    if (workload.jobs.empty()) continue;
    budget.poll();
    jobs_left -= workload.jobs.size();
    solve_workload(workload, options, jobs_left, answers, budget);
  }
}

Obstacle find_obstacle(const Grid& grid, const int32_t* cells, const int32_t* target) {
  const auto [puzzle, coins] = make_puzzle(grid, cells, target);
  return puzzle.obstacle(encode(coins, cells));
}

std::vector<Prepared> prepare(const Grid& grid, const int32_t* cells, const int32_t* target,
                              Budget& budget) {
  const Puzzle puzzle = make_puzzle(grid, cells, target).first;
  if (grid.rows() == 1 || grid.cols() == 1) return {};  // a line of cells leaves no choice of move
  const auto selector = HeuristicSelector::of(puzzle, Method::kAuto, budget);
  const LoadedTier loaded = selector->load(selector->top(), budget);
  const auto& plans = selector->tier(selector->top()).plans;
  for (size_t i = 0; i < plans.size(); ++i) store(plans[i], *loaded.tables[i], budget);
  // A later table may have pushed an earlier one out of the cache, so ask only now.
  std::vector<Prepared> prepared;
  for (size_t i = 0; i < plans.size(); ++i) {
    prepared.push_back({plans[i].key, loaded.tables[i]->payload_bytes(),
                        disk_cache::seems_to_hold(plans[i].key, budget)});
  }
  return prepared;
}

}  // namespace coinsolve::change

#include "change/solver.hpp"

#include <cmath>
#include <utility>

#include "cache/disk_cache.hpp"
#include "change/heuristic/table_free_bound.hpp"
#include "change/ida_star.hpp"
#include "change/planner/selector.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

constexpr size_t kBoundsAtOnce = 32;  // whose look-ups overlap
constexpr int kFirstPruningDepth = 6;
constexpr double kCostOfLongBuild = 1e9;

// The cost of search at which pruning two moves deeper than this pays. Infinite if it does not fit.
double cost_worth_deeper(const Grid& grid, int depth, const Budget& budget) {
  const int deeper = std::max(kFirstPruningDepth, depth + 2);
  if (deeper > MoveAutomaton::kDeepest) return HUGE_VAL;
  if (MoveAutomaton::scratch_bytes(grid, deeper) > double(budget.memory() / 16)) return HUGE_VAL;
  // One thread builds it, while all would be searching.
  return MoveAutomaton::build_cost(grid, deeper) * budget.threads() / kCosts.saved_by_pruning;
}

std::shared_ptr<const MoveAutomaton> pruning_for(const Grid& grid, double cost, Budget& budget) {
  int depth = MoveAutomaton::kShallowest;
  while (cost >= cost_worth_deeper(grid, depth, budget))
    depth = std::max(kFirstPruningDepth, depth + 2);
  return MoveAutomaton::of(grid, depth, budget);
}

// Searches that are too short to pause add up as well. Their sum is priced each time it doubles.
SharedTier tier_earned_before(HeuristicSelector& selector, const Budget& budget) {
  const SharedTier tier = selector.start();
  const auto spent = double(selector.spent);
  if (spent <= 2 * double(selector.spent_when_priced)) return tier;
  const Upgrades upgrades = selector.upgrades(*tier, spent, budget);
  const auto* upgrade = upgrades.best({spent, spent});
  selector.spent_when_priced = selector.spent = upgrade ? 0 : uint64_t(spent);
  return upgrade ? upgrade->tier : tier;
}

}  // namespace

Solver::Solver(const Puzzle& puzzle, const SolveOptions& options, Answers& answers, Budget& budget)
    : puzzle_(puzzle), options_(options), answers_(answers), budget_(budget), progress_(budget) {
  if (options.method == Method::kTable) puzzle.grid.require_small("the full table");
  progress_.is_forecasting = answers.lengths.size() == 1;
}

void Solver::add(const Board& board, size_t place, int longest) {
  ++added_;
  if (puzzle_.is_goal(board)) {
    answers_.close(place, 0);
  } else if (puzzle_.obstacle(board) != Obstacle::kNone) {
    answers_.close(place, kUnsolvable);
  } else {
    jobs_.push_back({board, int16_t(longest), uint32_t(place), options_.board_seconds});
  }
}

void Solver::solve(std::span<const Board> boards) {
  for (size_t place = 0; place < boards.size(); ++place) add(boards[place], place);
  solve();
}

// The one record holds the threshold, the open prefix and the quantiles.
void Solver::solve_with_checkpoint(const Board& board, Checkpoint& file) {
  file.open("change " + puzzle_.name() + " from " + draw(puzzle_.grid, board), budget_);
  file.read([&](Checkpoint::Record words) {
    const bool possible = words.size() >= 2 && words[0] < INT16_MAX &&
                          words[1] < kPastAllPrefixes &&
                          (words[0] == 0 || puzzle_.allows_length(board, int(words[0]))) &&
                          std::is_sorted(words.begin() + 2, words.end());
    if (!possible) file.refuse_records();
    progress_.restore({int(words[0]), words[1], {words.begin() + 2, words.end()}});
    return true;
  });
  const auto save = [&] {
    const IterationProgress::Point& point = progress_.point();
    std::vector<uint64_t> words{uint64_t(point.threshold), point.open};
    words.insert(words.end(), point.quantiles.begin(), point.quantiles.end());
    file.save({words});
  };
  progress_.listener = [&] {
    if (file.is_due()) save();
  };
  before_long_build_ = save;

  add(board, 0);
  answers_.bounds[0] = int16_t(progress_.point().threshold);
  for (OpenBoard& job : jobs_) job.open = progress_.point().open;
  file.run([&] { solve(); }, save);
}

void Solver::solve() {
  if (jobs_.empty()) return;
  budget_.poll();
  const auto selector = HeuristicSelector::of(puzzle_, options_.method, budget_);
  if (!options_.search) return look_up_bounds(*selector);
  SharedTier tier = options_.upgrade ? tier_earned_before(*selector, budget_) : selector->start();
  if (options_.only_tier) tier = selector->tiers().at(*options_.only_tier);
  // Where a batch comes in slices, what the earlier ones spent is evidence too.
  for (Effort effort{options_.boards_to_come > 0 ? double(selector->spent) : 0, 0};;) {
    // The last tier's tables are let go before the next ones are built.
    const LoadedTier loaded = selector->load(*tier, budget_);
    if (const auto* exact = std::get_if<ExactMirror>(&loaded.heuristic)) {
      return exact->solve(std::exchange(jobs_, {}), answers_, budget_);
    }
    const Effort latest = search(*tier, loaded, *selector, effort);
    selector->spent += uint64_t(latest.spent);
    if (jobs_.empty()) return;

    effort = {effort.spent + latest.spent, latest.forecast, latest.boards};
    if (options_.only_tier) continue;
    const Upgrades upgrades = selector->upgrades(*tier, effort.forecast, budget_);
    if (const auto* upgrade = upgrades.best(effort)) {
      if (before_long_build_ && upgrade->cost > kCostOfLongBuild) before_long_build_();
      tier = upgrade->tier;
      effort = {0, effort.forecast * upgrade->hoped_share, effort.boards};
      selector->spent_when_priced = selector->spent = 0;
    }
  }
}

void Solver::look_up_bounds(const HeuristicSelector& selector) {
  const LoadedTier loaded = selector.load(*selector.at_hand(budget_), budget_, true);
  for_slices(budget_, budget_.threads(), jobs_.size(), 1 << 10, [&](size_t begin, size_t end) {
    for (size_t first = begin; first < end; first += kBoundsAtOnce) {
      const auto jobs = std::span(jobs_).subspan(first, std::min(kBoundsAtOnce, end - first));
      std::array<Board, kBoundsAtOnce> boards;
      std::array<int, kBoundsAtOnce> bounds{};
      std::ranges::transform(jobs, boards.begin(), &OpenBoard::board);
      if (!loaded.tables.empty())
        estimate_each(loaded.heuristic, {boards.data(), jobs.size()}, bounds.data());
      for (size_t i = 0; i < jobs.size(); ++i) {
        answers_.bounds[jobs[i].place] =
            int16_t(std::max(bounds[i], table_free_bound(puzzle_, boards[i])));
      }
    }
  });
}

void Solver::bound_waiting(const Budget& time) {
  for (const OpenBoard& job : jobs_) {
    if (time.seconds_left() <= 0) return;
    int16_t& bound = answers_.bounds[job.place];
    if (bound == 0) bound = int16_t(table_free_bound(puzzle_, job.board));
  }
}

// Until the boards are done, or stronger tables or deeper pruning may be due.
Effort Solver::search(const Tier& tier, const LoadedTier& loaded, const HeuristicSelector& selector,
                      Effort so_far) {
  const auto credible = [](Effort effort) { return std::min(effort.forecast, 16 * effort.spent); };
  const double work = std::max(credible(so_far), double(selector.spent));
  const auto automaton =
      pruning_for(puzzle_.grid, tier.exact || !options_.upgrade ? 0 : work, budget_);
  const double worth_deeper =
      tier.exact ? HUGE_VAL : cost_worth_deeper(puzzle_.grid, automaton->depth(), budget_);
  const Upgrades upgrades = options_.only_tier ? Upgrades{{}, HUGE_VAL}
                                               : selector.upgrades(tier, so_far.forecast, budget_);
  const auto should_pause = [&](Effort now) {
    now.spent += so_far.spent;
    return options_.upgrade && (now.forecast >= upgrades.priced_below || upgrades.best(now) ||
                                credible(now) >= worth_deeper);
  };
  // Those to come are likely to belong to this puzzle as often as these do.
  const double to_come =
      double(options_.boards_to_come) * double(added_) / double(answers_.lengths.size());
  ParallelIda ida(puzzle_, jobs_, {tier.node.cost(), to_come, should_pause}, answers_, progress_,
                  budget_);
  const Effort effort =
      ida.run(*make_ida(puzzle_, loaded.heuristic, tier.exact, *automaton, budget_.fast()));
  std::erase_if(jobs_, [&](const OpenBoard& job) { return !ida.is_open(job); });
  return effort;
}

std::vector<Prepared> prepare(const Puzzle& puzzle, Budget& budget) {
  const Grid& grid = puzzle.grid;
  grid.require_small("building tables");
  if (grid.rows() == 1 || grid.cols() == 1) return {};  // a line of cells leaves no choice of move
  const auto selector = HeuristicSelector::of(puzzle, Method::kAuto, budget);
  const LoadedTier loaded = selector->load(*selector->tiers().back(), budget, true);
  const auto& plans = selector->tiers().back()->plans;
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

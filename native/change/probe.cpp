#include "change/probe.hpp"

#include "change/plan/selector.hpp"
#include "change/search/parallel_ida.hpp"

namespace coinsolve::change {

std::vector<std::pair<int, std::string>> probe_rungs(const Grid& grid, const int32_t* cells,
                                                     const int32_t* target, double most_cost,
                                                     Budget& budget) {
  const auto [puzzle, coins] = make_puzzle(grid, cells, target);
  const Job job{coins.encode(cells).value(), 0};
  const auto selector = HeuristicSelector::of(puzzle, Method::kIda, budget);
  std::vector<std::pair<int, std::string>> results;
  for (size_t tier = 0; tier <= selector->top(); ++tier) {
    if (selector->tier(tier).build_cost() > most_cost) continue;
    const LoadedTier loaded = selector->load(tier, budget);
    Answers answers(1, true);
    const ParallelIda::Allowance unlimited{0, 0, 1};
    ParallelIda(puzzle, {&job, 1}, unlimited, answers, budget).run(*loaded.searcher);
    results.emplace_back(loaded.searcher->load(job.board), answers.moves[0]);
  }
  return results;
}

}  // namespace coinsolve::change

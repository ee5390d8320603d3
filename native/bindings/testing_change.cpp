// Hooks for the tests of Change Change. Nothing else calls them.
#include <pybind11/stl.h>

#include "bindings/host.hpp"
#include "change/search/ida.hpp"
#include "change/solver.hpp"

namespace coinsolve::bindings {
namespace {

// For each tier that costs at most `most_cost` to build: its estimate, and the solution it finds.
// The board is not solved, but can be.
auto probe_tiers(int rows, int cols, const std::vector<int32_t>& cells,
                 const std::optional<std::vector<int32_t>>& target, double most_cost,
                 const Call& call) {
  using namespace change;
  return run(call, [&](Budget& budget) {
    const auto [puzzle, coins] =
        make_puzzle(Grid(rows, cols), cells.data(), target ? target->data() : nullptr);
    Job job{coins.encode(cells.data()).value(), 0};
    const auto selector = HeuristicSelector::of(puzzle, Method::kIda, budget);
    const auto automaton = MoveAutomaton::of(puzzle.grid, 10, budget);
    std::vector<std::pair<int, std::string>> results;
    for (size_t tier = 0; tier <= selector->top(); ++tier) {
      if (selector->tier(tier).build_cost() > most_cost) continue;
      const LoadedTier loaded = selector->load(tier, budget);
      const auto searcher =
          make_ida(puzzle, loaded.heuristic, loaded.exact, *automaton, budget.fast());
      Answers answers(1, true);
      ParallelIda(puzzle, {&job, 1}, {.node_cost = 1}, answers, budget).run(*searcher);
      results.emplace_back(searcher->load(job.board), answers.moves[0]);
    }
    return results;
  });
}

}  // namespace

void bind_testing_change(py::module_& module) { module.def("probe_tiers", &probe_tiers); }

}  // namespace coinsolve::bindings

// Hooks for the tests and benchmarks of Change Change. Nothing else calls them.
#include <pybind11/stl.h>

#include "bindings/boards.hpp"
#include "change/batch.hpp"
#include "change/planner/selector.hpp"

namespace coinsolve::bindings {
namespace {

using namespace change;

// For each tier: the work of building it, the work of one node, and its strength.
auto tier_work(const BoardArray& boards, const Call& call) {
  using Amounts = decltype(amounts(Work{}));
  const HeuristicSelector selector(EncodedBoard(boards[0]).puzzle, Method::kAuto,
                                   Budget(call.limits));
  std::vector<std::tuple<std::vector<Amounts>, Amounts, double>> tiers;
  for (const SharedTier& tier : selector.tiers()) {
    std::vector<Amounts> builds;
    for (const Work& work : tier->builds) builds.push_back(amounts(work));
    tiers.emplace_back(builds, amounts(tier->node), tier->strength);
  }
  return tiers;
}

void build_tier(const BoardArray& boards, size_t tier, const Call& call) {
  Budget budget(call.limits);
  const auto selector =
      HeuristicSelector::of(EncodedBoard(boards[0]).puzzle, Method::kAuto, budget);
  selector->load(*selector->tiers().at(tier), budget);
}

// The solutions of boards that have the same coins. With no tier, the engine chooses.
std::vector<std::string> solve_on_tier(const BoardArray& boards, std::optional<size_t> tier,
                                       const Call& call) {
  return run(call, [&](Budget& budget) {
    Answers answers(boards.size(), true);
    solve_each(boards, {.only_tier = tier}, answers, budget);
    std::vector<std::string> letters;
    for (const Moves& moves : answers.moves)
      letters.push_back(spelled(moves, boards[letters.size()]));
    return letters;
  });
}

}  // namespace

void bind_testing_change(py::module_& module) {
  module.def("tier_work", &tier_work);
  module.def("build_tier", &build_tier);
  module.attr("prices") = amounts(kCosts.step);
  module.def("solve_on_tier", &solve_on_tier);
}

}  // namespace coinsolve::bindings

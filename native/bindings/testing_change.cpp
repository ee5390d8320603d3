// Hooks for the tests and benchmarks of Change Change. Nothing else calls them.
#include <pybind11/stl.h>

#include "bindings/boards.hpp"
#include "change/approximate/approximate.hpp"
#include "change/approximate/beam.hpp"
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

using Weights = std::array<int, sizeof(ScoreWeights) / sizeof(int)>;

// The total length of the solutions by a beam without tables, as wide as these bytes allow.
size_t beam_total(const BoardArray& boards, Weights weights, double bytes, const Call& call) {
  Budget budget(call.limits);
  size_t total = 0;
  for (size_t i = 0; i < boards.size(); ++i) {
    auto [coins, puzzle, board] = EncodedBoard(boards[i]);
    const BeamOptions options{int(solve_row_by_row(puzzle, board).size()), HUGE_VAL, bytes, 1,
                              std::bit_cast<ScoreWeights>(weights)};
    uint64_t nodes = 0;
    const Moves moves = beam_search(puzzle, board, Manhattan(puzzle), options, nodes, budget);
    puzzle.grid.play(board, moves);
    total += moves.size() + solve_row_by_row(puzzle, board).size();
  }
  return total;
}

}  // namespace

void bind_testing_change(py::module_& module) {
  module.def("tier_work", &tier_work);
  module.def("build_tier", &build_tier);
  module.def("beam_total", &beam_total);
  module.attr("weights") = std::bit_cast<Weights>(ScoreWeights());
  module.attr("prices") = amounts(kCosts.step);
  module.def("solve_on_tier", &solve_on_tier);
}

}  // namespace coinsolve::bindings

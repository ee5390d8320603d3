// Hooks for the tests of FIGHT. Nothing else calls them.
#include <pybind11/stl.h>

#include "bindings/host.hpp"
#include "fight/model/moves.hpp"
#include "fight/search/journal.hpp"
#include "fight/solver.hpp"

namespace coinsolve::bindings {
namespace {

using fight::Position, fight::Seats, fight::Tactics;

// The winners, the plies, the move's place among the legal ones, and the nodes.
auto solve_with(const Position& position, Seats team, Tactics tactics, Checkpoint* checkpoint,
                const std::string& task, const Call& call) {
  return run(call, [&](Budget& budget) {
    std::optional<fight::Journal> journal;
    if (checkpoint) journal.emplace(*checkpoint, task, position, budget);
    fight::Verdict verdict;
    const auto search = [&] {
      verdict = solve(position, team, false, tactics, budget, journal ? &*journal : nullptr);
    };
    journal ? journal->run(search) : search();
    std::optional<size_t> place;
    if (verdict.move) {
      Pacer pacer(budget);
      const auto moves = legal_moves(position, pacer);
      place = std::find(moves.begin(), moves.end(), *verdict.move) - moves.begin();
    }
    return std::tuple(verdict.winners, verdict.plies, place, budget.nodes());
  });
}

}  // namespace

void bind_testing_fight(py::module_& module) {
  py::class_<Tactics>(module, "Tactics", py::module_local())
      .def(py::init())
      .def_readwrite("tablebase", &Tactics::tablebase)
      .def_readwrite("dominance", &Tactics::dominance)
      .def_readwrite("static_cutoffs", &Tactics::static_cutoffs)
      .def_readwrite("transpositions", &Tactics::transpositions)
      .def_readwrite("narrowing", &Tactics::narrowing)
      .def_readwrite("only_order", &Tactics::only_order);
  module.def("solve", &solve_with);
}

}  // namespace coinsolve::bindings

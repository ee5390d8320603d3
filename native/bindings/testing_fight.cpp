// Hooks for the tests of FIGHT. Nothing else calls them.
#include "bindings/host.hpp"
#include "fight/solver.hpp"

namespace coinsolve::bindings {

void bind_testing_fight(py::module_& module) {
  module.def("perft", [](const fight::Position& position, int plies, const Call& call) {
    return run(call, [&](Budget& budget) { return perft(position, plies, budget); });
  });
}

}  // namespace coinsolve::bindings

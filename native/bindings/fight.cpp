#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "bindings/host.hpp"
#include "fight/coalitions.hpp"
#include "fight/tablebase/tabulation.hpp"
#include "support/errors.hpp"

namespace coinsolve::bindings {
namespace {

using namespace fight;
using Values = std::vector<int32_t>;

Rule rule_named(const std::string& name) {
  if (name == "standard") return Rule::kStandard;
  if (name == "perfect") return Rule::kPerfect;
  if (name == "unlimited") return Rule::kUnlimited;
  throw InputError("there is no rule named " + name);
}

Position make_position(const std::vector<Values>& hands, const Values& table, int turn,
                       const std::string& rule) {
  return Position::from_values(hands, table, turn, rule_named(rule));
}

py::tuple unpack(const Verdict& verdict, const Game& game) {
  py::object move = py::none();
  if (verdict.move) {
    move = py::make_tuple(game.values[verdict.move->coin], game.values_of(verdict.move->change));
  }
  return py::make_tuple(verdict.winners, verdict.plies, move);
}

py::tuple solve_one(const Position& self, Seats team, bool winner_only, const Call& call,
                    bool sweep, bool second_order) {
  const auto found = run(call, [&](Budget& budget) {
    return solve(self, team, winner_only, {sweep, second_order}, budget);
  });
  return py::make_tuple(unpack(found.answer, self.game), found.nodes);
}

py::tuple solve_each_move(const Position& self, Seats team, size_t most_moves, const Call& call) {
  const auto found =
      run(call, [&](Budget& budget) { return analyze(self, team, most_moves, budget); });
  py::list verdicts;
  for (const Verdict& verdict : found.answer) verdicts.append(unpack(verdict, self.game));
  return py::make_tuple(verdicts, found.nodes);
}

py::tuple solve_each_split(const Position& self, const Call& call) {
  const auto found = run(call, [&](Budget& budget) { return coalitions(self, budget); });
  return py::make_tuple(found.answer, found.nodes);
}

template <class T>
py::array_t<T> as_array(Pages pages, std::vector<size_t> shape) {
  const T* data = pages.as<T>();
  const py::capsule owner(new Pages(std::move(pages)),
                          [](void* owned) { delete static_cast<Pages*>(owned); });
  return py::array_t<T>(shape, data, owner);
}

py::tuple solve_each_position(const Position& self, const Call& call) {
  auto all = run(call, [&](Budget& budget) { return tabulate(self, budget); });
  const size_t count = all.count, width = self.game.denominations;
  return py::make_tuple(py::array_t<int32_t>(py::ssize_t(width), self.game.values.data()),
                        as_array<int16_t>(std::move(all.hands), {count, 2, width}),
                        as_array<int16_t>(std::move(all.table), {count, width}),
                        as_array<bool>(std::move(all.mover_wins), {count}),
                        as_array<int32_t>(std::move(all.plies), {count}), all.nodes);
}

}  // namespace

void bind_fight(py::module_& module) {
  py::class_<Position>(module, "Position", py::module_local())
      .def(py::init(&make_position))
      .def("solve", &solve_one, py::arg("team"), py::arg("winner_only"), py::arg("limits"),
           py::arg("sweep") = true, py::arg("second_order") = false)
      .def("analyze", &solve_each_move)
      .def("coalitions", &solve_each_split)
      .def("tabulate", &solve_each_position);
}

}  // namespace coinsolve::bindings

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings/host.hpp"
#include "fight/checkpoint.hpp"
#include "fight/coalitions.hpp"
#include "fight/moves.hpp"
#include "fight/solver.hpp"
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

// The coin's value, and the change, largest first. Like coins share one Python object.
py::tuple unpack(const Move& move, const Game& game) {
  py::tuple change(count_coins(move.change));
  size_t place = 0;
  for (int d = move.coin; d-- > 0;) {
    const py::int_ value(game.values[d]);
    for (int i = 0; i < move.change[d]; ++i) change[place++] = value;
  }
  return py::make_tuple(game.values[move.coin], change);
}

py::tuple unpack(const Verdict& verdict, const Game& game) {
  const py::object move = verdict.move ? py::object(unpack(*verdict.move, game)) : py::none();
  return py::make_tuple(verdict.winners, verdict.plies, move);
}

// A long answer stays packed until Python asks for each item, so that Python can heed the timeout.
template <class Item>
struct Packed {
  Game game;
  std::vector<Item> items;

  static void bind(py::module_& module, const char* name) {
    py::class_<Packed>(module, name, py::module_local())
        .def("__len__", [](const Packed& self) { return self.items.size(); })
        .def("__getitem__",
             [](const Packed& self, size_t i) { return unpack(self.items.at(i), self.game); });
  }
};

// Python's form of a move is far larger than the engine's, and counts toward the limit too.
void require_room_to_unpack(const std::vector<Move>& moves, const Budget& budget) {
  constexpr double kBytesAMove = 512;
  double bytes = 0;
  for (const Move& move : moves) bytes += kBytesAMove + sizeof(void*) * count_coins(move.change);
  budget.require_memory(bytes, "the list of moves");
}

Packed<Move> list_moves(const Position& self) {
  Pacer pacer;
  return {self.game, legal_moves(self, pacer)};
}

// The answer, and the nodes that it took.
template <class Work>
auto run_counted(const Call& call, const Work& work) {
  return run(call, [&](Budget& budget) {
    auto answer = work(budget);
    return std::pair(std::move(answer), budget.nodes());
  });
}

py::tuple solve_with(const Position& self, Seats team, bool winner_only, Tactics tactics,
                     Checkpoint* file, const std::string& task, const Call& call) {
  const auto [verdict, nodes] = run_counted(call, [&](Budget& budget) {
    if (!file) return solve(self, team, winner_only, tactics, budget);
    ProofCheckpoint checkpoint(*file, task, self, budget);
    Verdict found;
    checkpoint.run([&] { found = solve(self, team, winner_only, tactics, budget, &checkpoint); });
    return found;
  });
  return py::make_tuple(unpack(verdict, self.game), nodes);
}

// pybind11 is far quicker to read None as an optional than as a pointer.
py::tuple solve_position(const Position& self, Seats team, bool winner_only,
                         std::optional<Checkpoint*> file, const Call& call) {
  if (!file) return solve_with(self, team, winner_only, {}, nullptr, {}, call);
  // The file stores this as a part of its question, so the wording must never change.
  const std::string task =
      "solve, team " + std::to_string(team) + ", winner only " + std::to_string(winner_only);
  return solve_with(self, team, winner_only, {}, *file, task, call);
}

py::tuple solve_each_move(const Position& self, Seats team, bool winner_only, const Call& call) {
  auto [verdicts, nodes] = run_counted(call, [&](Budget& budget) {
    Pacer pacer(budget);
    const std::vector<Move> moves = legal_moves(self, pacer);
    require_room_to_unpack(moves, budget);
    return analyze(self, team, moves, winner_only, budget);
  });
  return py::make_tuple(Packed<Verdict>{self.game, std::move(verdicts)}, nodes);
}

Packed<Move> find_line(const Position& self, const Call& call) {
  return run(call, [&](Budget& budget) {
    std::vector<Move> line = best_line(self, budget);
    require_room_to_unpack(line, budget);
    return Packed<Move>{self.game, std::move(line)};
  });
}

py::tuple find_advice(const Position& self, Seats team, uint64_t seed,
                      std::optional<uint32_t> playouts, const Call& call) {
  const auto [advice, nodes] =
      run_counted(call, [&](Budget& budget) { return advise(self, team, seed, playouts, budget); });
  return py::make_tuple(unpack(advice.move, self.game), advice.proved, nodes);
}

void open_checkpoint(Coalitions& self, Checkpoint& file, const Call& call) {
  run(call, [&](Budget& budget) { self.resume(file, budget); });
}

void decide_splits(Coalitions& self, const Call& call) {
  run(call, [&](Budget& budget) { self.decide(budget); });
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
  Packed<Move>::bind(module, "Moves");
  Packed<Verdict>::bind(module, "Verdicts");
  py::class_<Coalitions>(module, "Splits", py::module_local())
      .def(py::init<const Position&>())
      .def("open_checkpoint", &open_checkpoint, py::keep_alive<1, 2>())
      .def("decide", &decide_splits)
      .def("open", &Coalitions::open)
      .def("record", &Coalitions::record)
      .def("wins", &Coalitions::wins)
      .def_readwrite("nodes", &Coalitions::nodes);
  py::class_<Position>(module, "Position", py::module_local())
      .def(py::init(&make_position))
      .def("legal_moves", &list_moves)
      .def("solve", &solve_position)
      .def("analyze", &solve_each_move)
      .def("best_line", &find_line)
      .def("advise", &find_advice)
      .def("tabulate", &solve_each_position);
}

#ifdef COINSOLVE_HOOKS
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
#endif

}  // namespace coinsolve::bindings

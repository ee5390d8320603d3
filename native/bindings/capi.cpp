// The engine's side of the C API: no exception and no Python past this file.
#include <cstdio>
#include <cstring>

#include "bindings/boards.hpp"
#include "bindings/capi_table.h"
#include "change/planner/selector.hpp"
#include "fight/solver.hpp"
#include "support/errors.hpp"

namespace coinsolve::bindings {
namespace {

// The numbers in `capi.pxd`.
enum Status { kOk, kNoSolution, kBadInput, kLimit, kInternal };
constexpr int32_t kOnTable = -1;

thread_local char message[256];

const char* last_error() { return message; }

int fail(int status, const char* text) {
  std::snprintf(message, sizeof message, "%s", text);
  return status;
}

template <class Work>
int with_status(bool pointers_given, const Work& work) noexcept {
  if (!pointers_given) return fail(kBadInput, "a required pointer is null");
  try {
    return work();
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const LimitError& error) {
    return fail(kLimit, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kLimit, kOutOfMemory);
  } catch (const std::exception& error) {
    return fail(kInternal, error.what());
  }
}

int status_of(int length) {
  return length < 0 ? fail(kNoSolution, "the board cannot be solved") : kOk;
}

const Limits& limits_of(const void* options) {
  // Like its record of exceptions, a thread's message must be allocated before memory runs out.
  [[maybe_unused]] const char* const volatile text = message;
  return *static_cast<const Limits*>(options);
}

// The one function that needs the GIL.
void* options_copy(void* python_limits) {
  Limits* copy = nullptr;
  with_status(python_limits, [&] {
    copy = new Limits(py::handle(static_cast<PyObject*>(python_limits)).cast<Call&>().limits);
    return kOk;
  });
  return copy;
}

void options_free(void* options) { delete static_cast<Limits*>(options); }

// These functions promise letters, which larger boards do not have.
change::BoardView small_board(int rows, int cols, const int32_t* cells, const int32_t* target) {
  if (int64_t{rows} * cols > change::kMaxSmallCells) throw InputError("a board has 1 to 26 cells");
  return {rows, cols, cells, target ? change::Goal::kTarget : change::Goal::kMirror, target};
}

int change_solve(const void* options, int rows, int cols, const int32_t* cells,
                 const int32_t* target, int* length, char* moves, size_t moves_size) {
  return with_status(options && cells && length, [&] {
    Budget budget(limits_of(options));
    const change::BoardView view = small_board(rows, cols, cells, target);
    const change::EncodedBoard start(view);
    change::Answers answers(1, moves != nullptr);
    change::Solver(start.puzzle, {}, answers, budget).solve({&start.board, 1});
    *length = answers.lengths[0];
    if (moves && *length >= 0) {
      if (moves_size <= size_t(*length)) throw InputError("the buffer is too short for the moves");
      spell(answers.moves[0], view, change::Notation::kCell, moves);
      moves[*length] = '\0';
    }
    return status_of(*length);
  });
}

// Holds the full mirror table for one shape and set of coins, for look-ups from any thread.
class Distances {
 public:
  Distances(const change::BoardView& board, Budget& budget) : first_(board) {
    if (board.rows == 1) return;  // one row is its own mirror
    const change::HeuristicSelector selector(first_.puzzle, change::Method::kTable, budget);
    full_ = selector.load(*selector.start(), budget);
  }

  int of(const int32_t* cells) const {
    const auto board = first_.coins.encode(cells);
    if (!board) throw InputError("the board must have the table's coins, and one gap");
    if (!full_) return 0;
    if (first_.puzzle.obstacle(*board) != change::Obstacle::kNone) return change::kUnsolvable;
    return std::get<change::ExactMirror>(full_->heuristic).table().distance(*board);
  }

 private:
  const change::EncodedBoard first_;
  std::optional<change::LoadedTier> full_;
};

int change_table_open(const void* options, int rows, int cols, const int32_t* cells, void** table) {
  return with_status(options && cells && table, [&] {
    Budget budget(limits_of(options));
    *table = new Distances(small_board(rows, cols, cells, nullptr), budget);
    return kOk;
  });
}

int change_distance(const void* table, const int32_t* cells, int* length) {
  return with_status(table && cells && length, [&] {
    return status_of(*length = static_cast<const Distances*>(table)->of(cells));
  });
}

void change_table_close(void* table) { delete static_cast<Distances*>(table); }

fight::Position read_position(int seats, size_t coins, const int32_t* values, const int32_t* owners,
                              int turn, int rule) {
  if (seats < 2 || seats > fight::kMaxSeats) throw InputError("FIGHT takes 2 to 6 players");
  if (coins > fight::kMaxCoins) throw InputError("the game has too many coins");
  if (rule < 0 || rule > int(fight::Rule::kUnlimited)) throw InputError("there is no such rule");
  std::vector<std::vector<int32_t>> hands(seats);
  std::vector<int32_t> table;
  for (size_t i = 0; i < coins; ++i) {
    if (owners[i] < kOnTable || owners[i] >= seats) throw InputError("a coin's owner is no seat");
    (owners[i] == kOnTable ? table : hands[owners[i]]).push_back(values[i]);
  }
  return fight::Position::from_values(hands, table, turn, fight::Rule(rule));
}

void apply(const fight::Position& position, const fight::Move& move, size_t coins,
           const int32_t* values, int32_t* owners) {
  const auto hand_over = [&](int32_t value, int32_t from, int32_t to) {
    for (size_t i = 0; i < coins; ++i) {
      if (values[i] == value && owners[i] == from) return void(owners[i] = to);
    }
  };
  hand_over(position.game.values[move.coin], position.turn, kOnTable);
  for (const int32_t value : position.game.values_of(move.change)) {
    hand_over(value, kOnTable, position.turn);
  }
}

int fight_solve(const void* options, int seats, size_t coins, const int32_t* values,
                const int32_t* owners, int turn, int rule, unsigned team, int winner_only,
                unsigned* winners, int* plies, int32_t* owners_after) {
  return with_status(options && values && owners && winners, [&] {
    Budget budget(limits_of(options));
    const auto position = read_position(seats, coins, values, owners, turn, rule);
    const auto verdict = fight::solve(position, team, winner_only, {}, budget);
    *winners = verdict.winners;
    if (plies) *plies = verdict.plies.value_or(-1);
    if (owners_after) std::memmove(owners_after, owners, coins * sizeof *owners);
    if (owners_after && verdict.move) apply(position, *verdict.move, coins, values, owners_after);
    return kOk;
  });
}

constexpr CoinsolveFunctions kFunctions{last_error,         options_copy,      options_free,
                                        change_solve,       change_table_open, change_distance,
                                        change_table_close, fight_solve,       fail};

}  // namespace

void bind_capi(py::module_& module) {
  module.attr("capi_1") = py::capsule(&kFunctions, COINSOLVE_CAPSULE);
}

}  // namespace coinsolve::bindings

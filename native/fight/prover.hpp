// Answers one query about a position and those that follow it, with one transposition table.
#pragma once

#include <memory>
#include <optional>

#include "fight/position.hpp"
#include "support/budget.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {

class Ordering;
class ProofCheckpoint;

// Choices that change the work and never who wins. Other than the defaults, they serve as checks.
struct Tactics {
  bool tablebase = true;             // two players may use a Tablebase
  bool dominance = true;             // skip the takes that `first_not_to_leave` rules out
  bool static_cutoffs = true;        // end a line once the TurnBounds decide it
  bool transpositions = true;        // remember what is proved
  bool narrowing = true;             // try to prove a win by full takes alone
  bool parallel = true;              // search on all the budget's threads
  int only_order = -1;               // keep to this one of the move orders
  uint64_t most_nodes = UINT64_MAX;  // past about this many, throw OutOfNodes
};

struct OutOfNodes : LimitError {
  OutOfNodes() : LimitError("out of nodes") {}
};

constexpr int kMaxDeadlineRange = 1 << 24, kFullTakesRange = 1;

// What a search is asked: can `team` win at a given threshold?
//
// Threshold 0 is the game itself. A higher one makes it harder for the team, and a lower one harder
// for its opponents, so a yes at one threshold is a yes at every lower one.
//
// With two seats, thresholds are deadlines. Above 0, the team must win within `range - threshold`
// plies; below 0, it need only last for `range + threshold`. With more seats, at 1 the team may
// only make takes to which nothing can be added, and at -1 its opponents.
struct Query {
  Seats team;
  Tactics tactics{};
  int range = kFullTakesRange;  // thresholds run from -range to range
};

struct Proof {
  bool team_wins;
  std::optional<Move> move;  // a winning one, if the mover's side wins
};

struct StackFull : LimitError {
  StackFull() : LimitError("this game is too deep for the memory limit") {}
};

class Prover {
 public:
  static constexpr uint64_t kNoNodeLimit = UINT64_MAX;

  // Nodes are counted as the budget's progress. It goes on from any `checkpoint`, and adds to it.
  static std::unique_ptr<Prover> make(const Position& root, const Query& query, Budget& budget,
                                      ProofCheckpoint* checkpoint = nullptr);
  virtual ~Prover() = default;

  // These give the exact answer, and a later call finds this one's work in the table. The game is
  // not over. For two seats: nothing once the progress has reached `node_limit`.
  std::optional<Proof> prove_duel(const Position& position, int threshold, uint64_t node_limit);
  // For more seats, at threshold 0.
  Proof prove_team(const Position& position);

 protected:
  Prover(const Query& query, Budget& budget) : query_(query), budget_(budget) {}

  const Query query_;
  Budget& budget_;

 private:
  virtual std::optional<Proof> prove(const Position& position, const Ordering& ordering,
                                     int threshold, uint64_t node_limit) = 0;
  Proof take_turns(const Position& position, Seats attackers, int threshold);
};

}  // namespace coinsolve::fight

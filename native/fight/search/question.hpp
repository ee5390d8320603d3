// What a search is asked: can `team` win?
//
// Two players may also be given a deadline, as a threshold. Above 0, the team must win within
// `range - threshold` plies; below 0, it need only last for `range + threshold`. So a yes at one
// threshold is a yes at every lower one, and a position's value is the point where that turns.
#pragma once

#include "fight/model/position.hpp"

namespace coinsolve::fight {

// Choices that change the work and never who wins. Other than the defaults, they serve as checks.
struct Tactics {
  bool tablebase = true;       // two players may use a Tablebase
  bool dominance = true;       // skip the takes that `first_not_to_leave` rules out
  bool static_cutoffs = true;  // end a line once the TurnBounds decide it
  bool transpositions = true;  // remember what is proved
  bool parallel = true;        // search on all the budget's threads
  bool second_order = false;   // try moves in another order
};

// The widest range of thresholds.
constexpr int kMaxRange = 1 << 24;

struct Question {
  Seats team;
  int range = 0;  // thresholds run from -range to range
  Tactics tactics;
};

}  // namespace coinsolve::fight

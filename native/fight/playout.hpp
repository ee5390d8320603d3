// Plausible play without search. It only ever guides a guess: nothing here is a proof.
#pragma once

#include <vector>

#include "fight/moves.hpp"
#include "fight/turn_bounds.hpp"
#include "support/random.hpp"

namespace coinsolve::fight {

// A few takes to which nothing can be added, the thriftiest first. At least one, and found in a
// moment however many moves there are. The game is not over.
std::vector<Move> plausible_moves(const Position& position, Pacer& pacer);

// The winner when all play thriftily, with some noise. It stops once `bounds` leave no doubt.
int play_out(Position position, const TurnBounds& bounds, Random& random, Pacer& pacer);

}  // namespace coinsolve::fight

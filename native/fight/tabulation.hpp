// Every unfinished position that two players can reach, mover first, with its value.
#pragma once

#include <cstdint>

#include "fight/position.hpp"
#include "support/budget.hpp"
#include "support/pages.hpp"

namespace coinsolve::fight {

struct Tabulation {
  size_t count = 0;
  uint64_t nodes = 0;
  Pages hands;       // int16_t [count][2][denominations]
  Pages table;       // int16_t [count][denominations]
  Pages mover_wins;  // bool [count]
  Pages plies;       // int32_t [count]
};

// At most two seats hold coins.
Tabulation tabulate(const Position& position, Budget& budget);

}  // namespace coinsolve::fight

// A board that needs a search, and what its caller allows.
#pragma once

#include <cstdint>
#include <limits>

#include "change/answers.hpp"
#include "change/searcher.hpp"

namespace coinsolve::change {

struct Job {
  Board board;
  int16_t longest;  // no threshold above this is searched
  uint32_t place;   // among the answers
  double seconds_left = std::numeric_limits<double>::infinity();
  Prefix open = 0;  // where the iteration for its bound is to go on
};

}  // namespace coinsolve::change

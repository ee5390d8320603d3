// What a search costs, in the units of a table's cost: about nanoseconds, but from counts alone.
#pragma once

namespace coinsolve::change {

struct Effort {
  double spent;       // with the present tables
  double forecast;    // for the rest of the work, with the same
  double boards = 1;  // that are left
};

}  // namespace coinsolve::change

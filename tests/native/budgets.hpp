#pragma once

#include "support/budget.hpp"

namespace coinsolve {

// Ample memory, no timeout, and nothing stored.
inline Limits test_limits(int threads = 1) {
  Limits limits;
  limits.memory = 256 << 20;
  limits.threads = threads;
  return limits;
}

}  // namespace coinsolve

// Contracts. A checked build (COINSOLVE_CHECKED) tests them; any other only compiles them.
#pragma once

#include <stdexcept>
#include <string>

#include "support/cpu.hpp"

namespace coinsolve {

#ifdef COINSOLVE_CHECKED
constexpr bool kChecked = true;
#else
constexpr bool kChecked = false;
#endif

[[noreturn]] COINSOLVE_NOINLINE inline void break_contract(const char* condition, const char* file,
                                                           int line) {
  throw std::logic_error(std::string(file) + ":" + std::to_string(line) + ": not so: " + condition);
}

}  // namespace coinsolve

#define COINSOLVE_ASSERT(...)                                                            \
  do {                                                                                   \
    if constexpr (::coinsolve::kChecked) {                                               \
      if (!(__VA_ARGS__)) ::coinsolve::break_contract(#__VA_ARGS__, __FILE__, __LINE__); \
    }                                                                                    \
  } while (false)

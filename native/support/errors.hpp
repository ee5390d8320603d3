#pragma once

#include <stdexcept>

namespace coinsolve {

// The caller's data is not a board or a position.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Time or memory ran out before the answer was proved.
struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct TimeoutError : LimitError {
  TimeoutError() : LimitError("the timeout passed before the answer was proved") {}
};

constexpr const char* kOutOfMemory =
    "the system has no more memory to give; set a lower memory limit";

}  // namespace coinsolve

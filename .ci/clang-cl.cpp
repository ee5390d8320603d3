// The real clang-cl can compile only this much away from Windows, as the rest needs Microsoft's
// headers. The check `msvc` looks for the fast instructions in the result.
#include "support/cpu.hpp"

using namespace coinsolve;

int count_bits(const unsigned* word) {
  return dispatch(has_fast_instructions(), [word] {
    prefetch(word);
    return __builtin_popcount(*word);
  });
}

// Runs a hot loop on the best instructions that this processor has.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#define COINSOLVE_X86_DISPATCH 1
#endif

#if defined(__GNUC__)
#define COINSOLVE_FLATTEN __attribute__((flatten))
#define COINSOLVE_NOINLINE __attribute__((noinline))
#define COINSOLVE_HOT inline __attribute__((always_inline))
#else
#define COINSOLVE_FLATTEN
#define COINSOLVE_NOINLINE
#define COINSOLVE_HOT inline
#endif

namespace coinsolve {

inline bool has_fast_instructions() {
#ifdef COINSOLVE_X86_DISPATCH
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}

// Flattening inlines the kernel and all that it calls, so one source is compiled twice. Clang
// flattens only one level, so any larger function that a kernel reaches is marked COINSOLVE_HOT.
#ifdef COINSOLVE_X86_DISPATCH
template <class Kernel>
__attribute__((target("avx2,bmi,bmi2,popcnt"))) COINSOLVE_FLATTEN auto run_fast(Kernel& kernel) {
  return kernel();
}
#endif

template <class Kernel>
COINSOLVE_FLATTEN auto run_portable(Kernel& kernel) {
  return kernel();
}

template <class Kernel>
auto dispatch([[maybe_unused]] bool fast, Kernel kernel) {
#ifdef COINSOLVE_X86_DISPATCH
  if (fast) return run_fast(kernel);
#endif
  return run_portable(kernel);
}

// Left to itself, gcc finds that this has no effect, and drops the calls from hot functions.
COINSOLVE_HOT void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace coinsolve

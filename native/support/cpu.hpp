// Runs a hot loop on the best instructions that this processor has.
#pragma once

// There are two dialects: that of gcc and clang, and that of MSVC. Clang-cl speaks the first,
// though it does not define __GNUC__. COINSOLVE_AS_MSVC lets clang test the second.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(COINSOLVE_AS_MSVC)
#define COINSOLVE_GNU_DIALECT 1
#define COINSOLVE_NOINLINE __attribute__((noinline))
#ifdef COINSOLVE_SANITIZE  // Flattened kernels would take minutes to compile, and show no more.
#define COINSOLVE_FLATTEN
#define COINSOLVE_HOT inline
#else
#define COINSOLVE_FLATTEN __attribute__((flatten))
#define COINSOLVE_HOT inline __attribute__((always_inline))
#endif
#else
#ifdef _M_ARM64
#include <intrin.h>
#else
#include <xmmintrin.h>
#endif
#define COINSOLVE_FLATTEN
#define COINSOLVE_NOINLINE __declspec(noinline)
#define COINSOLVE_HOT __forceinline
#endif

#if defined(COINSOLVE_GNU_DIALECT) && defined(__x86_64__)
#define COINSOLVE_X86_DISPATCH 1
#endif

namespace coinsolve {

#ifdef COINSOLVE_X86_DISPATCH

// Not __builtin_cpu_supports, which needs a library that clang-cl does not link.
inline bool ask_for_fast_instructions() {
  const auto cpuid = [](unsigned leaf) {
    struct {
      unsigned eax, ebx, ecx, edx;
    } out;
    __asm__("cpuid"
            : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx)
            : "a"(leaf), "c"(0));
    return out;
  };
  const auto has_all = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  constexpr unsigned kPopcnt = 1 << 23, kXgetbv = 1 << 27, kAvx = 1 << 28;
  constexpr unsigned kBmi = 1 << 3, kAvx2 = 1 << 5, kBmi2 = 1 << 8;
  constexpr unsigned kSystemSavesWideRegisters = 0b110;
  if (cpuid(0).eax < 7 || !has_all(cpuid(1).ecx, kPopcnt | kXgetbv | kAvx)) return false;
  unsigned saved;
  __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  return has_all(saved, kSystemSavesWideRegisters) && has_all(cpuid(7).ebx, kBmi | kAvx2 | kBmi2);
}

inline bool has_fast_instructions() {
  static const bool answer = ask_for_fast_instructions();
  return answer;
}

// Flattening inlines the kernel and all that it calls, so one source is compiled twice. Clang
// flattens only one level, so any larger function that a kernel reaches is marked COINSOLVE_HOT.
template <class Kernel>
__attribute__((target("avx2,bmi,bmi2,popcnt"))) COINSOLVE_FLATTEN auto run_fast(Kernel& kernel) {
  return kernel();
}

#else
inline bool has_fast_instructions() { return false; }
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
COINSOLVE_HOT void prefetch(const void* address) {
#if defined(COINSOLVE_GNU_DIALECT)
  __builtin_prefetch(address);
#elif defined(_M_ARM64)
  __prefetch(address);
#else
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace coinsolve

#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace coinsolve {

// SplitMix64 (Steele, Lea and Flood). Seeded deals depend on every detail of this class, so it
// must never change; the standard library's distributions differ between platforms.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  // Uniform: draws from the incomplete last block of `limit` values are thrown away.
  uint64_t below(uint64_t limit) {
    for (;;) {
      const uint64_t draw = next(), value = draw % limit;
      if (draw - value <= UINT64_MAX - (limit - 1)) return value;
    }
  }

  template <class T>
  void shuffle(T* items, size_t count) {
    for (size_t left = count; left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  uint64_t state_;
};

}  // namespace coinsolve

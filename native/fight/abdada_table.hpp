// Positions that some thread is searching, so that the others can try their siblings first (after
// Weill's ABDADA). It only reorders moves, so a lost or mistaken claim costs nothing but time.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace coinsolve::fight {

class AbdadaTable {
 public:
  bool is_claimed(uint64_t hash) const {
    return slots_[hash >> kShift].load(std::memory_order_relaxed) == tag(hash);
  }
  void claim(uint64_t hash) { slots_[hash >> kShift].store(tag(hash), std::memory_order_relaxed); }
  void release(uint64_t hash) { slots_[hash >> kShift].store(0, std::memory_order_relaxed); }

 private:
  static constexpr int kShift = 64 - 14;

  static uint32_t tag(uint64_t hash) { return uint32_t(hash >> 16) | 1; }

  std::array<std::atomic<uint32_t>, size_t{1} << (64 - kShift)> slots_{};
};

}  // namespace coinsolve::fight

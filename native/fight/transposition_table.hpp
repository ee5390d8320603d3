// The transposition table: for whole keys, bounds on the threshold under which the team wins.
//
// Keys are exact. A position is a number with a digit for the turn and one for each seat's count of
// each denomination; the table holds whatever is left. No digit straddles two words, and the lowest
// bits of the first word stay clear. An entry is its key, with what is known in those bits:
//
//   word 0:      ... | seat 0's nickels | seat 0's pennies | turn | clear bits
//   clear bits:  lowest threshold known to fail | highest known to succeed | work behind it
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <thread>

#include "fight/position.hpp"
#include "support/assert.hpp"
#include "support/pages.hpp"
#include "support/workers.hpp"

namespace coinsolve::fight {

// The most words that a key takes within the limits. A digit's radix is at most one more than its
// denomination's total, and their product is largest when the totals are equal. A word is closed
// only when the next digit does not fit.
constexpr size_t most_key_words(int seats, int clear_bits) {
  const int mean_digit_bits = std::bit_width(unsigned{kMaxCoins / kMaxDenominations + 2});
  const int turn_bits = std::bit_width(unsigned{kMaxSeats});
  const int used_bits_a_word = 64 - std::bit_width(unsigned{kMaxCoins + 1});
  const int bits = clear_bits + turn_bits + seats * kMaxDenominations * mean_digit_bits;
  return size_t(bits / used_bits_a_word + 1);
}

template <size_t kWords>
using Key = std::array<uint64_t, kWords>;

class KeyLayout {
 public:
  // Two positions that can follow `root` have the same key only if they are the same.
  KeyLayout(const Position& root, int clear_bits) : turn_unit_(uint64_t{1} << clear_bits) {
    uint64_t unit = turn_unit_ * root.game.seats;
    for (int seat = 0; seat < root.game.seats; ++seat) {
      const Pile most = root.game.most_held(root.hands[seat]);
      for (int d = 0; d < root.game.denominations; ++d) {
        const uint64_t radix = most[d] + 1;
        if (unit > kWordLimit / radix) {
          ++last_word_;
          unit = 1;
        }
        digits_[seat][d] = {unit, last_word_};
        unit *= radix;
      }
    }
    COINSOLVE_ASSERT(words() <= most_key_words(root.game.seats, clear_bits));
  }

  size_t words() const { return last_word_ + 1; }

  // Counts may be negative: the words wrap around and come back.
  template <size_t kWords>
  void add_coins(Key<kWords>& key, int seat, int denomination, int count) const {
    const Digit& digit = digits_[seat][denomination];
    key[kWords == 1 ? 0 : digit.word] += uint64_t(count) * digit.unit;
  }
  template <size_t kWords>
  void add_turn(Key<kWords>& key, int seats) const {
    key[0] += uint64_t(seats) * turn_unit_;
  }

  template <size_t kWords>
  Key<kWords> key_of(const Position& position) const {
    COINSOLVE_ASSERT(words() <= kWords);
    Key<kWords> key{};
    add_turn(key, position.turn);
    for (int seat = 0; seat < position.game.seats; ++seat) {
      for (int d = 0; d < position.game.denominations; ++d) {
        add_coins(key, seat, d, position.hands[seat][d]);
      }
    }
    return key;
  }

 private:
  static constexpr uint64_t kWordLimit = UINT64_MAX;

  struct Digit {
    uint64_t unit;
    size_t word;
  };

  uint64_t turn_unit_;
  size_t last_word_ = 0;
  std::array<std::array<Digit, kMaxDenominations>, kMaxSeats> digits_{};
};

template <size_t kWords>
uint64_t hash_of(const Key<kWords>& key) {
  uint64_t hash = 0;
  for (const uint64_t word : key) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9;
  }
  return hash;
}

// Where there are few thresholds, a coarse measure of work keeps five usual hands in one word.
constexpr int work_bits(int range) { return range == 1 ? 2 : 4; }
constexpr int bound_bits(int range) { return std::bit_width(unsigned(2 * range + 1)); }
constexpr int clear_bits(int range) { return work_bits(range) + 2 * bound_bits(range); }

template <size_t kWords>
class TranspositionTable {
 public:
  // An entry of one word is read and written whole. Longer ones need a lock in each bucket.
  static constexpr size_t kLockWords = kWords > 1;
  static constexpr size_t kSlots = kWords == 1 ? 8 : 7;
  static constexpr size_t kBucketWords = kWords == 1 ? 8 : 8 * kWords;
  static constexpr size_t kBucketBytes = kBucketWords * sizeof(uint64_t);

  TranspositionTable(size_t buckets, int range)
      : pages_(buckets * kBucketBytes),
        buckets_(buckets),
        range_(range),
        bits_(bound_bits(range)),
        work_bits_(work_bits(range)),
        work_mask_((1u << work_bits_) - 1),
        success_mask_(((uint64_t{1} << bits_) - 1) << work_bits_),
        key_mask_(~uint64_t{0} << clear_bits(range)) {
    COINSOLVE_ASSERT(0 < buckets && buckets <= UINT32_MAX && 0 <= range);
  }

  void share(bool between_threads) { shared_ = between_threads; }

  void prefetch_bucket(const Key<kWords>& key) const {
    prefetch(bucket(key));
    if constexpr (kWords > 1) prefetch(bucket(key) + 8);
  }

  // Whether the team wins at `threshold`, if that follows from what is stored for this very key.
  // The table may forget, and never errs.
  COINSOLVE_HOT std::optional<bool> find(const Key<kWords>& key, int threshold) const {
    Word* const words = bucket(key);
    const Lock lock(words, shared_);
    for (size_t slot = 0; slot < kSlots; ++slot) {
      const Word* entry = words + kLockWords + slot * kWords;
      if (const uint64_t first = read(entry[0]); matches(entry, first, key)) {
        if (uint64_t(threshold + range_) < successes(first)) return true;
        if (uint64_t(range_ - threshold) < failures(first)) return false;
        break;
      }
    }
    return std::nullopt;
  }

  // What one search has proved, for `add`. Checkpoints store entries as they are packed here.
  COINSOLVE_HOT Key<kWords> entry(Key<kWords> key, int threshold, bool wins, uint64_t nodes) const {
    COINSOLVE_ASSERT(key == key_in(key) && -range_ <= threshold && threshold <= range_);
    const uint64_t doublings = std::bit_width(nodes);
    const uint64_t work = std::min(work_mask_, work_bits_ == 2 ? doublings / 3 : doublings);
    const uint64_t known =
        wins ? range_ + threshold + 1 : uint64_t(range_ - threshold + 1) << bits_;
    key[0] |= known << work_bits_ | work;
    return key;
  }
  Key<kWords> key_in(Key<kWords> entry) const {
    entry[0] &= key_mask_;
    return entry;
  }

  // A full bucket gives up the entry that is cheapest to prove again.
  COINSOLVE_HOT void add(const Key<kWords>& added) {
    const Key<kWords> key = key_in(added);
    Word* const words = bucket(key);
    const Lock lock(words, shared_);
    Word* chosen = nullptr;
    uint64_t merged = added[0], least_work = UINT64_MAX;
    for (size_t slot = 0; slot < kSlots; ++slot) {
      Word* entry = words + kLockWords + slot * kWords;
      const uint64_t first = read(entry[0]);
      if (first == 0 || matches(entry, first, key)) {
        const auto more = [&](uint64_t mask) { return std::max(first & mask, added[0] & mask); };
        merged = key[0] | more(work_mask_) | more(success_mask_) | more(success_mask_ << bits_);
        chosen = entry;
        break;
      }
      if ((first & work_mask_) < least_work) {
        least_work = first & work_mask_;
        chosen = entry;
      }
    }
    // No threshold is known both to succeed and to fail.
    COINSOLVE_ASSERT(successes(merged) + failures(merged) <= uint64_t(2 * range_ + 1));
    chosen[0].store(merged, std::memory_order_relaxed);
    for (size_t w = 1; w < kWords; ++w) chosen[w].store(key[w], std::memory_order_relaxed);
  }

  // Takes over all that `old` knows.
  void absorb(const TranspositionTable& old, int most_threads, Budget& budget) {
    const int threads = old.buckets_ < 1 << 16 ? 1 : most_threads;
    share(threads > 1);
    for_slices(budget, threads, old.buckets_, 1 << 12, [&](size_t begin, size_t end) {
      for (size_t i = begin * kSlots; i < end * kSlots; ++i) {
        const Word* entry = old.pages_.template as<Word>() + i / kSlots * kBucketWords +
                            kLockWords + i % kSlots * kWords;
        Key<kWords> copy;
        for (size_t w = 0; w < kWords; ++w) copy[w] = read(entry[w]);
        if (copy[0]) add(copy);
      }
    });
  }

 private:
  using Word = std::atomic<uint64_t>;
  static_assert(sizeof(Word) == sizeof(uint64_t) && Word::is_always_lock_free);
  static_assert(kLockWords + kSlots * kWords <= kBucketWords);

  class Lock {
   public:
    Lock(Word* bucket, bool shared) : word_(kLockWords && shared ? bucket : nullptr) {
      while (word_ && word_->exchange(1, std::memory_order_acquire)) std::this_thread::yield();
    }
    ~Lock() {
      if (word_) word_->store(0, std::memory_order_release);
    }

   private:
    Word* word_;
  };

  static uint64_t read(const Word& word) { return word.load(std::memory_order_relaxed); }

  // Both are counts of thresholds, from their own end of the range, so 0 means nothing is known.
  uint64_t successes(uint64_t first) const { return (first & success_mask_) >> work_bits_; }
  uint64_t failures(uint64_t first) const { return (first & ~key_mask_) >> (work_bits_ + bits_); }

  // Buckets rise with the hash, so that `absorb` writes in order.
  COINSOLVE_HOT Word* bucket(const Key<kWords>& key) const {
    return pages_.template as<Word>() + ((hash_of(key) >> 32) * buckets_ >> 32) * kBucketWords;
  }

  bool matches(const Word* entry, uint64_t first, const Key<kWords>& key) const {
    if ((first & key_mask_) != key[0]) return false;
    for (size_t w = 1; w < kWords; ++w) {
      if (read(entry[w]) != key[w]) return false;
    }
    return true;
  }

  Pages pages_;
  size_t buckets_;  // fewer than 2^32
  int range_, bits_, work_bits_;
  uint64_t work_mask_, success_mask_, key_mask_;
  bool shared_ = false;
};

}  // namespace coinsolve::fight

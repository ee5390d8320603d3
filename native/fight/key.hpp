// Exact keys. A position is a number with a digit for the turn and one for each seat's count of
// each denomination; the table holds whatever is left. No digit straddles two words, and the
// lowest bits of the first word stay clear for what a transposition table knows:
//
//   word 0:   ... | seat 0's nickels | seat 0's pennies | turn | clear bits
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "fight/position.hpp"
#include "support/assert.hpp"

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

}  // namespace coinsolve::fight

// Duplicate pruning by a finite-state machine over the gap's moves (Taylor and Korf, 1993).
//
// Two sequences of moves are duplicates if they shift all coins alike. One is forbidden if it has a
// duplicate that is shorter, or as long and alphabetically earlier, and that keeps within the rows
// and columns which it spans. That stand-in is then legal wherever the sequence is, and putting it
// in its place makes any solution shorter or earlier. So the alphabetically first shortest solution
// holds no forbidden sequence, for any coins and either goal. Other shortest solutions may.
//
// The shortest case is a move and its reverse. The next is half a lap of three around a square.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "cache/memory_cache.hpp"
#include "change/board.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

// A sequence of moves is a 1 bit, and then two bits a move, the first move highest.
void for_moves(uint64_t sequence, const auto& use) {
  for (int shift = int(std::bit_width(sequence)) - 3; shift >= 0; shift -= 2) {
    use(int(sequence >> shift & 3));
  }
}

class MoveAutomaton final : public memory_cache::Item {
 public:
  // A number, and then a bit for each direction that completes no forbidden sequence.
  using State = uint32_t;
  static constexpr State kEveryDirection = (1 << kDirections) - 1, kStart = kEveryDirection;
  static constexpr int kShallowest = 2, kDeepest = 14;

  // Of finding the forbidden sequences of up to `depth` moves: nanoseconds, as for a table.
  static double build_cost(const Grid& grid, int depth);
  static double scratch_bytes(const Grid& grid, int depth);
  // One that is at least this deep, kept between calls.
  static std::shared_ptr<const MoveAutomaton> of(const Grid& grid, int depth, Budget& budget);

  MoveAutomaton(const Grid& grid, int depth, Budget& budget);

  int depth() const { return depth_; }
  // Some of these directions may leave the board, until `within` rules them out.
  static unsigned allowed(State state) { return state & kEveryDirection; }
  static State within(State state, unsigned directions) {
    return state & (directions | ~kEveryDirection);
  }
  State next(State state, int direction) const { return next_[state >> kDirections][direction]; }
  // What `next` gives, by number and direction.
  const State* transitions() const { return next_[0].data(); }

 private:
  class DuplicateFinder;

  void recognize(const std::vector<uint32_t>& forbidden);

  int depth_;
  std::vector<std::array<State, kDirections>> next_;
};

}  // namespace coinsolve::change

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
#include <cstdint>
#include <memory>
#include <vector>

#include "cache/memory_cache.hpp"
#include "change/board.hpp"
#include "support/budget.hpp"

namespace coinsolve::change {

class MoveAutomaton final : public memory_cache::Item {
 public:
  using State = uint16_t;
  static constexpr State kStart = 0;
  static constexpr int kShallowest = 2, kDeepest = 14;

  // Of finding the forbidden sequences of up to `depth` moves: nanoseconds, as for a table.
  static double build_cost(const Grid& grid, int depth);
  static double scratch_bytes(const Grid& grid, int depth);
  // One that is at least this deep, kept between calls.
  static std::shared_ptr<const MoveAutomaton> of(const Grid& grid, int depth, Budget& budget);

  MoveAutomaton(const Grid& grid, int depth, Budget& budget);

  int depth() const { return depth_; }
  // A bit for each direction that completes no forbidden sequence. Some may leave the board.
  unsigned allowed(State state) const { return allowed_[state]; }
  State next(State state, int direction) const { return next_[state][direction]; }

 private:
  class DuplicateFinder;

  void recognize(const std::vector<uint32_t>& forbidden);

  int depth_;
  std::vector<std::array<State, kDirections>> next_;
  std::vector<uint8_t> allowed_;
};

}  // namespace coinsolve::change

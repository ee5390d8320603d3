// Which moves to try first. This decides the size of a proof, never its result.
#pragma once

#include <bit>

#include "fight/question.hpp"

namespace coinsolve::fight {

// Lose few cents, and count a penny five times, as it is a turn for almost nothing. Where that
// ties, the larger side plays small coins, which its members can pick up; the other plays large.
class Ordering {
 public:
  Ordering(const Position& root, const Question& question) {
    const Game& game = root.game;
    const int64_t penny = game.values[0];
    const bool second = question.tactics.second_order;
    const int lead = 2 * std::popcount(root.live() & question.team) - std::popcount(root.live());
    for (int d = 0; d < game.denominations; ++d) {
      taken_[d] = 16 * int64_t{game.values[d]} + penny * (d == 0 ? 64 : 0);
      if (second) taken_[d] += penny * (lead == 0 ? 32 : d == 0 ? -6 : 0);
      for (const bool in_team : {false, true}) {
        const bool larger = in_team ? lead > 0 : lead < 0;
        played_[in_team][d] = penny * d * (larger ? -9 : second ? 32 : 8) - taken_[d];
      }
    }
  }

  int64_t for_playing(int coin, bool in_team) const { return played_[in_team][coin]; }
  int64_t for_taking(int coin) const { return taken_[coin]; }

 private:
  std::array<int64_t, kMaxDenominations> taken_{};
  std::array<std::array<int64_t, kMaxDenominations>, 2> played_{};
};

}  // namespace coinsolve::fight

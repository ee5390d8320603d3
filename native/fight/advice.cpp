// A move for any position, within the budget's time or a count of play-outs.
#include <algorithm>
#include <bit>

#include "fight/mcts.hpp"
#include "fight/moves.hpp"
#include "fight/solver.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {
namespace {

// When the search for a win ends, and when the play-outs do, as shares of the time. The rest is
// for checking the guess.
constexpr double kProofEnds = 0.4, kPlayoutsEnd = 0.9;
// One seat seldom beats three or more before the game is nearly over, when proofs are short.
constexpr double kLongShotEnds = 0.1;
constexpr uint32_t kMostTimedPlayouts = 1 << 18;
// Where counts stand for the clock, the proofs share this many nodes for each play-out.
constexpr double kNodesAPlayout = 8;

class Adviser {
 public:
  Adviser(const Position& position, Seats team, std::optional<uint32_t> playouts, Budget& budget)
      : position_(position),
        team_(team),
        side_(position.side_of(position.turn, team)),
        playouts_(playouts),
        budget_(budget) {}

  Advice advise(uint64_t seed) {
    const int players = std::popcount(position_.live());
    const bool is_long_shot = team_ == 0 && players > 3;
    const auto root =
        try_to_solve(position_, side_, true, is_long_shot ? kLongShotEnds : kProofEnds);
    if (root && root->winners == side_) {
      // Between two opponents, the fastest win if there is time to find it.
      const auto timed = players == 2 ? try_to_solve(position_, side_, false, 1) : std::nullopt;
      return {*timed.value_or(*root).move, true};
    }

    Budget part = until(kPlayoutsEnd);
    const std::vector<Move> ranked =
        rank_by_playouts(position_, team_, seed, playouts_.value_or(kMostTimedPlayouts), part);
    const bool all_lose = root && (team_ || players == 2);
    if (all_lose) return {ranked.front(), false};
    return first_not_lost(ranked).value_or(Advice{ranked.front(), false});
  }

 private:
  // A step that ends at this share of the whole time.
  Budget until(double share) {
    return Budget(budget_, share * budget_.limits().seconds - budget_.seconds_spent());
  }

  std::optional<Verdict> try_to_solve(const Position& position, Seats team, bool winner_only,
                                      double share) {
    Tactics tactics;
    if (playouts_) {
      const auto allowed = uint64_t(share * kNodesAPlayout * *playouts_);
      if (proof_nodes_ >= allowed) return std::nullopt;
      tactics.most_nodes = allowed - proof_nodes_;
    }
    Budget part = until(share);
    std::optional<Verdict> verdict;
    try {
      part.poll();
      verdict = solve(position, team, winner_only, tactics, part);
    } catch (const LimitError&) {
      // The guess will have to do.
    }
    // A tablebase's positions are far cheaper than nodes, and were allowed for as such.
    proof_nodes_ += 1 + std::min(part.nodes(), tactics.most_nodes);
    return verdict;
  }

  // Nothing if the move is proved to lose.
  std::optional<Advice> check(const Move& move) {
    const auto after = try_to_solve(position_.after(move), team_, true, 1);
    const Seats winners = after ? after->winners : 0;
    if (winners && winners != side_) return std::nullopt;
    return Advice{move, winners == side_};
  }

  // Even a take that is not plausible may be the one that lets a third player stop the leader.
  std::optional<Advice> first_not_lost(const std::vector<Move>& ranked) {
    std::optional<Advice> found;
    for (const Move& move : ranked) {
      if ((found = check(move))) return found;
    }
    // Once the time is up nothing more is proved, so the next move ends this.
    Pacer pacer;
    for_moves(position_, MoveGenerator::kEveryMove, pacer, [&](const Move& move) {
      if (std::find(ranked.begin(), ranked.end(), move) == ranked.end()) found = check(move);
      return !found;
    });
    return found;
  }

  const Position position_;
  const Seats team_, side_;
  const std::optional<uint32_t> playouts_;
  Budget& budget_;
  uint64_t proof_nodes_ = 0;
};

}  // namespace

Advice advise(const Position& position, Seats team, uint64_t seed, std::optional<uint32_t> playouts,
              Budget& budget) {
  if (position.is_over()) {
    throw InputError("the game is over: seat " + std::to_string(position.turn) + " has won");
  }
  budget.begin_stage("search", 0);
  return Adviser(position, team, playouts, budget).advise(seed);
}

}  // namespace coinsolve::fight

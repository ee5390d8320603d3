// Two opponents: who wins, in how many plies, and by which move.
#pragma once

#include <memory>
#include <optional>

#include "fight/prover.hpp"
#include "fight/tablebase.hpp"
#include "fight/turn_bounds.hpp"
#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {

// Searches at first, and changes to a Tablebase once the search has cost a share of its price.
class Duel {
 public:
  struct Result {
    int winner;
    std::optional<int> plies;
  };

  // `root` has two seats, and both hold coins. The calls are about it and what follows it.
  Duel(const Position& root, bool with_plies, Tactics tactics, Budget& budget,
       ProofCheckpoint* checkpoint = nullptr)
      : root_(root),
        with_plies_(with_plies),
        query_{only(0), tactics, with_plies ? deadline_range(root) : 0},
        index_(root),
        budget_(budget),
        checkpoint_(checkpoint) {
    COINSOLVE_ASSERT(root.game.seats == 2 && !root.is_over());
    if (!tactics.tablebase || Tablebase::bytes(index_) > double(budget.memory())) return;
    const double cost = Tablebase::cost(index_);
    if (cost > kNodeCost * double(tactics.most_nodes)) return;
    if (checkpoint && !is_safe_to_leave_unsaved(cost, budget)) return;
    const double nodes = cost < kCostTooSmallToAvoid ? 0 : cost * kSearchShare / kNodeCost;
    node_limit_ = uint64_t(std::min(nodes, 1e18));
  }

  Result result(const Position& position) {
    const int winner = wins(position, 0, std::nullopt) ? 0 : 1;
    if (!with_plies_) return {winner, std::nullopt};
    if (position.live() == only(winner)) return {winner, 0};

    // The loser plays last, after a turn for each of his coins at least.
    const auto plies_for = [&](int turns) { return 2 * turns - (position.turn != winner); };
    int too_few = count_coins(position.hands[1 - winner]) - 1;
    const int most = (query_.range - 1) / 2;
    int enough = too_few + 1;
    for (int step = 1; !wins(position, winner, plies_for(enough)); step *= 2) {
      if (enough == most) throw LimitError("this game is too long to count its plies");
      too_few = enough;
      enough = std::min(most, enough + step);
    }
    while (too_few + 1 < enough) {
      const int middle = (too_few + enough) / 2;
      if (wins(position, winner, plies_for(middle))) {
        enough = middle;
      } else {
        too_few = middle;
      }
    }
    return {winner, plies_for(enough)};
  }

  // A move that keeps to `result`: the smallest coin, the most cents, then the larger coins. The
  // mover is the winner, or else `result` has plies. A full take is as good as any part of it and
  // has more cents, so no other can come first.
  Move best_move(const Position& position, const Result& result) {
    const auto keeps_to_result = [&](const Position& next) {
      if (!result.plies) return wins(next, result.winner, std::nullopt);
      if (position.turn == result.winner) return wins(next, result.winner, *result.plies - 1);
      return !wins(next, result.winner, *result.plies - 2);
    };
    const Game& game = position.game;
    std::optional<Move> best;
    Pacer pacer(budget_);
    for_moves(position, 0, pacer, [&](const Move& move) {
      if (best && move.coin != best->coin) return false;
      const int32_t cents = game.cents(move.change);
      if (best && cents <= game.cents(best->change)) return true;
      if (!keeps_to_result(position.after(move))) return true;
      best = move;
      return cents < game.room(move.coin);
    });
    return best.value();
  }

  bool may_build_tablebase() const { return node_limit_ != Prover::kNoNodeLimit; }

 private:
  static constexpr double kNodeCost = 100;
  // A search that has not ended by this share of the table's cost seldom beats the table.
  static constexpr double kSearchShare = 1.0 / 8;
  static constexpr double kCostTooSmallToAvoid = 2e5;

  // More plies than any game from here has, up to a limit.
  static int deadline_range(const Position& root) {
    const TurnBounds bounds(root.game);
    const int64_t turns =
        std::min(bounds.most_of_hand(root.hands[0]), bounds.most_of_hand(root.hands[1]));
    return int(std::min<int64_t>(kMaxDeadlineRange, 2 * turns + 1));
  }

  // No checkpoint holds a tablebase. So one is begun only if it should end before the timeout, and
  // within the minute that a crash may cost, even on a machine four times as slow as its cost
  // assumes.
  static bool is_safe_to_leave_unsaved(double cost, const Budget& budget) {
    return 4 * cost / 1e9 <= std::min(60.0, budget.seconds_left());
  }

  bool wins(const Position& position, int seat, std::optional<int> within_plies) {
    if (position.is_over()) {
      return position.turn == seat && within_plies.value_or(0) >= 0;
    }
    if (within_plies.value_or(1) < 1) return false;
    while (!tablebase_) {
      if (const auto answer = search(position, seat, within_plies)) return *answer;
      build_tablebase();
    }
    const auto [mover_wins, plies] = tablebase_->value(
        index_.entry(position.hands[position.turn], position.hands[1 - position.turn]));
    return mover_wins == (seat == position.turn) && plies <= within_plies.value_or(plies);
  }

  std::optional<bool> search(const Position& position, int seat, std::optional<int> within_plies) {
    if (node_limit_ == 0) return std::nullopt;
    if (!prover_) {
      budget_.begin_stage("search", 0);
      prover_ = Prover::make(root_, query_, budget_, checkpoint_);
    }
    const int threshold = within_plies ? query_.range - *within_plies : 0;
    const auto proof =
        prover_->prove_duel(position, seat == 0 ? threshold : -threshold, node_limit_);
    if (!proof) return std::nullopt;
    return proof->team_wins == (seat == 0);
  }

  void build_tablebase() {
    prover_.reset();
    node_limit_ = Prover::kNoNodeLimit;
    if (!tablebase_.emplace(index_, budget_).is_sound()) tablebase_.reset();
  }

  const Position root_;
  const bool with_plies_;
  const Query query_;
  const TablebaseIndex index_;
  Budget& budget_;
  ProofCheckpoint* const checkpoint_;
  uint64_t node_limit_ = Prover::kNoNodeLimit;
  std::unique_ptr<Prover> prover_;
  std::optional<Tablebase> tablebase_;
};

}  // namespace coinsolve::fight

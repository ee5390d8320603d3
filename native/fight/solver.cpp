#include "fight/solver.hpp"

#include <algorithm>
#include <bit>

#include "fight/checkpoint.hpp"
#include "fight/duel.hpp"
#include "fight/prover.hpp"
#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {
namespace {

void check_team(const Position& position, Seats team) {
  if (team >= position.all_seats()) throw InputError("a team must be some of the seats, not all");
}

// The two sides, the mover's first, if just two opponents hold coins.
std::optional<std::array<Seats, 2>> duel_sides(const Position& position, Seats team) {
  const Seats others = position.live() & ~only(position.turn);
  const Seats own_side = position.side_of(position.turn, team);
  if (!std::has_single_bit(others) || others & own_side) return std::nullopt;
  return std::array{own_side, position.side_of(std::countr_zero(others), team)};
}

// The team, or else each seat that could win alone.
std::vector<Seats> candidates(const Position& position, Seats team) {
  if (team) return {team};
  std::vector<Seats> seats;
  for (int seat = 0; seat < position.game.seats; ++seat) {
    if (has(position.live(), seat)) seats.push_back(only(seat));
  }
  return seats;
}

Seats winners(bool candidate_wins, Seats candidate, Seats team, const Position& position) {
  return candidate_wins ? candidate : team ? position.all_seats() & ~team : 0;
}

// Quick wins, then slow ones, then open games, then slow losses and quick ones.
std::vector<Verdict> best_first(std::vector<Verdict> verdicts, int mover) {
  const auto rank = [&](const Verdict& verdict) {
    const int plies = verdict.plies.value_or(0);
    if (has(verdict.winners, mover)) return std::pair(0, plies);
    return std::pair(verdict.winners ? 2 : 1, -plies);
  };
  std::stable_sort(verdicts.begin(), verdicts.end(),
                   [&](const Verdict& a, const Verdict& b) { return rank(a) < rank(b); });
  return verdicts;
}

// Threads divide the room for stacks, and take other paths than a lone thread would. If that is
// too deep, this gives `work(tactics)` a fresh start on one thread.
template <class Work>
auto with_room_for_the_stack(Tactics tactics, const Budget& budget, const Work& work) {
  try {
    return work(tactics);
  } catch (const StackFull&) {
    if (budget.threads() == 1) throw;
  }
  tactics.parallel = false;
  return work(tactics);
}

}  // namespace

Verdict solve(const Position& position, Seats team, bool winner_only, Tactics tactics,
              Budget& budget, ProofCheckpoint* checkpoint) {
  check_team(position, team);
  if (position.is_over()) return {position.side_of(position.turn, team), 0, std::nullopt};
  return with_room_for_the_stack(tactics, budget, [&](Tactics chosen) {
    if (const auto sides = duel_sides(position, team)) {
      const Position pair = position.compact();
      Duel duel(pair, !winner_only, chosen, budget, checkpoint);
      const Duel::Result result = duel.result(pair);
      Verdict verdict{(*sides)[result.winner], result.plies, std::nullopt};
      if (result.plies || result.winner == pair.turn) verdict.move = duel.best_move(pair, result);
      return verdict;
    }

    budget.begin_stage("search", 0, budget.done());  // a call may ask about many teams
    Verdict verdict;
    for (const Seats candidate : candidates(position, team)) {
      if (checkpoint && checkpoint->verdict(candidate).has_value()) continue;
      const Proof proof =
          Prover::make(position, {candidate, chosen}, budget, checkpoint)->prove_team(position);
      verdict.winners = winners(proof.team_wins, candidate, team, position);
      if (has(verdict.winners, position.turn)) verdict.move = proof.move;
      if (verdict.winners) break;
      if (checkpoint) checkpoint->record_verdict(candidate, false);
    }
    return verdict;
  });
}

std::vector<Verdict> analyze(const Position& position, Seats team, const std::vector<Move>& moves,
                             bool winner_only, Budget& budget) {
  check_team(position, team);
  if (position.is_over()) return {};
  return with_room_for_the_stack({}, budget, [&](Tactics tactics) {
    std::vector<Verdict> verdicts;
    for (const Move& move : moves) verdicts.push_back({0, std::nullopt, move});
    Pacer pacer(budget);
    if (const auto sides = duel_sides(position, team)) {
      const Position pair = position.compact();
      Duel duel(pair, !winner_only, tactics, budget);
      for (Verdict& verdict : verdicts) {
        pacer.tick(16);
        const Duel::Result result = duel.result(pair.after(*verdict.move));
        verdict.winners = (*sides)[result.winner];
        if (result.plies) verdict.plies = *result.plies + 1;
      }
      return best_first(std::move(verdicts), position.turn);
    }

    budget.begin_stage("search", 0);
    for (const Seats candidate : candidates(position, team)) {
      const auto prover = Prover::make(position, {candidate, tactics}, budget);
      for (Verdict& verdict : verdicts) {
        if (verdict.winners) continue;
        pacer.tick(16);
        const Position next = position.after(*verdict.move);
        const bool wins =
            next.is_over() ? has(candidate, next.turn) : prover->prove_team(next).team_wins;
        verdict.winners = winners(wins, candidate, team, position);
      }
    }
    return best_first(std::move(verdicts), position.turn);
  });
}

std::vector<Move> best_line(const Position& position, Budget& budget) {
  const int players = std::popcount(position.live());
  if (players > 2) {
    throw InputError("a best line is for two players, and " + std::to_string(players) +
                     " hold coins");
  }
  if (position.is_over()) return {};
  return with_room_for_the_stack({}, budget, [&](Tactics tactics) {
    Position pair = position.compact();
    Duel duel(pair, true, tactics, budget);
    std::vector<Move> line;
    Pacer pacer(budget);
    for (Duel::Result result = duel.result(pair); *result.plies > 0; --*result.plies) {
      pacer.tick(16);
      line.push_back(duel.best_move(pair, result));
      pair = pair.after(line.back());
    }
    COINSOLVE_ASSERT(pair.is_over());
    return line;
  });
}

}  // namespace coinsolve::fight

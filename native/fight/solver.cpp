#include "fight/solver.hpp"

#include <bit>

#include "fight/duel.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {
namespace {

void check_team(const Position& position, Seats team) {
  if (team >= position.all_seats()) throw InputError("a team must be some of the seats, not all");
}

Seats side_of(int seat, Seats team, const Position& position) {
  if (team == 0) return only(seat);
  return has(team, seat) ? team : position.all_seats() & ~team;
}

// The two sides, the mover's first, if just two opponents hold coins.
std::optional<std::array<Seats, 2>> duel_sides(const Position& position, Seats team) {
  const Seats others = position.live() & ~only(position.turn);
  const Seats own_side = side_of(position.turn, team, position);
  if (!std::has_single_bit(others) || others & own_side) return std::nullopt;
  return std::array{own_side, side_of(std::countr_zero(others), team, position)};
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

}  // namespace

Counted<Verdict> solve(const Position& position, Seats team, bool winner_only, Tactics tactics,
                       Budget& budget) {
  check_team(position, team);
  if (position.is_over()) {
    return {{side_of(position.turn, team, position), 0, std::nullopt}, 0};
  }
  if (const auto sides = duel_sides(position, team)) {
    const Position pair = position.compact();
    Duel duel(pair, !winner_only, tactics, budget);
    const Duel::Result result = duel.result(pair);
    Verdict verdict{(*sides)[result.winner], result.plies, std::nullopt};
    if (result.plies || result.winner == pair.turn) verdict.move = duel.best_move(pair, result);
    return {verdict, duel.nodes()};
  }

  budget.begin_stage("search", 0);
  Verdict verdict;
  for (const Seats candidate : candidates(position, team)) {
    const Proof proof = *Prover::make(position, {candidate, 0, tactics}, budget)->prove(position);
    verdict.winners = winners(proof.team_wins, candidate, team, position);
    if (has(verdict.winners, position.turn)) verdict.move = proof.move;
    if (verdict.winners) break;
  }
  return {verdict, budget.done()};
}

Counted<std::vector<Verdict>> analyze(const Position& position, Seats team, size_t most_moves,
                                      Budget& budget) {
  check_team(position, team);
  std::vector<Verdict> verdicts;
  if (position.is_over()) return {verdicts, 0};
  Pacer pacer(budget);
  for_moves(position, MoveGenerator::kEveryMove, pacer, [&](const Move& move) {
    verdicts.push_back({0, std::nullopt, move});
    return verdicts.size() <= most_moves;
  });
  if (verdicts.size() > most_moves) {
    throw InputError("this turn has more moves than the " + std::to_string(most_moves) +
                     " that can be listed");
  }

  if (const auto sides = duel_sides(position, team)) {
    const Position pair = position.compact();
    Duel duel(pair, true, {}, budget);
    for (Verdict& verdict : verdicts) {
      pacer.tick(16);
      const Duel::Result result = duel.result(pair.after(*verdict.move));
      verdict.winners = (*sides)[result.winner];
      verdict.plies = *result.plies + 1;
    }
    return {verdicts, duel.nodes()};
  }

  budget.begin_stage("search", 0);
  for (const Seats candidate : candidates(position, team)) {
    const auto prover = Prover::make(position, {candidate, 0, {}}, budget);
    for (Verdict& verdict : verdicts) {
      if (verdict.winners) continue;
      const Position next = position.after(*verdict.move);
      const bool wins = next.is_over() ? has(candidate, next.turn) : prover->prove(next)->team_wins;
      verdict.winners = winners(wins, candidate, team, position);
    }
  }
  return {verdicts, budget.done()};
}

uint64_t perft(const Position& position, int plies, Budget& budget) {
  if (plies == 0) return 1;
  if (position.is_over()) return 0;
  uint64_t lines = 0;
  Pacer pacer(budget);
  for_moves(position, MoveGenerator::kEveryMove, pacer, [&](const Move& move) {
    lines += perft(position.after(move), plies - 1, budget);
    return true;
  });
  return lines;
}

}  // namespace coinsolve::fight

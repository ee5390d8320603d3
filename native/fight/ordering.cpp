#include "fight/ordering.hpp"

namespace coinsolve::fight {
namespace {

// Ranks past the last go on by its mean step.
int at_rank(const Style::ByRank& bonuses, int rank) {
  const int last = int(bonuses.size());
  if (rank == 0) return 0;
  return rank <= last ? bonuses[rank - 1] : bonuses.back() * rank / last;
}

Ordering::Weights weigh(const Game& game, const Style& style, bool exposed) {
  const int64_t penny = game.values[0];
  Ordering::Weights weights{};
  for (int d = 0; d < game.denominations; ++d) {
    const int64_t cents = 16 * int64_t{game.values[d]};
    const int64_t as_penny = d == 0 ? penny * (style.penny + exposed * style.exposed_penny) : 0;
    const int bonus = at_rank(exposed ? style.played_if_exposed : style.played, d);
    weights.taken[d] = cents + as_penny + (d == 1 ? penny * style.nickel : 0);
    weights.played[d] = penny * bonus - cents - as_penny;
  }
  weights.change_left = -penny * exposed * style.exposed_change;
  return weights;
}

}  // namespace

Ordering::Ordering(const Game& game, Seats attackers, const Order& order, const Order& at_root)
    : attackers_(attackers),
      game_has_teams_(game.seats > 2),
      pennies_a_nickel_(game.denominations > 1 ? game.room(1) / game.values[0] : 0) {
  for (const bool is_root : {false, true}) {
    const auto& [attack, defence] = is_root ? at_root : order;
    for (const bool exposed : {false, true}) {
      weights_[is_root][false][exposed] = weigh(game, defence, exposed);
      weights_[is_root][true][exposed] = weigh(game, attack, exposed);
    }
  }
}

Ordering Ordering::for_duel(const Game& game) {
  return {game, only(0), {kThrift, kThrift}, {kThrift, kThrift}};
}

}  // namespace coinsolve::fight

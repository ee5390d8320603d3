#include "fight/moves.hpp"

#include <tuple>

#include "support/errors.hpp"

namespace coinsolve::fight {

std::vector<Move> legal_moves(const Position& position, Pacer& pacer) {
  if (position.is_over()) return {};
  size_t count = 0;
  for_moves(position, MoveGenerator::kEveryMove, pacer,
            [&](const Move&) { return ++count <= kMaxListedMoves; });
  if (count > kMaxListedMoves) {
    static_assert(kMaxListedMoves == 200'000);
    throw InputError("this turn has more moves than the 200,000 that can be listed");
  }

  std::vector<Move> generated;
  std::vector<std::tuple<int, int32_t, size_t>> order;
  for_moves(position, MoveGenerator::kEveryMove, pacer, [&](const Move& move) {
    order.emplace_back(move.coin, -position.game.cents(move.change), generated.size());
    generated.push_back(move);
    return true;
  });
  std::sort(order.begin(), order.end());
  std::vector<Move> moves;
  for (const auto& rank : order) moves.push_back(generated[std::get<size_t>(rank)]);
  return moves;
}

}  // namespace coinsolve::fight

#include "change/heuristic/table_free_bound.hpp"

#include <climits>

#include "change/board.hpp"
#include "change/heuristic/mismatches.hpp"

namespace coinsolve::change {
namespace {

// The Hungarian method. Each coin in turn takes a home, along the cheapest chain of coins that give
// way. Places count from 1, and home 0 holds the coin that has none yet.
int cheapest_matching(const Grid& grid, LargeCellSet coins, LargeCellSet homes) {
  std::array<int, kMaxCells> coin{}, home{}, owner{}, before{}, coin_price{}, home_price{}, slack;
  int count = 0;
  for (; coins; coins &= coins - 1, homes &= homes - 1) {
    coin[++count] = std::countr_zero(coins);
    home[count] = std::countr_zero(homes);
  }
  for (int c = 1; c <= count; ++c) {
    owner[0] = c;
    std::fill_n(slack.begin(), count + 1, INT_MAX);
    int last = 0;
    for (uint64_t in_chain = 1; owner[last]; in_chain |= uint64_t{1} << last) {
      int next = 0;
      for (int h = 1; h <= count; ++h) {
        if (in_chain >> h & 1) continue;
        const int own = owner[last];
        const int cost = grid.distance(coin[own], home[h]) - coin_price[own] - home_price[h];
        if (cost < slack[h]) {
          slack[h] = cost;
          before[h] = last;
        }
        if (next == 0 || slack[h] < slack[next]) next = h;
      }
      for (int h = 0, least = slack[next]; h <= count; ++h) {
        if (in_chain >> h & 1) {
          coin_price[owner[h]] += least;
          home_price[h] -= least;
        } else {
          slack[h] -= least;
        }
      }
      last = next;
    }
    for (; last; last = before[last]) owner[last] = owner[before[last]];
  }
  return -home_price[0];
}

}  // namespace

int table_free_bound(const Puzzle& puzzle, const Board& board) {
  const Grid& grid = puzzle.grid;
  int sum = 0;
  if (!puzzle.target) return Mismatches(grid).load(board, sum);
  std::array<uint8_t, kKindSlots> last_home;
  for (int cell = 0; cell < grid.size(); ++cell)
    last_home[puzzle.target->kinds[cell]] = uint8_t(cell);
  const LargeCellSet all = ~LargeCellSet{0} >> (kMaxCells - grid.size());
  for (int cell = 0; cell < grid.size(); ++cell) {
    const Kind kind = board.kinds[cell];
    if (kind != kNoCoin && puzzle.counts[kind] == 1) sum += grid.distance(cell, last_home[kind]);
  }
  for (int kind = 0; kind < int(puzzle.counts.size()); ++kind) {
    if (puzzle.counts[kind] == 1) continue;
    // A coin at a home may as well stay there, by the triangle inequality.
    const LargeCellSet coins = cells_holding(board.kinds, kind) & all;
    const LargeCellSet homes = cells_holding(puzzle.target->kinds, kind) & all;
    sum += cheapest_matching(grid, coins & ~homes, homes & ~coins);
  }
  return sum;
}

}  // namespace coinsolve::change

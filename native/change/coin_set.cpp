#include "change/coin_set.hpp"

#include <algorithm>

#include "support/errors.hpp"

namespace coinsolve::change {

CoinSet::CoinSet(const Grid& grid, const int32_t* cells, bool by_first_place) : size_(grid.size()) {
  if (std::count(cells, cells + size_, 0) != 1) throw InputError("a board needs exactly one gap");
  std::vector<std::pair<int32_t, int>> coins;
  for (int cell = 0; cell < size_; ++cell) {
    const int32_t value = cells[cell];
    if (value < 0) throw InputError("a coin cannot have a negative value");
    if (value > 0 && std::find(cells, cells + cell, value) == cells + cell) {
      coins.emplace_back(value, int(std::count(cells + cell, cells + size_, value)));
    }
  }
  if (!by_first_place) {
    std::sort(coins.begin(), coins.end(), [](auto& a, auto& b) {
      return a.second != b.second ? a.second > b.second : a.first < b.first;
    });
  }
  small_kinds_.fill(kNoCoin);
  for (const auto& [value, count] : coins) {
    if (size_t(value) < small_kinds_.size()) small_kinds_[value] = Kind(values_.size());
    values_.push_back(value);
    counts_.push_back(count);
  }
}

inline Kind CoinSet::kind_of(int32_t value) const {
  if (uint32_t(value) < small_kinds_.size()) return small_kinds_[value];
  const auto found = std::find(values_.begin(), values_.end(), value);
  return found == values_.end() ? kNoCoin : Kind(found - values_.begin());
}

// With all the coins found, just one cell is left over.
std::optional<Board> CoinSet::encode(const int32_t* cells) const {
  Board board{};
  std::array<uint8_t, kKindSlots> seen{};
  int gap = 0;
  for (int cell = 0, size = size_; cell < size; ++cell) {
    const Kind kind = board.kinds[cell] = kind_of(cells[cell]);
    gap = kind == kNoCoin ? cell : gap;
    ++seen[kind];
  }
  board.gap = uint8_t(gap);
  const bool same = std::equal(counts_.begin(), counts_.end(), seen.begin());
  return same && cells[board.gap] == 0 ? std::optional(board) : std::nullopt;
}

void CoinSet::decode(const Board& board, int32_t* cells) const {
  for (int cell = 0; cell < size_; ++cell) {
    cells[cell] = cell == board.gap ? 0 : values_[board.kinds[cell]];
  }
}

Puzzle CoinSet::puzzle(const Grid& grid, const int32_t* target) const {
  if (!target && grid.rows() % 2 == 0) {
    throw InputError("the mirror goal needs an odd number of rows");
  }
  return {grid, counts_, target ? encode(target) : std::nullopt};
}

}  // namespace coinsolve::change

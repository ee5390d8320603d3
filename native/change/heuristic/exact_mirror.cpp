// Walks boards down the full table to the goal.
#include "change/heuristic/exact_mirror.hpp"

#include <bit>
#include <stdexcept>
#include <utility>

#include "change/pdb/mirror_word.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

// So many boards take their steps by turns, which overlaps their look-ups.
constexpr size_t kBoardsAtOnce = 32;
constexpr size_t kBoardsPerSlice = 1 << 12;

// For any table. It ranks a whole board for each look-up.
class PlainWalk {
 public:
  using Walker = Board;

  explicit PlainWalk(const MirrorTable& table) : table_(table) {}

  int begin(const Board& board, Walker& walker) const { return table_.distance(walker = board); }

  void aim(Walker&) const {}

  // Gives the direction, or -1 if no move leads to this distance.
  int step(Walker& walker, int distance) const {
    for (const int cell : table_.grid().neighbours(walker.gap)) {
      Board next = walker;
      next.slide(cell);
      if (table_.distance(next) != distance) continue;
      return table_.grid().direction(std::exchange(walker, next).gap, cell);
    }
    return -1;
  }

 private:
  const MirrorTable& table_;
};

// For a table with packed look-ups. A step tries all four directions, without a branch.
class PackedWalk {
 public:
  struct Walker {
    uint64_t word;
    const uint8_t* entry;
    int gap;
    std::array<const uint8_t*, kDirections> beside;  // the neighbours' entries
  };

  explicit PackedWalk(const MirrorTable& table)
      : size_(table.grid().size()), view_(table.packed()), layout_(table.grid()) {
    const Grid& grid = table.grid();
    for (int gap = 0; gap < size_; ++gap) {
      // Off the board, the gap stays where it is, which is never a step nearer.
      for (int way = 0; way < kDirections; ++way) {
        const int from = gap + (grid.has_exit(gap, way) ? grid.offset(way) : 0);
        const uint64_t touched = layout_.cell_bits(from) | layout_.cell_bits(gap);
        const auto& window = layout_.window(from);
        moves_[gap][way] = {.window = window,
                            .touched = touched & layout_.everywhere(1),
                            .distances = view_.distances + window.row_start + window.column,
                            .coin_bit = std::countr_zero(layout_.cell_bits(from)),
                            .offset = from - gap};
      }
    }
  }

  COINSOLVE_HOT int begin(const Board& board, Walker& walker) const {
    uint64_t word = 0;
    for (int cell = 0; cell < size_; ++cell) {
      word |= layout_.everywhere(board.kinds[cell] & 3) & layout_.cell_bits(cell);
    }
    word &= ~layout_.cell_bits(board.gap);
    const auto& window = layout_.window(board.gap);
    const uint8_t* row = view_.find(window.sequence(word), window.lane(word)) + window.row_start;
    walker = {word, row + window.column, board.gap, {}};
    return *walker.entry;
  }

  // Starts the loads that `step` needs.
  COINSOLVE_HOT void aim(Walker& walker) const {
    const auto& moves = moves_[walker.gap];
    walker.beside = {find(walker.word, moves[kUp]), walker.entry + moves[kLeft].offset,
                     walker.entry + moves[kRight].offset, find(walker.word, moves[kDown])};
    prefetch(walker.beside[kUp]);
    prefetch(walker.beside[kDown]);
  }

  COINSOLVE_HOT int step(Walker& walker, int distance) const {
    // The nearest neighbour, and of those the first.
    unsigned least = UINT32_MAX;
    for (unsigned way = 0; way < kDirections; ++way)
      least = std::min(least, *walker.beside[way] * 4u + way);
    if (int(least / 4) != distance) return -1;
    const Move& move = moves_[walker.gap][least % 4];
    walker.word = slide(walker.word, move);
    walker.entry = walker.beside[least % 4];
    walker.gap += move.offset;
    return int(least % 4);
  }

 private:
  struct alignas(64) Move {
    MirrorWord<uint64_t>::Window window;  // after it
    uint64_t touched;                     // the low bit of each place of its two cells
    const uint8_t* distances;             // from the new gap's entry on
    int coin_bit, offset;
  };

  static uint64_t slide(uint64_t word, const Move& move) {
    return word ^ (word >> move.coin_bit & 3) * move.touched;
  }

  COINSOLVE_HOT const uint8_t* find(uint64_t before, const Move& move) const {
    const uint64_t word = slide(before, move);
    return move.distances +
           (view_.by_sequence[move.window.sequence(word)] + view_.by_lane[move.window.lane(word)]);
  }

  int size_;
  MirrorTable::PackedView view_;
  MirrorWord<uint64_t> layout_;
  std::array<std::array<Move, kDirections>, kMaxSmallCells> moves_;
};

// Gives the steps taken.
template <class Walk>
COINSOLVE_HOT uint64_t walk_together(const Walk& walk, std::span<const OpenBoard> jobs,
                                     Answers& answers) {
  struct Trip {
    typename Walk::Walker walker;
    char* next_move;
    int left;
  };
  std::array<Trip, kBoardsAtOnce> trips;
  std::array<Trip*, kBoardsAtOnce> under_way;
  size_t count = 0;
  uint64_t steps = 0;
  for (size_t i = 0; i < jobs.size(); ++i)
    trips[i].left = walk.begin(jobs[i].board, trips[i].walker);
  for (size_t i = 0; i < jobs.size(); ++i) {
    answers.bounds[jobs[i].place] = int16_t(trips[i].left);
    if (answers.moves.empty()) continue;
    Moves& moves = answers.moves[jobs[i].place];
    moves.resize(trips[i].left);
    trips[i].next_move = moves.data();
    under_way[count++] = &trips[i];
  }
  while (count > 0) {
    steps += count;
    for (Trip* trip : std::span(under_way.data(), count)) walk.aim(trip->walker);
    for (Trip* trip : std::span(under_way.data(), std::exchange(count, 0))) {
      const int direction = walk.step(trip->walker, --trip->left);
      if (direction < 0) throw std::logic_error("a distance table does not lead to the goal");
      *trip->next_move++ = char(direction);
      under_way[count] = trip;
      count += trip->left > 0;
    }
  }
  for (const OpenBoard& job : jobs) answers.close(job.place, answers.bounds[job.place]);
  return steps;
}

template <class Walk>
void walk_all(const Walk& walk, std::span<const OpenBoard> jobs, Answers& answers, Budget& budget) {
  for_slices(budget, budget.threads(), jobs.size(), kBoardsPerSlice, [&](size_t begin, size_t end) {
    const uint64_t walked = dispatch(budget.fast(), [&] {
      uint64_t nodes = end - begin;
      for (size_t at = begin; at < end; at += kBoardsAtOnce) {
        nodes += walk_together(walk, jobs.subspan(at, std::min(kBoardsAtOnce, end - at)), answers);
      }
      return nodes;
    });
    answers.nodes += walked;
    budget.add_nodes(walked);
    budget.advance(end - begin);
  });
}

}  // namespace

void ExactMirror::solve(std::span<const OpenBoard> boards, Answers& answers, Budget& budget) const {
  if (table_->code_bits() == MirrorWord<uint64_t>::kBits) {
    walk_all(PackedWalk(*table_), boards, answers, budget);
  } else {
    walk_all(PlainWalk(*table_), boards, answers, budget);
  }
}

}  // namespace coinsolve::change

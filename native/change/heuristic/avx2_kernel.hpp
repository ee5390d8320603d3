// The kernel for two partitions of a target on a processor with AVX2: eight nodes to a vector.
//
// A node has no board, since its groups hold every coin. It is a few 32-bit *fields*, and a list of
// nodes is one array for each field. A batch goes through these stages:
//
//   spread   stack -> children   a copy of each parent for each of its moves
//   probe    children            slides a coin in one partition, and looks its group up
//   settle   children            takes the result from that partition's slack
//   push     children -> stack
//
// The tighter partition is probed first, and the other only for the children that survive it.
#pragma once

#include <memory>

#include "change/heuristic/additive_pdb.hpp"
#include "change/heuristic/kernel.hpp"
#include "change/heuristic/lanes.hpp"
#include "change/puzzle.hpp"

namespace coinsolve::change {

// A partition may have fewer groups than `kGroups`. Each group's table packs its orders.
template <size_t kGroups>
class Avx2Kernel {
 public:
  using Bound = AdditivePdb;
  static constexpr size_t kWidest = kWidestAdditiveBatch;

  Avx2Kernel(const Puzzle& puzzle, const AdditivePdb& heuristic, const MoveAutomaton& automaton)
      : heuristic_(heuristic), automaton_(automaton) {
    const Grid& grid = puzzle.grid;
    for (int cell = 0; cell < grid.size(); ++cell) {
      exits_[cell / 8] |= uint32_t{grid.exits()[cell]} << cell % 8 * 4;
      for (const int next : grid.neighbours(cell)) {
        const Direction direction = grid.direction(cell, next);
        offsets_[direction] = uint32_t(next - cell);
        for (size_t p = 0; p < 2; ++p)
          own_offsets_[p * kDirections + direction] = own_cells(p, next) - own_cells(p, cell);
      }
    }
    for (size_t p = 0; p < 2; ++p) {
      for (size_t g = 0; const Group& group : heuristic.partitions()[p]) {
        indexes_[2 * g + p] = &group.table->index();
        tables_[2 * g++ + p] = group.table;
      }
    }
  }

  const AdditivePdb& heuristic() const { return heuristic_; }
  size_t size() const { return open_; }
  Path path() const { return Path{top(kPathHigh)} << 32 | top(kPathLow); }
  int moves_left() const { return int(top(kMovesLeft)); }
  void pop() { --open_; }
  void forget_path() {
    top(kPathHigh) = 0;
    top(kPathLow) = kEmptyPath;
  }
  void allow_only(int direction) {
    top(kPruning) = MoveAutomaton::within(top(kPruning), 1 << direction);
  }

  void begin(const Board& board, const AdditivePdb::State& state, int moves_left) {
    make_room(moves_left);
    open_ = 1;
    const GroupWord* word = state.groups.data();
    for (uint32_t p = 0; p < 2; ++p) {
      const size_t view = p == state.tightest ? kTighter : kLooser;
      for (size_t g = 0; g < kGroups; ++g) {
        const GroupWord own = tables_[2 * g + p] ? *word++ : GroupWord{};
        top(view + kCells + g) = own.cells_and_residue;
        top(view + kOrder + g) = own.order;
      }
      top(view + kSlack) = uint32_t(moves_left - state.sums[p]) / 2;
      top(view + kOwnGaps) = own_cells(p, board.gap);
    }
    top(kGap) = board.gap;
    top(kPruning) =
        MoveAutomaton::within(MoveAutomaton::kStart, exits_[board.gap / 8] >> board.gap % 8 * 4);
    top(kMovesLeft) = uint32_t(moves_left);
    forget_path();
  }

  COINSOLVE_AVX2 COINSOLVE_NOINLINE Path expand(size_t width) {
    open_ -= width;
    size_t count = spread(width);
    probe(kTighter, count);
    count = keep_survivors(count);
    probe(kLooser, count);
    return push(count);
  }

 private:
  using Lanes = lanes::Lanes;

  // The fields of a *view*, which is a node as one partition sees it. A group has two, as in a
  // GroupWord. The slack is half the moves to spare, and the node is cut when that is negative.
  static constexpr size_t kCells = 0, kOrder = kGroups, kSlack = 2 * kGroups, kOwnGaps = kSlack + 1;
  // A node is two views, and then these. Only a child has the last.
  static constexpr size_t kTighter = 0, kLooser = kOwnGaps + 1, kPruning = 2 * kLooser;
  static constexpr size_t kMovesLeft = kPruning + 1, kPathLow = kPruning + 2,
                          kPathHigh = kPruning + 3;
  static constexpr size_t kGap = kPruning + 4, kFields = kPruning + 5, kDirection = kFields;

  static_assert(kGroups <= kMostVectorGroups);
  static constexpr size_t kMostMoves = kDirections * kWidest;
  // How many children the later stages of a look-up run behind the slide.
  static constexpr size_t kRecordLag = 8, kWordLag = 72;

  template <class Type>
  using ByChild = std::array<Type, kMostMoves + 2 * lanes::kCount>;

  uint32_t* stacked(size_t field, size_t node) const {
    return stack_.get() + field * stride_ + node;
  }
  uint32_t& top(size_t field) const { return *stacked(field, open_ - 1); }
  COINSOLVE_AVX2_HOT Lanes& children(size_t field, size_t first) {
    return lanes::at(&children_[field][first]);
  }

  // Five bits for each group: the cell as its table sees it. The top bit is the partition. Tables
  // see the board turned or reflected, so a step in one direction always adds the same.
  uint32_t own_cells(size_t partition, int cell) const {
    auto cells = uint32_t(partition << 31);
    for (int g = 0; const Group& group : heuristic_.partitions()[partition])
      cells |= group.cells[cell] << 5 * g++;
    return cells;
  }

  // All the open nodes of one depth come from one batch. An odd number of cache lines between two
  // fields keeps them from evicting each other.
  void make_room(int depth) {
    if (kMostMoves * (depth + 1) <= stride_) return;
    stride_ = kMostMoves * (depth + 16) + 16;
    stack_.reset(new uint32_t[kFields * stride_]);
  }

  // No parent is a dead end, so eight moves in a row have at most eight parents.
  COINSOLVE_AVX2_HOT size_t spread(size_t width) {
    ByChild<uint8_t> moves;  // each a parent, and then a direction in two bits
    size_t count = 0;
    for (size_t parent = 0; parent < width; ++parent) {
      const MoveAutomaton::State pruning = *stacked(kPruning, open_ + parent);
      prefetch(automaton_.transitions() + pruning / 16 * kDirections);  // for `take_step`
      const unsigned allowed = MoveAutomaton::allowed(pruning);
      const auto four = uint32_t(kLastFirst[allowed] + parent * 0x04040404);
      std::memcpy(&moves[count], &four, sizeof four);
      count += std::popcount(allowed);
    }
    std::memset(&moves[count], moves[count - 1], lanes::kCount);  // so that every lane is a node
    for (size_t i = 0; i < count; i += lanes::kCount) {
      const uint32_t first = moves[i] / kDirections;
      const Lanes eight = lanes::widen(&moves[i]), parents = (eight >> 2) - first;
      const uint32_t* from = stacked(0, open_ + first);
      const size_t stride = stride_;
      COINSOLVE_UNROLL for (size_t field = 0; field < kFields; ++field) {
        children(field, i) = lanes::pick(lanes::at(from + field * stride), parents);
      }
      children(kDirection, i) = eight & 3;
    }
    return count;
  }

  // A look-up misses the cache twice, so its stages run some way apart. In one loop, the vector
  // work and the scalar work also overlap.
  COINSOLVE_AVX2_HOT void probe(size_t view, size_t count) {
    const size_t end = (count + lanes::kCount - 1) / lanes::kCount * lanes::kCount;
    for (size_t i = 0; i < end + kWordLag; i += lanes::kCount) {
      if (i < end) slide(view, i);
      if (i - kRecordLag < end) find_records(i - kRecordLag);
      if (i - kWordLag < end) find_words(i - kWordLag);
    }
  }

  // Moves the coin within its group, as GroupProbe::start does. Until `settle`, the group counts as
  // one step nearer.
  COINSOLVE_AVX2_HOT void slide(size_t view, size_t i) {
    const Lanes old_gaps = children(view + kOwnGaps, i), partition = old_gaps >> 31;
    const Lanes way = partition * kDirections + children(kDirection, i);
    const Lanes gaps = old_gaps + lanes::pick(lanes::at(own_offsets_.data()), way);
    children(view + kOwnGaps, i) = gaps;

    // The coin's group is the one that holds the new gap's cell.
    Lanes has_coin[kGroups], cells{}, group{};
    lanes::Aligned order{};
    COINSOLVE_UNROLL for (uint32_t g = 0; g < kGroups; ++g) {
      has_coin[g] = -(children(view + kCells + g, i) >> (gaps >> 5 * g & 31) & 1);
      cells |= has_coin[g] & children(view + kCells + g, i);
      order |= has_coin[g] & children(view + kOrder + g, i);
      group |= has_coin[g] & g;
    }
    const Lanes gap = gaps >> 5 * group & 31, old_gap = old_gaps >> 5 * group & 31;
    const Lanes from = lanes::all(1) << gap, to = lanes::all(1) << old_gap;
    const lanes::Aligned old_place = lanes::count_bits(cells & (from - 1)) & 7;
    cells = (cells ^ from ^ to) - (1u << GroupWord::kResidue);
    const lanes::Aligned place = lanes::count_bits(cells & (to - 1)) & 7;
    GroupIndex::move_in_packed(order, old_place, place);

    COINSOLVE_UNROLL for (size_t g = 0; g < kGroups; ++g) {
      lanes::set_where(has_coin[g], children(view + kCells + g, i), cells);
      lanes::set_where(has_coin[g], children(view + kOrder + g, i), order);
    }
    lanes::at(&probes_.table[i]) = 2 * group + partition;
    lanes::at(&probes_.cells[i]) = cells % (1u << GroupWord::kResidue);
    lanes::at(&probes_.order[i]) = order;
    lanes::at(&probes_.gap[i]) = gap;
    lanes::at(&probes_.twos_if_nearer[i]) = cells >> 31;
  }

  COINSOLVE_HOT void find_records(size_t first) {
    COINSOLVE_UNROLL for (size_t lane = 0; lane < lanes::kCount; ++lane) {
      const size_t i = first + lane;
      const GroupIndex& index = *indexes_[probes_.table[i]];
      prefetch(probes_.record[i] = index.record(probes_.cells[i]));
      probes_.rank[i] = index.rank_packed(probes_.order[i]);
    }
  }

  COINSOLVE_HOT void find_words(size_t first) {
    COINSOLVE_UNROLL for (size_t lane = 0; lane < lanes::kCount; ++lane) {
      const size_t i = first + lane;
      const uint32_t region = probes_.record[i]->region(probes_.gap[i]);
      prefetch(probes_.word[i] = tables_[probes_.table[i]]->word(region, probes_.rank[i]));
    }
  }

  // A step nearer and a step farther differ in the residue's top bit, which is what a table holds.
  // Gives a bit for each child that is not cut.
  COINSOLVE_AVX2_HOT unsigned settle(size_t view, size_t i, size_t count) {
    Lanes twos{};
    COINSOLVE_UNROLL for (size_t lane = 0; lane < lanes::kCount; ++lane) {
      twos[lane] = uint32_t(*probes_.word[i + lane] >> probes_.rank[i + lane] % 64);
    }
    const Lanes is_farther = (twos ^ lanes::at(&probes_.twos_if_nearer[i])) & 1;
    const Lanes group = lanes::at(&probes_.table[i]) / 2;
    COINSOLVE_UNROLL for (uint32_t g = 0; g < kGroups; ++g) {
      children(view + kCells + g, i) ^= is_farther << 31 & Lanes(group == g);
    }
    children(view + kSlack, i) -= is_farther;
    return lanes::first(count - i) & ~lanes::signs(children(view + kSlack, i));
  }

  COINSOLVE_AVX2_HOT size_t keep_survivors(size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i += lanes::kCount) {
      const unsigned alive = settle(kTighter, i, count);
      const Lanes chosen = lanes::listed(alive);
      COINSOLVE_UNROLL for (size_t field = 0; field <= kDirection; ++field) {
        children(field, kept) = lanes::pick(children(field, i), chosen);
      }
      kept += std::popcount(alive);
    }
    return kept;
  }

  // The fields that no partition owns.
  COINSOLVE_AVX2_HOT void take_step(size_t i) {
    const Lanes direction = children(kDirection, i);
    const Lanes next = lanes::gather(automaton_.transitions(),
                                     children(kPruning, i) / 16 * kDirections + direction);
    const Lanes gap = children(kGap, i) += lanes::pick(lanes::at(offsets_.data()), direction);
    const Lanes exits = lanes::pick(lanes::at(exits_.data()), gap / 8) >> gap % 8 * 4;
    children(kPruning, i) = next & (exits | ~MoveAutomaton::kEveryDirection);
    children(kMovesLeft, i) -= 1;
    const Lanes low = children(kPathLow, i), high = children(kPathHigh, i);
    const Lanes has_room = Lanes(high >> 30 == 0);
    lanes::set_where(has_room, children(kPathHigh, i), high << 2 | low >> 30);
    lanes::set_where(has_room, children(kPathLow, i), low << 2 | direction);
  }

  // With no move left and no negative slack, every group is at its goal, and so is the board.
  COINSOLVE_AVX2_HOT Path push(size_t count) {
    Path solution = kNoPath;
    for (size_t i = 0; i < count; i += lanes::kCount) {
      unsigned alive = settle(kLooser, i, count);
      take_step(i);
      if (const unsigned solved = alive & lanes::zeros(children(kMovesLeft, i))) [[unlikely]] {
        const size_t first = i + std::bit_width(solved) - 1;
        solution = Path{children_[kPathHigh][first]} << 32 | children_[kPathLow][first];
      }
      alive &= ~lanes::zeros(children(kPruning, i) & 15);

      const Lanes chosen = lanes::listed(alive);
      const Lanes swaps = children(kLooser + kSlack, i) - children(kTighter + kSlack, i);
      uint32_t* const to = stacked(0, open_);
      const size_t stride = stride_;
      COINSOLVE_UNROLL for (size_t field = 0; field < kLooser; ++field) {
        const Lanes one = children(kTighter + field, i), other = children(kLooser + field, i);
        lanes::at(to + (kTighter + field) * stride) =
            lanes::pick(lanes::choose(swaps, other, one), chosen);
        lanes::at(to + (kLooser + field) * stride) =
            lanes::pick(lanes::choose(swaps, one, other), chosen);
      }
      COINSOLVE_UNROLL for (size_t field = kPruning; field < kFields; ++field) {
        lanes::at(to + field * stride) = lanes::pick(children(field, i), chosen);
      }
      open_ += std::popcount(alive);
    }
    return solution;
  }

  // For each set of directions, a byte for each: the alphabetically last first.
  static constexpr auto kLastFirst = [] {
    std::array<uint32_t, 1 << kDirections> lists{};
    for (unsigned set = 0; set < lists.size(); ++set) {
      for (unsigned way = 0; way < kDirections; ++way) {
        if (set >> way & 1) lists[set] = lists[set] << 8 | way;
      }
    }
    return lists;
  }();

  alignas(64) std::array<ByChild<uint32_t>, kFields + 1> children_{};
  struct {
    ByChild<uint32_t> table, cells, order, gap, rank, twos_if_nearer;
    ByChild<const GroupIndex::Record*> record;
    ByChild<const uint64_t*> word;
  } probes_{};
  std::array<uint32_t, lanes::kCount> exits_{};        // four bits a cell
  std::array<uint32_t, lanes::kCount> offsets_{};      // by direction
  std::array<uint32_t, lanes::kCount> own_offsets_{};  // by partition and direction
  // By group, and then by partition.
  std::array<const GroupTable*, 2 * kGroups> tables_{};
  std::array<const GroupIndex*, 2 * kGroups> indexes_{};
  const AdditivePdb heuristic_;
  const MoveAutomaton& automaton_;
  std::unique_ptr<uint32_t[]> stack_;
  size_t stride_ = 0, open_ = 0;
};

}  // namespace coinsolve::change

#include "change/ida_star.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "change/heuristic/scalar_kernel.hpp"
// Clang 14 takes a reference to lanes for aligned, and crashes. Its clang-cl hides the intrinsics.
#if defined(COINSOLVE_X86_DISPATCH) && (!defined(__clang__) || __clang_major__ >= 19)
#define COINSOLVE_AVX2_KERNEL
#include "change/heuristic/avx2_kernel.hpp"
#endif

namespace coinsolve::change {
namespace {

// Batches widen as a search proves long, which limits the work done beyond the first solution.
constexpr uint64_t kNodesPerWidening = 16;
constexpr uint64_t kNodesPerReport = 256;

// The prefixes that begin with a path lie from `first` up to `first + count`.
struct Prefixes {
  explicit Prefixes(Path path)
      : count(kFullPath >> (std::bit_width(path) - 1)), first(path * count - kFullPath) {}

  Prefix count, first;
};

template <Kernel KernelType>
class IdaStar final : public Searcher {
 public:
  using Bound = typename KernelType::Bound;

  IdaStar(const Puzzle& puzzle, const Bound& heuristic, bool exact, const MoveAutomaton& automaton,
          bool fast)
      : kernel_(puzzle, heuristic, automaton),
        puzzle_(puzzle),
        automaton_(automaton),
        exact_(exact),
        fast_(fast) {}

  std::unique_ptr<Searcher> clone() const override {
    auto copy = std::make_unique<IdaStar>(puzzle_, kernel_.heuristic(), exact_, automaton_, fast_);
    copy->root_ = root_;
    return copy;
  }
  bool is_exact() const override { return exact_; }

  int load(const Board& board) override {
    root_.board = board;
    root_.effort = 0;
    return kernel_.heuristic().load(board, root_.state);
  }

  Result search(int threshold, Prefix from, int split_depth, SearchControl& control,
                Moves& moves) override {
    moves.clear();
    if (threshold == 0) return Result::kNone;
    // A prefix of half the moves is fine enough, and no solution is met on the way down to it.
    const int cut = 2 * std::max(0, kPrefixMoves - threshold / 2);
    reported_ = from_ = from >> cut << cut;
    // A path holds only the first moves of a long solution. The search for the next ones starts
    // from where those lead, in a tiny part of the tree.
    while (int(moves.size()) < threshold) {
      kernel_.begin(root_.board, root_.state, threshold);
      const Result result = dispatch(fast_, [&] { return descend(moves, split_depth, control); });
      control.count(std::exchange(unreported_, 0));
      COINSOLVE_ASSERT(result != Result::kNone || moves.empty());
      if (result != Result::kFound) return result;
      from_ = 0;
      split_depth = kNoSplit;
    }
    return Result::kFound;
  }

 private:
  // Searches below the node that `moves` lead to, and adds to them a solution's next moves.
  //
  //   | nodes that wait for a later turn | the subtree under way:  ...  | batch |
  //   0                                  floor                                  size
  //
  // Above the split depth, nodes go one at a time, so that every thread meets the subtrees in the
  // same order. Each subtree that this thread claims is searched to its end.
  COINSOLVE_HOT Result descend(Moves& moves, int split_depth, SearchControl& control) {
    const int split_at = kernel_.moves_left() - int(moves.size()) - std::max(split_depth, 0);
    size_t replayed = 0;
    for (size_t floor = kernel_.size(); kernel_.size() > 0;) {
      size_t width = 1;
      if (kernel_.size() > floor) {
        const uint64_t earned =
            std::min<uint64_t>(KernelType::kWidest, 1 + root_.effort / kNodesPerWidening);
        width = std::min<size_t>(earned, kernel_.size() - floor);
      } else if (replayed < moves.size()) {
        kernel_.allow_only(moves[replayed++]);
      } else if (is_searched_already(kernel_.path())) {
        kernel_.pop();
        continue;
      } else if (kernel_.moves_left() > split_at || is_begun(kernel_.path())) {
        floor = SIZE_MAX;
      } else if (split_depth == kNoSplit || control.claim_subtree()) {
        floor = kernel_.size() - 1;
        if (replayed > 0) kernel_.forget_path();
      } else {
        kernel_.pop();
        continue;
      }
      const Path solution = kernel_.expand(width);
      root_.effort += width;
      unreported_ += width;
      if (solution != kNoPath) {
        for_moves(solution, [&](int direction) { moves += char(direction); });
        return Result::kFound;
      }
      if (unreported_ >= kNodesPerReport && !report(moves.empty(), control))
        return Result::kStopped;
    }
    return Result::kNone;
  }

  bool is_begun(Path path) const { return from_ && Prefixes(path).first < from_; }
  bool is_searched_already(Path path) const {
    return is_begun(path) && from_ - Prefixes(path).first >= Prefixes(path).count;
  }

  // All that comes before the top of the stack is searched.
  COINSOLVE_NOINLINE bool report(bool is_from_root, SearchControl& control) {
    if (is_from_root && kernel_.size() > 0) reported_ = Prefixes(kernel_.path()).first;
    return control.should_continue(std::exchange(unreported_, 0), reported_);
  }

  KernelType kernel_;
  const Puzzle& puzzle_;
  const MoveAutomaton& automaton_;
  const bool exact_, fast_;
  struct {
    Board board;
    typename Bound::State state;
    uint64_t effort;  // nodes expanded for it
  } root_{};
  uint64_t unreported_ = 0;
  Prefix from_ = 0, reported_ = 0;
};

// The most groups in a partition, if the AVX2 kernel can take the heuristic at all.
[[maybe_unused]] size_t groups_for_avx2(const Puzzle& puzzle, const AdditivePdb& heuristic) {
  const auto& partitions = heuristic.partitions();
  if (!puzzle.target || partitions.size() != 2) return SIZE_MAX;
  for (const auto& partition : partitions) {
    for (const Group& group : partition) {
      if (!group.table->index().packs_orders()) return SIZE_MAX;
    }
  }
  return std::max(partitions[0].size(), partitions[1].size());
}

}  // namespace

std::unique_ptr<Searcher> make_ida(const Puzzle& puzzle, const AnyHeuristic& heuristic, bool exact,
                                   const MoveAutomaton& automaton, bool fast) {
  // Where this return type is deduced, clang leaves the searchers' virtual functions undefined.
  const auto make = [&]<Heuristic Bound>(const Bound& chosen) -> std::unique_ptr<Searcher> {
    const auto with = [&]<class Type>(std::type_identity<Type>) -> std::unique_ptr<Searcher> {
      return std::make_unique<IdaStar<Type>>(puzzle, chosen, exact, automaton, fast);
    };
    if constexpr (std::is_same_v<Bound, Mismatches> || std::is_same_v<Bound, Manhattan>) {
      if (!puzzle.grid.is_small())
        return with(std::type_identity<ScalarKernel<Bound, kMaxCells>>());
    }
#ifdef COINSOLVE_AVX2_KERNEL
    if constexpr (std::is_same_v<Bound, AdditivePdb>) {
      switch (fast ? groups_for_avx2(puzzle, chosen) : SIZE_MAX) {
        case 2: return with(std::type_identity<Avx2Kernel<2>>());
        case 3: return with(std::type_identity<Avx2Kernel<3>>());
        case 4: return with(std::type_identity<Avx2Kernel<4>>());
        case 5:
        case 6: return with(std::type_identity<Avx2Kernel<kMostVectorGroups>>());
      }
    }
#endif
    return with(std::type_identity<ScalarKernel<Bound>>());
  };
  return std::visit(make, heuristic);
}

}  // namespace coinsolve::change

// A first solution comes row by row. Then rounds of growing length close in from both sides: IDA*
// raises the lower bound, and a beam search shortens the solution.
#include "change/approximate/approximate.hpp"

#include <algorithm>
#include <cmath>

#include "change/approximate/beam.hpp"
#include "change/heuristic/table_free_bound.hpp"
#include "change/planner/selector.hpp"
#include "change/solver.hpp"
#include "support/errors.hpp"

namespace coinsolve::change {
namespace {

constexpr double kFirstRoundSeconds = 5e-4, kRoundGrowth = 4, kLongestRoundBeforeProof = 0.01;
// Of a round: what it pays towards tables, and the most that it plans to spend on them.
constexpr double kTableShare = 0.3, kMostTableShare = 0.6;
// The selector counts only what IDA* has spent, and beams take several times as much.
constexpr double kCreditPerSpent = 2;
constexpr double kLongestBuildShare = 0.85;
// The threads of a small build mostly wait for each other, if other programs are running.
constexpr double kSecondsWorthThreads = 1;
constexpr double kSecondsWorthAskingDisk = 0.015;
constexpr double kMostMemoryShare = 0.75;  // for tables
constexpr double kBeamMargin = 0.95;       // a beam that the timeout cuts short gives nothing

class Approximator {
 public:
  Approximator(const Puzzle& puzzle, const Board& board, Budget& budget)
      : puzzle_(puzzle), board_(board), budget_(budget) {}

  Approximation run() {
    best_.moves = solve_row_by_row(puzzle_, board_);
    best_.lower_bound = table_free_bound(puzzle_, board_);
    try {
      for (double seconds = kFirstRoundSeconds; !best_.is_optimal(); seconds *= kRoundGrowth) {
        const double left = budget_.seconds_left();
        // With no end to the time, only a proof ends the call, and the solver plans best for that.
        if (std::isinf(left) && seconds > kLongestRoundBeforeProof) {
          prove(left);
          break;
        }
        // The last round takes all that is left, as one wide beam beats two narrow ones.
        play_round(left < seconds * (1 + kRoundGrowth / 2) ? left : seconds);
        seconds = std::min(seconds, left);
      }
    } catch (const TimeoutError&) {
      take_proof();
    } catch (const std::bad_alloc&) {
      take_proof();
    }
    best_.nodes += proof_.nodes;
    return std::move(best_);  // a copy could fail
  }

 private:
  void play_round(double seconds) {
    const Budget round(budget_, seconds);
    budget_.poll();
    const auto selector = HeuristicSelector::of(puzzle_, Method::kAuto, budget_);
    if (beams_ > 0) build_tables(*selector, seconds);
    const SharedTier tier = selector->start();
    const LoadedTier loaded = selector->load(*tier, budget_);

    prove(proof_share() * seconds);
    if (best_.is_optimal()) return;

    double bytes = double(budget_.memory());
    for (const TablePlan& plan : tier->plans) bytes -= plan.bytes;
    // A beam ends early where memory keeps it narrow. Another breaks ties differently.
    for (bool again = true; again && !best_.is_optimal();) {
      const double left = round.seconds_left();
      const bool ran = shorten(loaded.heuristic, kBeamMargin * left, bytes);
      again = ran && round.seconds_left() > 0.6 * left;
    }
    if (!best_.is_optimal()) prove(round.seconds_left());
  }

  // False if there was no room for a beam, or no board for it to keep.
  bool shorten(const AnyHeuristic& heuristic, double seconds, double bytes) {
    budget_.begin_stage("best", 0, best_.moves.size());
    const BeamOptions options{
        .longest = longest_wanted(), .seconds = seconds, .bytes = bytes, .seed = ++beams_};
    const uint64_t nodes_before = best_.nodes;
    offer(beam_search(puzzle_, board_, heuristic, options, best_.nodes, budget_));
    return best_.nodes > nodes_before;
  }

  // Finishes the moves where they stop short of a goal, and keeps them if they are the best so far.
  void offer(Moves moves) {
    Board board = board_;
    puzzle_.grid.play(board, moves);
    moves += solve_row_by_row(puzzle_, board);
    if (moves.size() < best_.moves.size()) best_.moves = moves;
  }

  // Works towards the strongest tier that this round and earlier searches pay for, and that leaves
  // some memory to the beam. A tier that is too dear for one call is finished by later ones.
  void build_tables(HeuristicSelector& selector, double seconds) {
    const double allowance = kMostTableShare * seconds * 1e9;
    const double credit = kTableShare * seconds * 1e9 + kCreditPerSpent * double(selector.spent);
    const bool from_disk = seconds >= kSecondsWorthAskingDisk;
    const SharedTier at_hand = selector.start();
    const double room = kMostMemoryShare * double(budget_.memory());
    const auto stronger = selector.stronger_than(*at_hand, from_disk, budget_);
    for (auto next = stronger.rbegin(); next != stronger.rend(); ++next) {
      const Tier& tier = **next;
      if (tier.peak_bytes() > room) continue;
      std::vector<TablePlan> affordable;
      double total = 0, dearest = 0;
      for (const TablePlan& plan : tier.plans) {
        const double cost = fetch_cost(plan, from_disk, budget_);
        total += cost;
        dearest = std::max(dearest, cost);
        if (total <= allowance) affordable.push_back(plan);
      }
      if (total > credit || dearest > allowance) continue;
      // Part of a tier must not push out the one in use.
      const bool both_fit = tier.peak_bytes() + at_hand->peak_bytes() <= room;
      if (total > allowance && !both_fit) continue;
      // A build that is cut short must be earned afresh, or every call would lose its time to it.
      if (!fetch_within(kLongestBuildShare * seconds, affordable, from_disk)) selector.spent = 0;
      return;
    }
  }

  // A busy or slow machine may take far longer than the plans say, and the beam needs time too.
  bool fetch_within(double seconds, const std::vector<TablePlan>& plans, bool from_disk) {
    Budget step(budget_, seconds, seconds < kSecondsWorthThreads ? 1 : budget_.threads());
    try {
      fetch(plans, from_disk, step);
      return true;
    } catch (const TimeoutError&) {
      return false;
    }
  }

  // The nearer the two bounds are, the likelier a proof is.
  double proof_share() const {
    if (beams_ == 0) return 0.5;
    return std::min(0.6, 2.0 / (int(best_.moves.size()) - best_.lower_bound));
  }

  int longest_wanted() const { return int(best_.moves.size()) - puzzle_.length_step(); }

  // Goes on from the bound that the last call reached. Only an endless one builds tables itself.
  void prove(double seconds) {
    if (seconds <= 0) return;
    const SolveOptions options{
        .board_seconds = seconds, .longest = longest_wanted(), .upgrade = std::isinf(seconds)};
    Solver(puzzle_, options, proof_, budget_).solve({&board_, 1});
    take_proof();
  }

  void take_proof() {
    best_.lower_bound = std::max<int>({best_.lower_bound, proof_.bounds[0], proof_.lengths[0]});
    if (proof_.lengths[0] >= 0) best_.moves = proof_.moves[0];
  }

  const Puzzle& puzzle_;
  const Board board_;
  Budget& budget_;
  Answers proof_{1, true};
  Approximation best_;
  uint64_t beams_ = 0;
};

}  // namespace

Approximation approximate(const Puzzle& puzzle, const Board& board, Budget& budget) {
  return Approximator(puzzle, board, budget).run();
}

}  // namespace coinsolve::change

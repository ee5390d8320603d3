// Finds shortest solutions for the boards of one puzzle.
#pragma once

#include <span>

#include "cache/checkpoint.hpp"
#include "change/parallel_ida.hpp"

namespace coinsolve::change {

class HeuristicSelector;
struct LoadedTier;
struct Tier;

struct SolveOptions {
  Method method = Method::kAuto;
  // A board whose own search takes longer stays unfinished. Building tables does not count.
  double board_seconds = std::numeric_limits<double>::infinity();
  // How many more such boards later calls are likely to bring, to help pay for tables.
  uint64_t boards_to_come = 0;
  // A board may stay unfinished once its bound is above this.
  int longest = INT16_MAX;
  // False: only bound the lengths, by the tables that are in memory or stored.
  bool search = true;
  // False: search with the tables in memory, and build none.
  bool upgrade = true;
  // For tests and benchmarks: use this tier of the method's, and no other.
  std::optional<size_t> only_tier = std::nullopt;
};

// The bounds in `answers` may start above 0, if they are proved and have the parity of the lengths.
class Solver {
 public:
  Solver(const Puzzle& puzzle, const SolveOptions& options, Answers& answers, Budget& budget);

  // Answers the board at once if it needs no search, and otherwise keeps it for `solve`.
  void add(const Board& board, size_t place) { add(board, place, options_.longest); }
  void add(const Board& board, size_t place, int longest);
  void reserve(size_t boards) { jobs_.reserve(boards); }
  size_t waiting() const { return jobs_.size(); }
  const Puzzle& puzzle() const { return puzzle_; }
  // Advances the budget's progress by each board that it closes.
  void solve();
  // Gives the boards that have no bound yet the one that needs no table, while `time` lasts.
  void bound_waiting(const Budget& time);
  // One board for each answer.
  void solve(std::span<const Board> boards);
  // For one answer. Opens the file, goes on from it, and saves there.
  void solve_with_checkpoint(const Board& board, Checkpoint& file);

 private:
  void look_up_bounds(const HeuristicSelector& selector);
  Effort search(const Tier& tier, const LoadedTier& loaded, const HeuristicSelector& selector,
                Effort so_far);

  const Puzzle puzzle_;
  const SolveOptions options_;
  Answers& answers_;
  Budget& budget_;
  std::vector<OpenBoard> jobs_;
  size_t added_ = 0;
  IterationProgress progress_;
  std::function<void()> before_long_build_;
};

struct Prepared {
  std::string key;
  uint64_t bytes;
  bool stored;
};

// Builds and stores the strongest tables that fit.
std::vector<Prepared> prepare(const Puzzle& puzzle, Budget& budget);

}  // namespace coinsolve::change

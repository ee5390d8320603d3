// One iteration of IDA*: depth first, cut wherever the estimate exceeds the moves that are left.
// The nodes themselves are the work of a kernel; see heuristic/kernel.hpp.
#pragma once

#include "change/answers.hpp"
#include "change/heuristic/any_heuristic.hpp"
#include "change/move_pruning.hpp"

namespace coinsolve::change {

// A search's line to whoever runs it.
class SearchControl {
 public:
  // Called now and then with the nodes since the last call, and the prefix before which this
  // thread has nothing left to search. False stops the search.
  virtual bool should_continue(uint64_t nodes, Prefix open) = 0;
  // The nodes left over when a search ends.
  virtual void count(uint64_t nodes) = 0;
  // Asked in alphabetical order for each subtree at the split depth: is it this thread's?
  virtual bool claim_subtree() = 0;

 protected:
  ~SearchControl() = default;
};

enum class Result { kFound, kNone, kStopped };

// One thread's means of looking for a solution of a given length.
class Searcher {
 public:
  static constexpr int kNoSplit = -1;

  virtual ~Searcher() = default;
  // A searcher for another thread, with the same board loaded.
  virtual std::unique_ptr<Searcher> clone() const = 0;

  // Takes a board that is not solved but can be, and gives a lower bound on its length.
  virtual int load(const Board& board) = 0;
  // Whether `load` gives the length itself.
  virtual bool is_exact() const = 0;

  // Looks for the alphabetically first solution of `threshold` moves, given that none is shorter
  // and that it does not begin before `from`. kNone proves that there is none, in the subtrees that
  // this thread claimed.
  virtual Result search(int threshold, Prefix from, int split_depth, SearchControl& control,
                        Moves& moves) = 0;
};

// The searcher borrows the puzzle and the automaton.
std::unique_ptr<Searcher> make_ida(const Puzzle& puzzle, const AnyHeuristic& heuristic, bool exact,
                                   const MoveAutomaton& automaton, bool fast);

}  // namespace coinsolve::change

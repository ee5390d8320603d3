// The work that a search keeps in a checkpoint: the teams that are decided, and for the team in
// hand, the transposition table's entries. Each is appended as it is proved, since writing out a
// table of gigabytes would make the search slow to stop.
//
// The first record says what the entries are about: the team, the range of thresholds and the words
// in a key. It goes on with the decided teams, each as 2 * seats + whether it wins. The other
// records hold entries, as the table packs them.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>

#include "cache/checkpoint.hpp"
#include "fight/prover.hpp"

namespace coinsolve::fight {

class ProofCheckpoint {
 public:
  // Opens the file, and goes on from it. `task` and `position` are its question.
  ProofCheckpoint(Checkpoint& file, const std::string& task, const Position& position,
                  Budget& budget);

  std::optional<bool> verdict(Seats team) const;
  // Drops the entries.
  void record_verdict(Seats team, bool wins);

  // Names the query of the entries to come, and drops those of any other.
  void begin(const Query& query, size_t key_words);
  // Close to the number of entries, and never less.
  uint64_t most_entries() const;
  // Calls `use` with the saved entries, some thousands at a time.
  void read(const std::function<void(Checkpoint::Record)>& use) const;

  // For any thread: an answer that took fewer nodes is not worth adding.
  uint64_t least_nodes() const { return least_nodes_.load(std::memory_order_relaxed); }
  // For any thread. It also saves, when that is due. A write that fails makes a later call throw.
  void add(Checkpoint::Record entries);

  // Runs a search to its answer, and saves however that ends.
  void run(const std::function<void()>& search);

 private:
  using Clock = std::chrono::steady_clock;
  using Subject = std::array<uint64_t, 3>;

  void start_afresh();
  void start_writing();
  void finish_writing();
  void set_least_nodes();

  Checkpoint& file_;
  const uint64_t memory_;
  Subject subject_{};
  std::vector<uint64_t> verdicts_, pending_;
  std::atomic<uint64_t> least_nodes_{0};
  std::mutex mutex_;
  Clock::time_point last_write_ = Clock::now();
  // While it runs, it alone uses the file. It is the last member, as its destructor waits.
  std::future<void> writing_;
};

}  // namespace coinsolve::fight

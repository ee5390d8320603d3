// The work that a search keeps in a checkpoint: the teams that are decided, and for the team in
// hand, the transposition table's entries. Each is appended as it is proved, since writing out a
// table of gigabytes would make the search slow to stop.
//
// The first record says what the entries are about: the team, the range of thresholds and the words
// in a key. It goes on with the decided teams, each as 2 * seats + whether it wins. The other
// records hold entries, as the table packs them.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

#include "cache/checkpoint.hpp"
#include "fight/prover.hpp"

namespace coinsolve::fight {

class ProofCheckpoint {
 public:
  // Opens the file, and goes on from it. `task` and `position` are its question.
  ProofCheckpoint(Checkpoint& file, const std::string& task, const Position& position,
                  Budget& budget)
      : file_(file), memory_(budget.memory()) {
    file.open(describe(task, position), budget);
    bool is_new = true;
    file_.read([&](Checkpoint::Record record) {
      if (record.size() < subject_.size()) file_.refuse_records();
      std::copy_n(record.begin(), subject_.size(), subject_.begin());
      verdicts_.assign(record.begin() + subject_.size(), record.end());
      is_new = false;
      return false;
    });
    if (is_new) start_afresh();
  }

  std::optional<bool> verdict(Seats team) const {
    for (const uint64_t verdict : verdicts_) {
      if (verdict / 2 == team) return verdict % 2 == 1;
    }
    return std::nullopt;
  }

  // Drops the entries.
  void record_verdict(Seats team, bool wins) {
    verdicts_.push_back(2 * team + wins);
    start_afresh();
  }

  // Names the query of the entries to come, and drops those of any other.
  void begin(const Query& query, size_t key_words) {
    finish_writing();
    const Subject subject{query.team, uint64_t(query.range), key_words};
    if (std::exchange(subject_, subject) != subject) start_afresh();
    set_least_nodes();
  }

  // Close to the number of entries, and never less.
  uint64_t most_entries() const { return file_.bytes() / sizeof(uint64_t) / subject_.back(); }

  // Calls `use` with the saved entries, some thousands at a time.
  void read(const std::function<void(Checkpoint::Record)>& use) const {
    bool is_first = true;
    file_.read([&](Checkpoint::Record record) {
      if (std::exchange(is_first, false)) return true;
      if (record.size() % subject_.back() != 0) file_.refuse_records();
      use(record);
      return true;
    });
  }

  // For any thread: an answer that took fewer nodes is not worth adding.
  uint64_t least_nodes() const { return least_nodes_.load(std::memory_order_relaxed); }
  // For any thread. It also saves, when that is due. A write that fails makes a later call throw.
  void add(Checkpoint::Record entries) {
    const std::lock_guard lock(mutex_);
    pending_.insert(pending_.end(), entries.begin(), entries.end());
    if (pending_.size() >= kWordsARecord || Clock::now() - last_write_ >= kBetweenWrites) {
      start_writing();
    }
  }

  // Runs a search to its answer, and saves however that ends.
  void run(const std::function<void()>& search) {
    file_.run(search, [&] {
      finish_writing();
      if (!pending_.empty()) file_.append(std::exchange(pending_, {}));
      file_.commit();
    });
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Subject = std::array<uint64_t, 3>;

  // Cheaper answers are a third of all, and cost a resumed search few nodes to prove again.
  static constexpr uint64_t kLeastNodes = 3;
  static constexpr uint64_t kMostDoublings = 12;
  static constexpr size_t kWordsARecord = 1 << 17;  // Small writes cost more for each word.
  static constexpr std::chrono::seconds kBetweenWrites{1};
  // Little enough for the disk to take in a moment, so that a search still stops promptly.
  static constexpr uint64_t kMostUnsavedBytes = 64 << 20;

  static std::string describe(const std::string& task, const Position& position) {
    const Game& game = position.game;
    std::string text = "FIGHT " + task + "; rule " + std::to_string(int(game.rule)) + "; turn " +
                       std::to_string(position.turn);
    const auto add = [&](const char* name, const Pile& pile) {
      text += name;
      for (const int32_t value : game.values_of(pile)) text += ' ' + std::to_string(value);
    };
    for (int seat = 0; seat < game.seats; ++seat) add("; hand", position.hands[seat]);
    add("; table", position.table);
    return text;
  }

  void start_afresh() {
    finish_writing();
    std::vector<uint64_t> first(subject_.begin(), subject_.end());
    first.insert(first.end(), verdicts_.begin(), verdicts_.end());
    pending_.clear();
    file_.save({first});
  }

  // On a thread of its own, so that the search does not wait for the disk.
  void start_writing() {
    finish_writing();
    set_least_nodes();
    last_write_ = Clock::now();
    std::swap(pending_, being_written_);  // so that neither has to grow again
    pending_.clear();
    writing_ = std::async([this] {
      if (!being_written_.empty()) file_.append(being_written_);
      if (file_.is_due() || file_.unsaved_bytes() >= kMostUnsavedBytes) {
        file_.commit();
      }
    });
  }

  void finish_writing() {
    if (writing_.valid()) writing_.get();
  }

  // A table can take back only so many entries. So each time the file has grown by a quarter of the
  // memory, an entry needs twice the nodes, and the file grows about half as fast.
  void set_least_nodes() {
    const uint64_t quarters = file_.bytes() / (memory_ / 4 + 1);
    least_nodes_ = kLeastNodes << std::min<uint64_t>(quarters, kMostDoublings);
  }

  Checkpoint& file_;
  const uint64_t memory_;
  Subject subject_{};
  std::vector<uint64_t> verdicts_, pending_, being_written_;
  std::atomic<uint64_t> least_nodes_{0};
  std::mutex mutex_;
  Clock::time_point last_write_ = Clock::now();
  // While it runs, it alone uses the file. It is the last member, as its destructor waits.
  std::future<void> writing_;
};

}  // namespace coinsolve::fight

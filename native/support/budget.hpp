// What one call may spend, and its line back to the host program.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <thread>

#include "support/cpu.hpp"

namespace coinsolve {

struct CacheFolder {
  std::filesystem::path path;  // empty: store nothing
  uint64_t cap = 0;
};

struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  uint64_t memory = 0;
  int threads = 1;
  bool portable = false;  // keep to the instructions that every processor has
  // Finding the folder costs more than a quick search, so it waits for need. May be empty.
  std::function<CacheFolder()> find_cache;
};

struct Progress {
  std::string stage;
  uint64_t done = 0;
  uint64_t total = 0;  // 0: not known
  uint64_t nodes = 0;  // of the whole call
  std::optional<double> seconds_left;
};

// Thrown in a worker when another one has failed. It never leaves their `ThreadPool`.
struct Cancelled {};

class Budget {
 public:
  // Runs on the calling thread only, and ends the call by throwing.
  using Host = std::function<void(const Progress&)>;

  explicit Budget(Limits limits, Host host = {}, bool announce_stages = false);
  // A share of `whole` for one step of the work, with a clock, a stage and counts of its own. Its
  // `poll` throws after `seconds`, or when that of `whole` would. A step that may overrun reads
  // its own clock, and polls `whole`.
  Budget(Budget& whole, double seconds, int most_threads = std::numeric_limits<int>::max());

  const Limits& limits() const { return limits_; }
  uint64_t memory() const { return limits_.memory; }
  int threads() const { return limits_.threads; }
  bool fast() const { return fast_; }
  double seconds_spent() const { return seconds_at(Clock::now()); }
  double seconds_left() const { return limits_.seconds - seconds_spent(); }
  // For the calling thread, outside any lock: the first use asks the host, and may throw.
  const CacheFolder& cache() const;
  // For any thread: how long the call has now been waiting for the host. Negative if it is not.
  double seconds_in_host() const { return call_.seconds_spent() - call_.in_host_since_; }

  // Throws if the call must end. Every long loop, on any thread, polls within a few milliseconds.
  COINSOLVE_NOINLINE void poll();
  // The part of `poll` that lets the host hear of the progress, and end the call.
  void visit_host_if_due() { visit_host_if_due(Clock::now()); }
  void set_cancelled(bool cancelled) { cancelled_.store(cancelled, std::memory_order_relaxed); }

  // For the calling thread, while no workers run.
  void begin_stage(std::string stage, uint64_t total, uint64_t done = 0);
  void announce();
  uint64_t done() const { return done_.load(std::memory_order_relaxed); }
  void advance(uint64_t steps) { done_.fetch_add(steps, std::memory_order_relaxed); }

  // For any thread. Add nodes in thousands, as all threads share the count. A step's also count for
  // the whole.
  void add_nodes(uint64_t nodes);
  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  // For any thread: the time that this stage still needs. Without it, the host goes by `done`.
  void forecast(double seconds_left) {
    stage_ends_.store(seconds_spent() + seconds_left, std::memory_order_relaxed);
  }

  // Throws a LimitError that says how much `what` needs, if that is more than the limit.
  void require_memory(double bytes, const std::string& what) const;

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  double seconds_at(Clock::time_point time) const {
    return std::chrono::duration<double>(time - start_).count();
  }
  void visit_host_if_due(Clock::time_point now);
  void call_host(Clock::time_point now);

  Budget* const whole_ = nullptr;  // of which this is a step
  Budget& call_ = *this;           // the outermost, which alone has the host and the cache
  Limits limits_;
  Host host_;
  bool announce_stages_;
  bool fast_;
  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point start_ = Clock::now(), last_host_call_ = start_;
  mutable std::optional<CacheFolder> cache_;
  Progress progress_;
  std::atomic<uint64_t> done_{0}, nodes_{0};
  std::atomic<double> stage_ends_{kNever};
  mutable std::atomic<double> in_host_since_{kNever};
  std::atomic<bool> cancelled_{false};
};

// Polls once in a while from a loop whose steps are too short to read the clock.
class Pacer {
 public:
  Pacer() = default;  // for work that must not be stopped
  explicit Pacer(Budget& budget) : budget_(&budget) {}

  void tick(int64_t steps = 1) {
    if ((countdown_ -= steps) > 0) return;
    countdown_ = kStepsPerPoll;
    if (budget_) budget_->poll();
  }

 private:
  static constexpr int64_t kStepsPerPoll = 1 << 13;
  Budget* budget_ = nullptr;
  int64_t countdown_ = kStepsPerPoll;
};

}  // namespace coinsolve

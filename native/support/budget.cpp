#include "support/budget.hpp"

#include <algorithm>
#include <cstdio>
#include <iterator>

#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve {
namespace {

// Short enough for Ctrl-C to feel instant, long enough that waiting for the GIL costs little.
constexpr std::chrono::milliseconds kHostInterval{50};

std::string describe_bytes(double bytes) {
  static constexpr const char* kUnits[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < std::size(kUnits); ++unit) bytes /= 1024;
  char text[64];
  std::snprintf(text, sizeof text, "%.4g %s", bytes, kUnits[unit]);
  return text;
}

}  // namespace

Budget::Budget(Limits limits, Host host, bool announce_stages)
    : limits_(std::move(limits)),
      host_(std::move(host)),
      announce_stages_(announce_stages),
      fast_(!limits_.portable && has_fast_instructions()) {
  prepare_for_exceptions();
}

Budget::Budget(Budget& whole, double seconds, int most_threads)
    : whole_(&whole),
      call_(whole.call_),
      limits_{.seconds = seconds,
              .memory = whole.memory(),
              .threads = std::min(whole.threads(), most_threads),
              .portable = whole.limits_.portable,
              .find_cache = {}},
      announce_stages_(whole.announce_stages_),
      fast_(whole.fast_) {}

const CacheFolder& Budget::cache() const {
  if (whole_) return call_.cache();
  COINSOLVE_ASSERT(std::this_thread::get_id() == caller_);
  if (cache_) return *cache_;
  in_host_since_ = seconds_spent();
  cache_ = limits_.find_cache ? limits_.find_cache() : CacheFolder{};
  in_host_since_ = kNever;
  return *cache_;
}

void Budget::poll() {
  const auto now = Clock::now();
  for (const Budget* budget = this; budget; budget = budget->whole_) {
    if (budget->cancelled_.load(std::memory_order_relaxed)) throw Cancelled{};
    if (budget->seconds_at(now) >= budget->limits_.seconds) throw TimeoutError();
  }
  visit_host_if_due(now);
}

void Budget::visit_host_if_due(Clock::time_point now) {
  const bool may_call_host = call_.host_ && std::this_thread::get_id() == call_.caller_;
  if (may_call_host && now - call_.last_host_call_ >= kHostInterval) call_host(now);
}

void Budget::begin_stage(std::string stage, uint64_t total, uint64_t done) {
  progress_.stage = std::move(stage);
  progress_.total = total;
  done_.store(done, std::memory_order_relaxed);
  stage_ends_.store(kNever, std::memory_order_relaxed);
  announce();
}

void Budget::add_nodes(uint64_t nodes) {
  nodes_.fetch_add(nodes, std::memory_order_relaxed);
  if (whole_) whole_->add_nodes(nodes);
}

void Budget::announce() {
  if (announce_stages_ && !progress_.stage.empty()) call_host(Clock::now());
}

void Budget::call_host(Clock::time_point now) {
  if (whole_ && progress_.stage.empty()) return whole_->call_host(now);
  call_.last_host_call_ = now;
  progress_.done = done();
  progress_.nodes = call_.nodes();
  progress_.seconds_left.reset();
  const double ends = stage_ends_.load(std::memory_order_relaxed);
  if (ends < kNever) progress_.seconds_left = std::max(0.0, ends - seconds_at(now));
  call_.in_host_since_ = call_.seconds_at(now);
  call_.host_(progress_);
  call_.in_host_since_ = kNever;
}

void Budget::require_memory(double bytes, const std::string& what) const {
  if (bytes <= double(memory())) return;
  throw LimitError(what + " needs " + describe_bytes(bytes) + " of memory, and the limit is " +
                   describe_bytes(double(memory())));
}

}  // namespace coinsolve

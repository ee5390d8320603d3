#include "cache/memory_cache.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>
#include <unordered_map>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace coinsolve::memory_cache {
namespace {

constexpr size_t kMostItems = 512;
// Far longer than a callback or a turn at the GIL usually takes, as a table is then built twice.
constexpr double kMostSecondsInHost = 0.25;

struct Entry {
  std::shared_ptr<Item> item;
  uint64_t bytes;
  uint64_t last_use;
};

struct Cache {
  std::mutex mutex;
  std::unordered_map<std::string, Entry> entries;
  std::unordered_map<std::string, const Claim*> claims;
  uint64_t bytes = 0;
  uint64_t uses = 0;

  void drop_oldest() {
    const auto oldest = std::min_element(entries.begin(), entries.end(), [](auto& a, auto& b) {
      return a.second.last_use < b.second.last_use;
    });
    bytes -= oldest->second.bytes;
    entries.erase(oldest);
  }
};

// Never destroyed: a daemon thread may still be searching while the process exits.
Cache& kept = *new Cache;

#ifndef _WIN32
// Holding the lock across a fork leaves the child a whole cache and a free lock. The threads that
// had claims are not in the child.
[[maybe_unused]] const int fork_guard =
    pthread_atfork([] { kept.mutex.lock(); }, [] { kept.mutex.unlock(); },
                   [] {
                     kept.claims.clear();
                     kept.mutex.unlock();
                   });
#endif

}  // namespace

std::shared_ptr<Item> find_item(const std::string& key) {
  const std::lock_guard lock(kept.mutex);
  const auto found = kept.entries.find(key);
  if (found == kept.entries.end()) return nullptr;
  found->second.last_use = ++kept.uses;
  return found->second.item;
}

bool holds(const std::string& key) {
  const std::lock_guard lock(kept.mutex);
  return kept.entries.contains(key);
}

void put(const std::string& key, std::shared_ptr<Item> item, uint64_t bytes) {
  const std::lock_guard lock(kept.mutex);
  if (kept.entries.size() >= kMostItems) kept.drop_oldest();
  Entry& entry = kept.entries[key];
  kept.bytes += bytes - entry.bytes;
  entry = {std::move(item), bytes, ++kept.uses};
}

Claim::Claim(const std::string& key, Budget& budget) : budget_(budget) {
  for (;; budget.poll()) {
    std::unique_lock lock(kept.mutex);
    const Claim*& holder = kept.claims[key];
    if (!holder || holder->is_stalled()) {
      holder = this;
      return;
    }
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Claim::~Claim() {
  const std::lock_guard lock(kept.mutex);
  std::erase_if(kept.claims, [&](const auto& entry) { return entry.second == this; });
}

// A thread meets its own claim only when a progress callback searches too.
bool Claim::is_stalled() const {
  return thread_ == std::this_thread::get_id() || budget_.seconds_in_host() > kMostSecondsInHost;
}

void make_room(uint64_t wanted, uint64_t limit) {
  const std::lock_guard lock(kept.mutex);
  while (kept.bytes > 0 && kept.bytes + wanted > limit) kept.drop_oldest();
}

void clear() {
  const std::lock_guard lock(kept.mutex);
  kept.entries.clear();
  kept.bytes = 0;
}

uint64_t bytes_kept() {
  const std::lock_guard lock(kept.mutex);
  return kept.bytes;
}

}  // namespace coinsolve::memory_cache

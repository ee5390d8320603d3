// The tables that stay in memory between calls. Safe on any thread, and across a fork.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "support/assert.hpp"
#include "support/budget.hpp"

namespace coinsolve::memory_cache {

class Item {
 public:
  virtual ~Item() = default;
};

// Null if there is none. An item that is dropped lives on for calls that still hold it.
std::shared_ptr<Item> find_item(const std::string& key);
// A key names one type of item.
template <class Type>
std::shared_ptr<Type> find(const std::string& key) {
  const auto item = find_item(key);
  COINSOLVE_ASSERT(!item || dynamic_cast<Type*>(item.get()));
  return std::static_pointer_cast<Type>(item);
}
bool holds(const std::string& key);
void put(const std::string& key, std::shared_ptr<Item> item, uint64_t bytes);

// The right to make the item for a key. It waits while another thread has that, and polls. It takes
// over from a call that stays in the host's code, or in the queue for the host's lock, since either
// may be waiting in turn for this one.
class Claim {
 public:
  Claim(const std::string& key, Budget& budget);
  Claim(const Claim&) = delete;
  ~Claim();

 private:
  bool is_stalled() const;

  const Budget& budget_;
  const std::thread::id thread_ = std::this_thread::get_id();
};

// Drops the least recently used items until `wanted` more bytes would fit within `limit`.
void make_room(uint64_t wanted, uint64_t limit);
void clear();
uint64_t bytes_kept();

}  // namespace coinsolve::memory_cache

// The tables that stay in memory between calls. Safe on any thread, and across a fork.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace coinsolve::memory_cache {

// A key names one type of item. An item that is dropped lives on for calls that still hold it.
std::shared_ptr<void> find(const std::string& key);
bool holds(const std::string& key);
void put(const std::string& key, std::shared_ptr<void> item, uint64_t bytes);

// Drops the least recently used items until `wanted` more bytes would fit within `limit`.
void make_room(uint64_t wanted, uint64_t limit);
void clear();
uint64_t bytes_kept();

}  // namespace coinsolve::memory_cache

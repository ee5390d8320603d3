// Large blocks of memory, straight from the system: zeroed pages, or a mapped file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>

namespace coinsolve {

class Pages {
 public:
  static constexpr size_t kHugePage = size_t{2} << 20;

  Pages() = default;
  // Zeroed, aligned to a cache line, and not resident until touched. Throws std::bad_alloc.
  explicit Pages(size_t bytes);
  // What a block of this size takes once it is all in use.
  static double footprint(double bytes);
  // Read-only. Nothing if `path` is not a readable, regular file.
  static std::optional<Pages> map_file(const std::filesystem::path& path);

  size_t size() const { return size_; }
  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(data_);
  }
  void drop_front(size_t bytes) { data_ += bytes, size_ -= bytes; }

 private:
  struct Release {
    void (*release)(void* block, size_t bytes);
    size_t bytes;

    void operator()(void* block) const { release(block, bytes); }
  };

  std::unique_ptr<void, Release> block_;
  char* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace coinsolve

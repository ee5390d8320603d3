// A file that is open for writing, to one writer at a time. Standard C++ can neither lock a file
// nor wait for the disk. Every failure is a std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace coinsolve {

class LockedFile {
 public:
  // Creates the file if there is none.
  explicit LockedFile(const std::filesystem::path& path);
  LockedFile(const LockedFile&) = delete;
  ~LockedFile();

  void write_at(uint64_t offset, const void* data, size_t bytes);
  void resize(uint64_t bytes);
  // Asks the system to write in the background, and to keep no copy in memory. It only saves time.
  void start_sync();
  // Returns once all that was written would outlast a power cut.
  void sync();

 private:
  int file_ = -1;
};

}  // namespace coinsolve

// An open file that has one user at a time. Standard C++ can neither lock a file nor wait for the
// disk. Every failure is a std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace coinsolve {

class LockedFile {
 public:
  enum Mode { kExisting, kNew };

  // Fails with `device_or_resource_busy` if another has the file. A forked child never does.
  LockedFile(const std::filesystem::path& path, Mode mode);
  LockedFile(const LockedFile&) = delete;
  ~LockedFile();

  // False if the file ends first. On an SMB mount, no other descriptor can read a locked file.
  bool read_at(uint64_t offset, void* data, size_t bytes) const;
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

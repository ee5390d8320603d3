#include "cache/locked_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace coinsolve {
namespace {

void require(bool success) {
  if (!success) throw std::system_error(errno, std::generic_category());
}

}  // namespace

#ifdef _WIN32

LockedFile::LockedFile(const std::filesystem::path& path, Mode mode) {
  const int flags = _O_RDWR | _O_BINARY | _O_NOINHERIT | (mode == kNew ? _O_CREAT | _O_EXCL : 0);
  constexpr unsigned long kSharingViolation = 32;  // errno calls it a lack of permission
  _doserrno = 0;
  const int error = _wsopen_s(&file_, path.c_str(), flags, _SH_DENYWR, _S_IREAD | _S_IWRITE);
  if (error == 0) return;
  throw std::system_error(_doserrno == kSharingViolation ? EBUSY : error, std::generic_category());
}

LockedFile::~LockedFile() { _close(file_); }

bool LockedFile::read_at(uint64_t offset, void* data, size_t bytes) const {
  require(_lseeki64(file_, int64_t(offset), SEEK_SET) >= 0);
  const int read = bytes == 0 ? 0 : _read(file_, data, unsigned(bytes));
  require(read >= 0);
  return read == int(bytes);
}

void LockedFile::write_at(uint64_t offset, const void* data, size_t bytes) {
  require(_lseeki64(file_, int64_t(offset), SEEK_SET) >= 0);
  errno = ENOSPC;  // what a short write means
  require(bytes == 0 || _write(file_, data, unsigned(bytes)) == int(bytes));
}

void LockedFile::resize(uint64_t bytes) { require(_chsize_s(file_, int64_t(bytes)) == 0); }
void LockedFile::sync() { require(_commit(file_) == 0); }

#else

namespace {

// A forked child shares its parent's locks, and would keep them after the parent's death. So it
// closes these. They are never destroyed, as a daemon thread may be searching at the exit.
std::mutex& descriptors_mutex = *new std::mutex;
std::set<int*>& descriptors = *new std::set<int*>;

[[maybe_unused]] const int fork_guard =
    pthread_atfork([] { descriptors_mutex.lock(); }, [] { descriptors_mutex.unlock(); },
                   [] {
                     for (int* file : descriptors) close(std::exchange(*file, -1));
                     descriptors.clear();
                     descriptors_mutex.unlock();
                   });

bool try_to_lock(int file, const std::filesystem::path& path) {
  // Some file systems have no locks at all, which is no reason to refuse them.
  if (flock(file, LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK;
  // Its last user may have put another file in its place since it was opened here.
  struct stat ours, named;
  return fstat(file, &ours) == 0 && stat(path.c_str(), &named) == 0 && ours.st_ino == named.st_ino;
}

}  // namespace

LockedFile::LockedFile(const std::filesystem::path& path, Mode mode) {
  const std::lock_guard lock(descriptors_mutex);
  descriptors.insert(&file_);
  file_ = open(path.c_str(), O_RDWR | O_CLOEXEC | (mode == kNew ? O_CREAT | O_EXCL : 0), 0666);
  const int error = file_ < 0 ? errno : EBUSY;
  if (file_ >= 0 && try_to_lock(file_, path)) return;
  descriptors.erase(&file_);
  close(file_);
  throw std::system_error(error, std::generic_category());
}

LockedFile::~LockedFile() {
  const std::lock_guard lock(descriptors_mutex);
  descriptors.erase(&file_);
  flock(file_, LOCK_UN);  // A child that is just being started still has the descriptor.
  close(file_);
}

bool LockedFile::read_at(uint64_t offset, void* data, size_t bytes) const {
  for (size_t done = 0; done < bytes;) {
    char* rest = static_cast<char*>(data) + done;
    const ssize_t read = pread(file_, rest, bytes - done, off_t(offset + done));
    require(read >= 0);
    if (read == 0) return false;
    done += size_t(read);
  }
  return true;
}

void LockedFile::write_at(uint64_t offset, const void* data, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    const char* rest = static_cast<const char*>(data) + done;
    const ssize_t written = pwrite(file_, rest, bytes - done, off_t(offset + done));
    require(written > 0);
    done += size_t(written);
  }
}

void LockedFile::resize(uint64_t bytes) { require(ftruncate(file_, off_t(bytes)) == 0); }

void LockedFile::sync() {
#ifdef F_FULLFSYNC
  // On macOS, only this makes the drive keep the order of writes. Some file systems lack it.
  if (fcntl(file_, F_FULLFSYNC) == 0) return;
#endif
  require(fsync(file_) == 0);
}

#endif

void LockedFile::start_sync() {
#ifdef POSIX_FADV_DONTNEED
  posix_fadvise(file_, 0, 0, POSIX_FADV_DONTNEED);
#endif
}

}  // namespace coinsolve

#include "cache/locked_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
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

LockedFile::LockedFile(const std::filesystem::path& path) {
  const int flags = _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT;
  constexpr unsigned long kSharingViolation = 32;  // errno calls it a lack of permission
  _doserrno = 0;
  const int error = _wsopen_s(&file_, path.c_str(), flags, _SH_DENYWR, _S_IREAD | _S_IWRITE);
  if (error == 0) return;
  throw std::system_error(_doserrno == kSharingViolation ? EBUSY : error, std::generic_category());
}

LockedFile::~LockedFile() { _close(file_); }

void LockedFile::write_at(uint64_t offset, const void* data, size_t bytes) {
  require(_lseeki64(file_, int64_t(offset), SEEK_SET) >= 0);
  errno = ENOSPC;  // what a short write means
  require(bytes == 0 || _write(file_, data, unsigned(bytes)) == int(bytes));
}

void LockedFile::resize(uint64_t bytes) { require(_chsize_s(file_, int64_t(bytes)) == 0); }
void LockedFile::sync() { require(_commit(file_) == 0); }

#else

LockedFile::LockedFile(const std::filesystem::path& path)
    : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
  require(file_ >= 0);
  // Some file systems have no locks at all, which is no reason to refuse them.
  if (flock(file_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  close(file_);
  throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
}

LockedFile::~LockedFile() {
  flock(file_, LOCK_UN);  // A child forked meanwhile would keep the lock.
  close(file_);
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
void LockedFile::sync() { require(fsync(file_) == 0); }

#endif

void LockedFile::start_sync() {
#ifdef POSIX_FADV_DONTNEED
  posix_fadvise(file_, 0, 0, POSIX_FADV_DONTNEED);
#endif
}

}  // namespace coinsolve

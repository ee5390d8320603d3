#include "support/pages.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <new>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace coinsolve {
namespace {

constexpr size_t kCacheLine = 64;

// AddressSanitizer guards the edges of heap blocks only.
#ifdef COINSOLVE_SANITIZE
constexpr size_t kLargestHeapBlock = size_t{64} << 20;
#else
constexpr size_t kLargestHeapBlock = size_t{64} << 10;
#endif

// Not calloc, so that a test can make it fail.
void* heap_allocate(size_t bytes) { return std::memset(::operator new(bytes), 0, bytes); }
void heap_free(void* block, size_t) { ::operator delete(block); }

#ifdef _WIN32

void* system_allocate(size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}
void system_free(void* block, size_t) { VirtualFree(block, 0, MEM_RELEASE); }
void system_unmap(void* block, size_t) { UnmapViewOfFile(block); }

void* system_map(const std::filesystem::path& path, size_t& bytes) {
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                  nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return nullptr;
  void* view = nullptr;
  if (LARGE_INTEGER size; GetFileSizeEx(file, &size)) {
    bytes = size_t(size.QuadPart);
    if (const HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr)) {
      view = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
      CloseHandle(mapping);
    }
  }
  CloseHandle(file);
  return view;
}

#else

void* system_allocate(size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return block == MAP_FAILED ? nullptr : block;
}
void system_free(void* block, size_t bytes) { munmap(block, bytes); }
void system_unmap(void* block, size_t bytes) { munmap(block, bytes); }

void* system_map(const std::filesystem::path& path, size_t& bytes) {
  // Without O_NONBLOCK, a pipe under a table's name would hang the call.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return nullptr;
  void* view = MAP_FAILED;
  if (struct stat status; fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
    bytes = size_t(status.st_size);
    view = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, file, 0);
  }
  close(file);
  return view == MAP_FAILED ? nullptr : view;
}

#endif

// Tables are read at random, and huge pages spare most of the address translation.
void ask_for_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace

Pages::Pages(size_t bytes) : size_(bytes) {
  const bool huge = bytes >= kHugePage;
  const size_t alignment = huge ? kHugePage : kCacheLine;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  const size_t padded = bytes + alignment;
  if (bytes <= kLargestHeapBlock) {
    block_ = {heap_allocate(padded), {heap_free, padded}};
  } else {
    block_ = {system_allocate(padded), {system_free, padded}};
  }
  if (!block_) throw std::bad_alloc();
  const size_t misalignment = reinterpret_cast<uintptr_t>(block_.get()) % alignment;
  data_ = static_cast<char*>(block_.get()) + (alignment - misalignment) % alignment;
  if (huge) ask_for_huge_pages(data_, bytes);
}

double Pages::footprint(double bytes) {
  return bytes < kHugePage ? bytes : std::ceil(bytes / kHugePage) * kHugePage;
}

std::optional<Pages> Pages::map_file(const std::filesystem::path& path) {
  Pages pages;
  pages.data_ = static_cast<char*>(system_map(path, pages.size_));
  if (!pages.data_) return std::nullopt;
  pages.block_ = {pages.data_, {system_unmap, pages.size_}};
  ask_for_huge_pages(pages.data_, pages.size_);
  return pages;
}

}  // namespace coinsolve

#include "cache/disk_cache.hpp"

#include <algorithm>
#include <random>
#include <string_view>

#include "cache/table_file.hpp"

namespace coinsolve::disk_cache {
namespace {

namespace fs = std::filesystem;

// '#' stands for a hexadecimal digit.
constexpr std::string_view kTableName = "coinsolve-################.table";
constexpr std::string_view kDraftName = "coinsolve-################.draft";

bool matches(const fs::path& path, std::string_view pattern) {
  const auto name = path.filename().native();
  return std::equal(name.begin(), name.end(), pattern.begin(), pattern.end(), [](auto c, char p) {
    return p == '#' ? (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') : int(c) == p;
  });
}

fs::path path_for(const Budget& budget, std::string_view pattern, uint64_t number) {
  std::string name(pattern);
  for (char& c : name) {
    if (c != '#') continue;
    c = "0123456789abcdef"[number >> 60];
    number <<= 4;
  }
  return budget.cache().path / name;
}

fs::path table_path(const std::string& key, const Budget& budget) {
  return path_for(budget, kTableName, hash_block(key.data(), key.size()));
}

// A file under a name of its own, so that racing writers never mix. It is gone unless renamed.
struct Draft {
  fs::path path;

  explicit Draft(const Budget& budget) {
    std::random_device entropy;
    path = path_for(budget, kDraftName, uint64_t{entropy()} << 32 | entropy());
  }
  ~Draft() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
};

void make_room(uint64_t wanted, const CacheFolder& folder) {
  const auto files = list(folder.path);
  for (const File& file : files) wanted += file.bytes;
  for (const File& file : files) {
    if (wanted <= folder.cap) return;
    std::error_code ignored;
    if (fs::remove(file.path, ignored)) wanted -= file.bytes;
  }
}

}  // namespace

std::vector<File> list(const fs::path& folder) {
  std::vector<File> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!matches(entry->path(), kTableName) && !matches(entry->path(), kDraftName)) continue;
    std::error_code gone;
    if (!fs::is_regular_file(entry->symlink_status(gone))) continue;
    const uint64_t bytes = entry->file_size(gone);
    if (!gone) files.push_back({entry->path(), bytes, entry->last_write_time(gone)});
  }
  std::sort(files.begin(), files.end(), [](auto& a, auto& b) { return a.last_use < b.last_use; });
  return files;
}

Catalogue catalogue(const Budget& budget) {
  Catalogue keys;
  for (const File& file : list(budget.cache().path)) {
    const auto key = table_file::read_key(file.path);
    if (key && file.path == table_path(*key, budget)) keys.insert(*key);
  }
  return keys;
}

bool seems_to_hold(const std::string& key, const Budget& budget) {
  std::error_code ignored;
  return !budget.cache().path.empty() && fs::is_regular_file(table_path(key, budget), ignored);
}

std::optional<Pages> load(const std::string& key, size_t bytes, Budget& budget) {
  if (budget.cache().path.empty()) return std::nullopt;
  const fs::path path = table_path(key, budget);
  auto payload = table_file::read(path, key, bytes, budget);
  std::error_code ignored;
  if (payload) fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return payload;
}

void save(const std::string& key, const Pages& payload, Budget& budget) {
  const CacheFolder& folder = budget.cache();
  const uint64_t bytes = table_file::kHeaderBytes + payload.size();
  if (folder.path.empty() || bytes > folder.cap) return;
  std::error_code error;
  fs::create_directories(folder.path, error);
  // Some file systems flush the whole draft when a rename replaces a file.
  fs::remove(table_path(key, budget), error);
  make_room(bytes, folder);
  const Draft draft(budget);
  if (!table_file::write(draft.path, key, payload, budget)) return;
  fs::rename(draft.path, table_path(key, budget), error);
}

}  // namespace coinsolve::disk_cache

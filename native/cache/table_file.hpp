// One stored table. Format version 1, in the machine's byte order:
//
//   offset  bytes
//        0      8   "COINSOLV"
//        8      8   format version
//       16      8   size of the payload
//       24      8   checksum of the payload
//       32    224   the key that says which table this is, padded with zeros
//      256          the payload
#pragma once

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <string_view>
#include <vector>

#include "cache/checksum.hpp"
#include "support/workers.hpp"

namespace coinsolve::table_file {

constexpr size_t kHeaderBytes = 256;
constexpr size_t kBlockBytes = size_t{1} << 20;

struct Header {
  std::array<char, 8> magic{'C', 'O', 'I', 'N', 'S', 'O', 'L', 'V'};
  uint64_t version = 1;
  uint64_t bytes = 0;
  uint64_t checksum = 0;
  std::array<char, 224> key{};

  bool operator==(const Header&) const = default;
};
static_assert(sizeof(Header) == kHeaderBytes);

inline uint64_t checksum(const Pages& payload, Budget& budget) {
  std::vector<uint64_t> blocks((payload.size() + kBlockBytes - 1) / kBlockBytes);
  for_slices(budget, budget.threads(), payload.size(), kBlockBytes, [&](size_t begin, size_t end) {
    blocks[begin / kBlockBytes] = hash_block(payload.as<char>() + begin, end - begin);
  });
  uint64_t hash = 0;
  for (const uint64_t block : blocks) hash = absorb(hash, block);
  return hash;
}

inline Header header_for(const std::string& key, size_t bytes, uint64_t sum) {
  Header header{.bytes = bytes, .checksum = sum};
  if (key.size() > header.key.size()) throw std::logic_error("a table's key is too long");
  std::copy(key.begin(), key.end(), header.key.begin());
  return header;
}

// The payload, mapped, or nothing unless every byte of the file is as it should be.
inline std::optional<Pages> read(const std::filesystem::path& path, const std::string& key,
                                 size_t bytes, Budget& budget) {
  auto file = Pages::map_file(path);
  if (!file || file->size() != kHeaderBytes + bytes) return std::nullopt;
  const Header found = *file->as<Header>();
  if (found != header_for(key, bytes, found.checksum)) return std::nullopt;
  file->drop_front(kHeaderBytes);
  // Release 1.0 could store a table in which no state was ever reached. A true table of zeros is
  // tiny, and costs nothing to build again.
  const std::string_view payload(file->as<char>(), bytes);
  if (payload.find_first_not_of('\0') == payload.npos) return std::nullopt;
  if (checksum(*file, budget) != found.checksum) return std::nullopt;
  return file;
}

// What the header says that the file holds. Nothing unless it is a header of this version.
inline std::optional<std::string> read_key(const std::filesystem::path& path) {
  Header found;
  std::ifstream in(path, std::ios::binary);
  if (!in.read(reinterpret_cast<char*>(&found), sizeof found)) return std::nullopt;
  const std::string key(found.key.begin(), std::find(found.key.begin(), found.key.end(), '\0'));
  if (found != header_for(key, found.bytes, found.checksum)) return std::nullopt;
  return key;
}

// False if the disk refused any of it.
inline bool write(const std::filesystem::path& path, const std::string& key, const Pages& payload,
                  Budget& budget) {
  const Header header = header_for(key, payload.size(), checksum(payload, budget));
  std::ofstream out(path, std::ios::binary);
  out.write(reinterpret_cast<const char*>(&header), sizeof header);
  // Linux can map a file with huge pages only where each was written whole.
  for (size_t at = 0, end; at < payload.size() && out; at = end) {
    budget.poll();
    end = std::min(payload.size(), at + Pages::kHugePage - (at + kHeaderBytes) % Pages::kHugePage);
    out.write(payload.as<char>() + at, std::streamsize(end - at));
  }
  out.close();
  return bool(out);
}

}  // namespace coinsolve::table_file

// The file in which a long search keeps its work. Format version 1 is a run of 64-bit words in the
// machine's byte order:
//
//   "COINCHKP" | version | saved bytes | growing | checksum | record | record | ...
//
// A record is its length in words, then those words. The first holds the question as text, padded
// with zeros. The others are the search's own. While `growing` is 1, more may follow the saved
// bytes, and is ignored. The checksum covers the saved records and `growing`.
//
// Whenever the process or the machine dies, the file holds all of one save. `save` renames a whole
// new file over the old, and `commit` takes effect with one write of the header.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cache/locked_file.hpp"
#include "support/budget.hpp"

namespace coinsolve {

// For one thread at a time. Every failure is an InputError, and leaves the last save as it was.
class Checkpoint {
 public:
  using Record = std::span<const uint64_t>;
  static constexpr size_t kLongestRecord = 1 << 20;
  static constexpr std::chrono::seconds kBetweenSaves{30};

  explicit Checkpoint(std::filesystem::path path) : path_(std::move(path)) {}

  // Locks the file until `close`, and starts one if there is none. `question` holds all that the
  // saved work depends on. Throws if the file is damaged, in use or for another question.
  void open(const std::string& question, Budget& budget);
  // Runs a search to its answer, and `save` however that ends. The work stays in the file even
  // then, since the answer may yet be lost on its way to the user.
  void run(const std::function<void()>& search, const std::function<void()>& save);
  // Deletes the file if the search has its answer and that has arrived.
  void close(bool has_arrived) noexcept;

  // Calls `use` for each saved record in turn, until it returns false.
  void read(const std::function<bool(Record)>& use) const;
  // For a search that cannot make sense of them.
  [[noreturn]] void refuse_records() const;

  bool is_due() const { return Clock::now() - last_save_ >= kBetweenSaves; }
  // Replaces all records.
  void save(const std::vector<Record>& records);

  // For work too large to write again and again: adds a record, which the next `commit` saves.
  void append(Record record);
  void commit();
  uint64_t bytes() const { return end_.bytes; }
  uint64_t unsaved_bytes() const { return end_.bytes - saved_.bytes; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Header {
    std::array<char, 8> magic{'C', 'O', 'I', 'N', 'C', 'H', 'K', 'P'};
    uint64_t version = 1, bytes = 0, growing = 0, checksum = 0;

    bool operator==(const Header&) const = default;
  };
  // The file up to the end of some record.
  struct Extent {
    uint64_t bytes = sizeof(Header), hash = 0;

    void add(Record record);
    Header header(bool growing) const;
  };

  void verify(Budget& budget);
  bool read_at(uint64_t offset, void* data, size_t bytes) const;
  void read_up_to(uint64_t bytes, const std::function<bool(Record)>& use) const;
  void write_new(const std::filesystem::path& path, const std::vector<Record>& records);
  static void write(LockedFile& file, Extent& end, Record record);
  static void write(LockedFile& file, const Header& header);
  void access(const char* verb, const std::function<void()>& work) const;
  [[noreturn]] void refuse(const std::string& why) const;

  std::filesystem::path path_;
  std::vector<uint64_t> question_;
  std::unique_ptr<LockedFile> file_;
  bool is_answered_ = false;
  Extent saved_, end_;
  Clock::time_point last_save_ = Clock::now();
};

}  // namespace coinsolve

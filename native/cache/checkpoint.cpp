#include "cache/checkpoint.hpp"

#include <algorithm>
#include <random>

#include "cache/checksum.hpp"
#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDamaged = "is damaged; delete it to start again";

// Windows can neither rename nor delete an open file.
#ifdef _WIN32
constexpr bool kOpenFilesStay = true;
#else
constexpr bool kOpenFilesStay = false;
#endif

std::vector<uint64_t> as_words(const std::string& text) {
  std::vector<uint64_t> words(text.size() / sizeof(uint64_t) + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

void discard(const fs::path& path) noexcept {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace

void Checkpoint::Extent::add(Record record) {
  bytes += sizeof(uint64_t) + record.size_bytes();
  hash =
      absorb(hash, hash_block(reinterpret_cast<const char*>(record.data()), record.size_bytes()));
}

Checkpoint::Header Checkpoint::Extent::header(bool growing) const {
  return {.bytes = bytes, .growing = growing, .checksum = absorb(hash, growing)};
}

void Checkpoint::open(const std::string& question, Budget& budget) {
  question_ = as_words(question);
  access("written", [&] {
    if (!fs::exists(path_)) return write_new(path_, {});
    if (!fs::is_regular_file(path_)) refuse("is not a file");
    file_ = std::make_unique<LockedFile>(path_, LockedFile::kExisting);
    verify(budget);
  });
}

void Checkpoint::run(const std::function<void()>& search, const std::function<void()>& save) {
  try {
    search();
  } catch (...) {
    save();
    throw;
  }
  is_answered_ = true;
  try {
    save();
  } catch (const InputError&) {
    // A write that fails is no reason to lose the answer.
  }
}

void Checkpoint::close(bool has_arrived) noexcept {
  const bool is_spent = file_ && is_answered_ && has_arrived;
  if (kOpenFilesStay) file_.reset();
  if (is_spent) discard(path_);
  file_.reset();
}

void Checkpoint::verify(Budget& budget) {
  Header header;
  if (!read_at(0, &header, sizeof header) || header.magic != Header().magic) {
    refuse("is damaged, or is not a checkpoint; delete it or name another file");
  }
  if (header.version != Header().version) refuse("is damaged, or from a later release");
  bool is_our_question = false;
  Pacer pacer(budget);
  read_up_to(header.bytes, [&](Record record) {
    if (end_.bytes == sizeof(Header)) {
      is_our_question =
          std::equal(record.begin(), record.end(), question_.begin(), question_.end());
    }
    end_.add(record);
    pacer.tick(int64_t(record.size() / 64));
    return true;
  });
  char next = 0;
  const bool has_tail = read_at(end_.bytes, &next, 1);
  if (header != end_.header(header.growing) || (has_tail && !header.growing)) refuse(kDamaged);
  if (!is_our_question) refuse("is for another question; delete it or name another file");
  saved_ = end_;
}

bool Checkpoint::read_at(uint64_t offset, void* data, size_t bytes) const {
  bool is_whole = false;
  access("read", [&] { is_whole = file_->read_at(offset, data, bytes); });
  return is_whole;
}

void Checkpoint::read_up_to(uint64_t bytes, const std::function<bool(Record)>& use) const {
  std::vector<uint64_t> record;
  for (uint64_t at = sizeof(Header); at < bytes; at += (1 + record.size()) * sizeof(uint64_t)) {
    uint64_t length = 0;
    if (!read_at(at, &length, sizeof length) || length > kLongestRecord) refuse(kDamaged);
    record.resize(length);
    if (!read_at(at + sizeof length, record.data(), length * sizeof(uint64_t))) refuse(kDamaged);
    if (!use(record)) return;
  }
}

// The checksum is taken again, in case the file was changed after it was verified.
void Checkpoint::read(const std::function<bool(Record)>& use) const {
  Extent seen;
  read_up_to(saved_.bytes, [&](Record record) {
    const bool is_question = seen.bytes == sizeof(Header);
    seen.add(record);
    if (seen.bytes >= saved_.bytes && seen.hash != saved_.hash) refuse(kDamaged);
    return is_question || use(record);
  });
}

void Checkpoint::refuse_records() const { refuse(kDamaged); }

// The draft is locked before it takes the file's place, so no other search can come between.
void Checkpoint::save(const std::vector<Record>& records) {
  access("written", [&] {
    write_new(fs::path(path_) += ".draft" + std::to_string(std::random_device()()), records);
  });
  last_save_ = Clock::now();
}

void Checkpoint::write_new(const fs::path& path, const std::vector<Record>& records) {
  auto file = std::make_unique<LockedFile>(path, LockedFile::kNew);
  Extent end;
  try {
    write(*file, end, question_);
    for (const Record record : records) write(*file, end, record);
    write(*file, end.header(false));
    if (path != path_) {
      if (kOpenFilesStay) {
        file.reset();
        file_.reset();
      }
      fs::rename(path, path_);
    }
  } catch (...) {
    file.reset();
    discard(path);
    throw;
  }
  file_ = file ? std::move(file) : std::make_unique<LockedFile>(path_, LockedFile::kExisting);
  saved_ = end_ = end;
}

void Checkpoint::append(Record record) {
  if (!file_) refuse("could not be opened again after a save");
  access("written", [&] {
    if (unsaved_bytes() == 0) write(*file_, saved_.header(true));
    write(*file_, end_, record);
    file_->start_sync();
  });
}

void Checkpoint::commit() {
  last_save_ = Clock::now();
  if (!file_ || unsaved_bytes() == 0) return;
  access("written", [&] {
    file_->resize(end_.bytes);  // A run that was killed may have left more.
    file_->sync();
    write(*file_, end_.header(false));
    saved_ = end_;
  });
}

void Checkpoint::write(LockedFile& file, Extent& end, Record record) {
  COINSOLVE_ASSERT(record.size() <= kLongestRecord);
  const uint64_t length = record.size();
  file.write_at(end.bytes, &length, sizeof length);
  file.write_at(end.bytes + sizeof length, record.data(), record.size_bytes());
  end.add(record);
}

void Checkpoint::write(LockedFile& file, const Header& header) {
  file.write_at(0, &header, sizeof header);
  file.sync();
}

void Checkpoint::access(const char* verb, const std::function<void()>& work) const {
  try {
    work();
  } catch (const std::system_error& error) {
    const std::error_code code = error.code();
    if (code == std::errc::device_or_resource_busy || code == std::errc::file_exists) {
      refuse("is in use by another search");
    }
    // Windows words its own errors in a local encoding, which Python could not read.
    refuse(std::string("cannot be ") + verb + ": " + code.default_error_condition().message());
  }
}

void Checkpoint::refuse(const std::string& why) const {
  const std::u8string name = path_.u8string();
  throw InputError("the checkpoint " + std::string(name.begin(), name.end()) + " " + why);
}

}  // namespace coinsolve

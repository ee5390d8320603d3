#include "cache/checkpoint.hpp"

#include <algorithm>
#include <fstream>

#include "cache/checksum.hpp"
#include "support/assert.hpp"
#include "support/errors.hpp"

namespace coinsolve {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDamaged = "is damaged; delete it to start again";

std::vector<uint64_t> as_words(const std::string& text) {
  std::vector<uint64_t> words(text.size() / sizeof(uint64_t) + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

bool read_into(void* data, size_t bytes, std::ifstream& in) {
  return bool(in.read(static_cast<char*>(data), std::streamsize(bytes)));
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

Checkpoint::Checkpoint(fs::path path, const std::string& question, Budget& budget)
    : path_(std::move(path)), draft_(fs::path(path_) += ".partial"), question_(as_words(question)) {
  writing([&] {
    if (fs::exists(path_)) {
      if (!fs::is_regular_file(path_)) refuse("is not a file");
      file_.emplace(path_);
      verify(budget);
    }
    const LockedFile trial(draft_);
  });
  discard(draft_);
}

void Checkpoint::verify(Budget& budget) {
  std::ifstream in(path_, std::ios::binary);
  Header header;
  if (!read_into(&header, sizeof header, in) || header.magic != Header().magic) {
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
  const bool has_tail = fs::file_size(path_) != end_.bytes;
  if (header != end_.header(header.growing) || (has_tail && !header.growing)) refuse(kDamaged);
  if (!is_our_question) refuse("is for another question; delete it or name another file");
  saved_ = end_;
}

void Checkpoint::read_up_to(uint64_t bytes, const std::function<bool(Record)>& use) const {
  std::ifstream in(path_, std::ios::binary);
  in.seekg(sizeof(Header));
  std::vector<uint64_t> record;
  for (uint64_t at = sizeof(Header); at < bytes; at += (1 + record.size()) * sizeof(uint64_t)) {
    uint64_t length = 0;
    if (!read_into(&length, sizeof length, in) || length > kLongestRecord) refuse(kDamaged);
    record.resize(length);
    if (!read_into(record.data(), length * sizeof(uint64_t), in)) refuse(kDamaged);
    if (!use(record)) return;
  }
}

// The checksum is taken again, in case the file was replaced after it was verified.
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

void Checkpoint::save(const std::vector<Record>& records) {
  writing([&] {
    Extent end;
    discard(draft_);
    {
      LockedFile draft(draft_);
      write(draft, end, question_);
      for (const Record record : records) write(draft, end, record);
      write(draft, end.header(false));
    }
    file_.reset();  // Windows cannot replace an open file.
    fs::rename(draft_, path_);
    file_.emplace(path_);
    saved_ = end_ = end;
  });
  last_save_ = Clock::now();
}

void Checkpoint::append(Record record) {
  COINSOLVE_ASSERT(file_.has_value());
  writing([&] {
    if (unsaved_bytes() == 0) write(*file_, saved_.header(true));
    write(*file_, end_, record);
    file_->start_sync();
  });
}

void Checkpoint::commit() {
  last_save_ = Clock::now();
  if (unsaved_bytes() == 0) return;
  writing([&] {
    file_->resize(end_.bytes);  // A run that was killed may have left more.
    file_->sync();
    write(*file_, end_.header(false));
    saved_ = end_;
  });
}

void Checkpoint::remove() noexcept {
  file_.reset();
  discard(path_);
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

void Checkpoint::writing(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::device_or_resource_busy) refuse("is in use by another search");
    discard(draft_);
    // Windows words its own errors in a local encoding, which Python could not read.
    refuse("cannot be written: " + error.code().default_error_condition().message());
  }
}

void Checkpoint::refuse(const std::string& why) const {
  const std::u8string name = path_.u8string();
  throw InputError("the checkpoint " + std::string(name.begin(), name.end()) + " " + why);
}

}  // namespace coinsolve

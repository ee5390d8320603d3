#include "fight/checkpoint.hpp"

#include <algorithm>
#include <utility>

namespace coinsolve::fight {
namespace {

// Cheaper answers are a third of all, and cost a resumed search few nodes to prove again.
constexpr uint64_t kLeastNodes = 3;
constexpr uint64_t kMostDoublings = 12;
constexpr size_t kWordsARecord = 1 << 17;  // Small writes cost more for each word.
constexpr std::chrono::seconds kBetweenWrites{1};
// Little enough for the disk to take in a moment, so that a search still stops promptly.
constexpr uint64_t kMostUnsavedBytes = 64 << 20;

std::string describe(const std::string& task, const Position& position) {
  const Game& game = position.game;
  std::string text = "FIGHT " + task + "; rule " + std::to_string(int(game.rule)) + "; turn " +
                     std::to_string(position.turn);
  const auto add = [&](const char* name, const Pile& pile) {
    text += name;
    for (const int32_t value : game.values_of(pile)) text += ' ' + std::to_string(value);
  };
  for (int seat = 0; seat < game.seats; ++seat) add("; hand", position.hands[seat]);
  add("; table", position.table);
  return text;
}

}  // namespace

ProofCheckpoint::ProofCheckpoint(Checkpoint& file, const std::string& task,
                                 const Position& position, Budget& budget)
    : file_(file), memory_(budget.memory()) {
  file.open(describe(task, position), budget);
  bool is_new = true;
  file_.read([&](Checkpoint::Record record) {
    if (record.size() < subject_.size()) file_.refuse_records();
    std::copy_n(record.begin(), subject_.size(), subject_.begin());
    verdicts_.assign(record.begin() + subject_.size(), record.end());
    is_new = false;
    return false;
  });
  if (is_new) start_afresh();
}

std::optional<bool> ProofCheckpoint::verdict(Seats team) const {
  for (const uint64_t verdict : verdicts_) {
    if (verdict / 2 == team) return verdict % 2 == 1;
  }
  return std::nullopt;
}

void ProofCheckpoint::record_verdict(Seats team, bool wins) {
  verdicts_.push_back(2 * team + wins);
  start_afresh();
}

void ProofCheckpoint::begin(const Query& query, size_t key_words) {
  finish_writing();
  const Subject subject{query.team, uint64_t(query.range), key_words};
  if (std::exchange(subject_, subject) != subject) start_afresh();
  set_least_nodes();
}

uint64_t ProofCheckpoint::most_entries() const {
  return file_.bytes() / sizeof(uint64_t) / subject_.back();
}

void ProofCheckpoint::read(const std::function<void(Checkpoint::Record)>& use) const {
  bool is_first = true;
  file_.read([&](Checkpoint::Record record) {
    if (std::exchange(is_first, false)) return true;
    if (record.size() % subject_.back() != 0) file_.refuse_records();
    use(record);
    return true;
  });
}

void ProofCheckpoint::add(Checkpoint::Record entries) {
  const std::lock_guard lock(mutex_);
  pending_.insert(pending_.end(), entries.begin(), entries.end());
  if (pending_.size() >= kWordsARecord || Clock::now() - last_write_ >= kBetweenWrites) {
    start_writing();
  }
}

void ProofCheckpoint::run(const std::function<void()>& search) {
  file_.run(search, [&] {
    finish_writing();
    if (!pending_.empty()) file_.append(std::exchange(pending_, {}));
    file_.commit();
  });
}

void ProofCheckpoint::start_afresh() {
  finish_writing();
  std::vector<uint64_t> first(subject_.begin(), subject_.end());
  first.insert(first.end(), verdicts_.begin(), verdicts_.end());
  pending_.clear();
  file_.save({first});
}

// On a thread of its own, so that the search does not wait for the disk.
void ProofCheckpoint::start_writing() {
  finish_writing();
  set_least_nodes();
  last_write_ = Clock::now();
  writing_ = std::async([this, record = std::exchange(pending_, {})] {
    if (!record.empty()) file_.append(record);
    if (file_.is_due() || file_.unsaved_bytes() >= kMostUnsavedBytes) {
      file_.commit();
    }
  });
}

void ProofCheckpoint::finish_writing() {
  if (writing_.valid()) writing_.get();
}

// A table can take back only so many entries. So each time the file has grown by a quarter of the
// memory, an entry needs twice the nodes, and the file grows about half as fast.
void ProofCheckpoint::set_least_nodes() {
  const uint64_t quarters = file_.bytes() / (memory_ / 4 + 1);
  least_nodes_ = kLeastNodes << std::min<uint64_t>(quarters, kMostDoublings);
}

}  // namespace coinsolve::fight

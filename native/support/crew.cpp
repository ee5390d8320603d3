#include "support/crew.hpp"

#include <chrono>

#include "support/workers.hpp"

namespace coinsolve {

void Crew::run(int threads, const std::function<void()>& lead) {
  const auto dismiss = [&] {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
    work_to_do_.notify_all();
  };
  run_workers(budget_, threads, [&](int worker) {
    if (worker > 0) return help();
    try {
      lead();
    } catch (...) {
      dismiss();
      throw;
    }
    dismiss();
  });
}

void Crew::share(size_t parts) {
  std::unique_lock lock(mutex_);
  untaken_ = parts;
  unfinished_ = parts;
  if (parts > 1) work_to_do_.notify_all();
  while (unfinished_ > 0) {
    if (untaken_ > 0) {
      do_next_part(lock);
    } else {
      all_done_.wait_for(lock, std::chrono::milliseconds(10));
    }
    lock.unlock();
    budget_.poll();  // also throws if another thread's part has failed
    lock.lock();
  }
}

void Crew::help() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_to_do_.wait(lock, [&] { return untaken_ > 0 || dismissed_; });
    if (dismissed_) return;
    do_next_part(lock);
  }
}

void Crew::do_next_part(std::unique_lock<std::mutex>& lock) {
  const size_t part = --untaken_;
  lock.unlock();
  do_part_(part);
  lock.lock();
  if (--unfinished_ == 0) all_done_.notify_one();
}

}  // namespace coinsolve

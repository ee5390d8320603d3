// Threads that share many short jobs. On a busy machine a new thread may wait for milliseconds, so
// these start once, and a job waits only for those that have taken a part of it.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

#include "support/budget.hpp"

namespace coinsolve {

class Crew {
 public:
  Crew(Budget& budget, std::function<void(size_t)> do_part)
      : budget_(budget), do_part_(std::move(do_part)) {}

  // Runs `lead` on the calling thread, while up to `threads - 1` others stand by. Call it once.
  void run(int threads, const std::function<void()>& lead);
  // For `lead`: has the parts from 0 up to `parts` done, polling between its own.
  void share(size_t parts);

 private:
  void help();
  void do_next_part(std::unique_lock<std::mutex>& lock);

  Budget& budget_;
  const std::function<void(size_t)> do_part_;
  std::mutex mutex_;
  std::condition_variable work_to_do_, all_done_;
  size_t untaken_ = 0, unfinished_ = 0;
  bool dismissed_ = false;
};

}  // namespace coinsolve

#include "support/workers.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <vector>

namespace coinsolve {

void run_workers(Budget& budget, int count, const std::function<void(int)>& work) {
  if (count <= 1) return work(0);

  std::mutex mutex;
  std::condition_variable one_finished;
  size_t finished = 0;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& task) {
    try {
      task();
    } catch (const Cancelled&) {
      // The worker that failed first has stored the cause.
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
      budget.cancel();
    }
  };

  std::vector<std::thread> helpers;
  helpers.reserve(size_t(count));
  for (int worker = 1; worker < count; ++worker) {
    try {
      helpers.emplace_back([&, worker] {
        guarded([&] { work(worker); });
        const std::lock_guard lock(mutex);
        ++finished;
        one_finished.notify_one();
      });
    } catch (const std::exception&) {
      break;  // The system has no more threads to give, which only costs time.
    }
  }

  guarded([&] {
    work(0);
    // Only this thread can hear Ctrl-C, so it keeps polling while it waits.
    for (;; budget.poll()) {
      std::unique_lock lock(mutex);
      const auto all_finished = [&] { return finished == helpers.size(); };
      if (one_finished.wait_for(lock, std::chrono::milliseconds(10), all_finished)) return;
    }
  });
  for (auto& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

void for_slices(Budget& budget, int threads, size_t size, size_t grain,
                const std::function<void(size_t, size_t)>& work) {
  std::atomic<size_t> next{0};
  const size_t slices = (size + grain - 1) / grain;
  run_workers(budget, int(std::min(size_t(threads), slices)), [&](int) {
    for (size_t begin; (begin = next.fetch_add(grain)) < size;) {
      budget.poll();
      work(begin, std::min(size, begin + grain));
    }
  });
}

void make_resident(const Pages& zeroed, Budget& budget) {
  for_slices(budget, budget.threads(), zeroed.size(), Pages::kHugePage,
             [&](size_t begin, size_t) { zeroed.as<volatile char>()[begin] = 0; });
}

}  // namespace coinsolve

// Threads that live no longer than one call, so that a forked child never waits for a lost pool.
#pragma once

#include <cstddef>
#include <functional>

#include "support/budget.hpp"
#include "support/pages.hpp"

namespace coinsolve {

// Runs `work(worker)` on up to `count` threads, the caller's among them as worker 0. The system
// may grant fewer, so any one worker must be able to finish the job. The first exception cancels
// the others and is thrown again here.
void run_workers(Budget& budget, int count, const std::function<void(int)>& work);

// Runs `work(begin, end)` over [0, size) in slices of `grain`, polling between them.
void for_slices(Budget& budget, int threads, size_t size, size_t grain,
                const std::function<void(size_t, size_t)>& work);

// Touches fresh pages on all threads. Left to themselves, threads that work side by side meet on
// each new huge page, and each waits while the system clears it.
void make_resident(const Pages& zeroed, Budget& budget);

}  // namespace coinsolve

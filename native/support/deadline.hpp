#pragma once

#include <chrono>

namespace coinsolve {

// The end of a stretch of time that starts now. It may be infinitely far off.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double seconds_spent() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }
  double seconds_left() const { return seconds_ - seconds_spent(); }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  double seconds_;
};

}  // namespace coinsolve

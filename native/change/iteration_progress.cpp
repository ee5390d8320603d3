#include "change/iteration_progress.hpp"

#include <algorithm>

namespace coinsolve::change {
namespace {

constexpr size_t kFewestSamples = 8, kMostSamples = 512;
constexpr uint64_t kReportsPerForecast = 32;

}  // namespace

// A search pauses whenever stronger tables may pay, which can be in every iteration. So its samples
// must outlast a pause.
void IterationProgress::begin(int threshold, Prefix open) {
  if (open == 0 || threshold != point_.threshold) {
    is_sampled_from_start_ = open == 0;
    samples_.clear();
    reports_per_sample_ = 1;
  }
  point_.threshold = threshold;
  point_.open = begun_at_ = open;
  by_worker_.clear();
  reports_ = 0;
}

void IterationProgress::end() {
  if (!is_sampled_from_start_ || samples_.size() < kFewestSamples) return;
  std::sort(samples_.begin(), samples_.end());
  point_.quantiles = samples_;
}

// Subtrees are claimed in order, so any that no worker has yet lies after all that they report.
void IterationProgress::report(size_t worker, Prefix open) {
  const std::lock_guard lock(mutex_);
  if (worker >= by_worker_.size()) by_worker_.resize(worker + 1, kPastAllPrefixes);
  by_worker_[worker] = open;
  const Prefix least = *std::min_element(by_worker_.begin(), by_worker_.end());
  if (least != kPastAllPrefixes) point_.open = std::max(point_.open, least);

  if (reports_ == 0) seconds_before_ = budget_.seconds_spent();
  if (++reports_ % reports_per_sample_ == 0) samples_.push_back(open);
  if (samples_.size() == kMostSamples) {
    for (size_t i = 0; i < kMostSamples / 2; ++i) samples_[i] = samples_[2 * i + 1];
    samples_.resize(kMostSamples / 2);
    reports_per_sample_ *= 2;
  }
  if (reports_ % kReportsPerForecast != 0) return;
  if (is_forecasting) forecast();
  if (listener) listener();
}

void IterationProgress::forecast() {
  const std::vector<Prefix>& all = point_.quantiles;
  const auto first = std::upper_bound(all.begin(), all.end(), begun_at_);
  const auto now = std::upper_bound(all.begin(), all.end(), point_.open);
  if (now == first) return;
  const double seconds = budget_.seconds_spent() - seconds_before_;
  budget_.forecast(seconds * double(all.end() - now) / double(now - first));
}

}  // namespace coinsolve::change

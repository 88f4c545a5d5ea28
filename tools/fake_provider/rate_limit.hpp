#pragma once

#include <algorithm>
#include <deque>
#include <utility>

namespace winnow::fake {

/// A limit as providers enforce it: a token bucket, or a sliding window.
class RateLimit {
 public:
  double a_minute = 0;        ///< 0 for no limit.
  double burst_seconds = 2;   ///< The bucket holds this long's quota.
  double window_seconds = 0;  ///< If set, a sliding window of this length replaces the bucket.

  /// Seconds until `amount` would be allowed; 0 if it is now.
  double wait(double amount, double now) {
    if (a_minute <= 0) return 0;
    double excess = used(now) + std::min(amount, capacity()) - capacity();
    if (excess <= 1e-9) return 0;
    if (window_seconds <= 0) return excess * 60 / a_minute;
    for (const auto& [time, taken] : window_) {
      excess -= taken;
      if (excess <= 1e-9) return time + window_seconds - now;
    }
    return window_seconds;
  }

  void take(double amount, double now) {
    if (a_minute <= 0) return;
    used_ = used(now) + amount;
    if (window_seconds > 0) window_.emplace_back(now, amount);
  }

  double remaining(double now) { return std::max(capacity() - used(now), 0.0); }

 private:
  double capacity() const { return a_minute / 60 * (window_seconds > 0 ? window_seconds : burst_seconds); }

  double used(double now) {
    if (window_seconds <= 0) used_ = std::clamp(used_ - (now - updated_at_) * a_minute / 60, 0.0, capacity());
    for (; !window_.empty() && window_.front().first <= now - window_seconds; window_.pop_front()) {
      used_ -= window_.front().second;
    }
    updated_at_ = now;
    return used_;
  }

  double used_ = 0;
  double updated_at_ = 0;
  std::deque<std::pair<double, double>> window_;
};

}  // namespace winnow::fake

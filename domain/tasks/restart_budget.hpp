#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <optional>

namespace winnow {

/// When to restart one actor, and when to give up.
class RestartBudget {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr std::size_t max_deaths = 30;
  static constexpr std::chrono::minutes window{2};

  /// The wait before the restart, which grows with recent deaths. Empty once there are too many.
  std::optional<std::chrono::milliseconds> on_death(Clock::time_point now) {
    while (!deaths_.empty() && now - deaths_.front() > window) deaths_.pop_front();
    deaths_.push_back(now);
    if (deaths_.size() > max_deaths) return std::nullopt;
    return std::chrono::milliseconds(50) * (1 << std::min<std::size_t>(deaths_.size() - 1, 6));
  }

 private:
  std::deque<Clock::time_point> deaths_;
};

}  // namespace winnow

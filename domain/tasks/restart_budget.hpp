#pragma once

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
  std::optional<std::chrono::milliseconds> on_death(Clock::time_point now);

 private:
  std::deque<Clock::time_point> deaths_;
};

}  // namespace winnow

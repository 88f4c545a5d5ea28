#include "domain/tasks/restart_budget.hpp"

#include <algorithm>

namespace winnow {

std::optional<std::chrono::milliseconds> RestartBudget::on_death(Clock::time_point now) {
  while (!deaths_.empty() && now - deaths_.front() > window) deaths_.pop_front();
  deaths_.push_back(now);
  if (deaths_.size() > max_deaths) return std::nullopt;
  return std::chrono::milliseconds(50) * (1 << std::min<std::size_t>(deaths_.size() - 1, 6));
}

}  // namespace winnow

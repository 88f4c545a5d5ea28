#include "domain/tasks/task.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

namespace winnow {

std::string_view name_of(TaskKind kind) {
  static constexpr PerKind<std::string_view> names{{"posting", "skills", "company", "record", "push"}};
  return names[kind];
}

TaskKind task_kind_named(std::string_view name) {
  for (const TaskKind kind : task_kinds) {
    if (name_of(kind) == name) return kind;
  }
  throw std::runtime_error("unknown kind of task: " + std::string(name));
}

std::chrono::milliseconds RetryPolicy::backoff(int attempts) const {
  return std::min<std::chrono::milliseconds>(first_backoff * (1 << std::clamp(attempts - 1, 0, 20)),
                                             std::chrono::hours(1));
}

std::size_t group_limit(int crashes) {
  // One crash says nothing of a row: processes are killed for many reasons.
  constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
  constexpr std::array<std::size_t, 6> limits{unlimited, unlimited, 512, 64, 8, 1};
  return limits.at(std::min<std::size_t>(crashes, limits.size() - 1));
}

}  // namespace winnow

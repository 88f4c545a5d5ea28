#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace winnow {

/// The way that a kind's rows take from the claimer to the writer.
struct TaskRoute {
  /// One validator keeps them in order.
  enum class Stage { validators, one_validator, enricher, pusher };

  Stage first = Stage::validators;
  bool asks_model = false;
};

/// Names a kind of work. What each kind does is in the registry of infra/work.
class TaskKind {
 public:
  static constexpr std::size_t most = 10;

  TaskKind() = default;

  /// Adds a kind, before any thread starts. Its name is stored in winnow_task.kind.
  TaskKind(std::string_view name, TaskRoute route);

  const TaskRoute& route() const;
  std::size_t index() const { return index_; }
  auto operator<=>(const TaskKind&) const = default;

 private:
  std::uint8_t index_ = 0;
};

/// The kinds that ship, in the order in which they are claimed and shown.
namespace kinds {
// The subject of the first two is a row of app_job_data, and of the third a row of bg_company.
inline const TaskKind posting("posting", {.asks_model = true});
inline const TaskKind skills("skills", {.asks_model = true});
inline const TaskKind company("company", {TaskRoute::Stage::enricher, true});
// In order, so that the first of two duplicates is the one accepted.
inline const TaskKind record("record", {TaskRoute::Stage::one_validator});
inline const TaskKind extract("extract", {.asks_model = true});
inline const TaskKind push("push", {TaskRoute::Stage::pusher});
}  // namespace kinds

std::span<const TaskKind> task_kinds();

/// Those whose route the predicate takes.
std::vector<TaskKind> kinds_where(bool (*takes)(const TaskRoute&));
std::vector<TaskKind> model_kinds();

std::string_view name_of(TaskKind kind);
TaskKind task_kind_named(std::string_view name);

/// One value for each kind.
template <class T>
struct PerKind : std::array<T, TaskKind::most> {
  T& operator[](TaskKind kind) { return this->at(kind.index()); }
  const T& operator[](TaskKind kind) const { return this->at(kind.index()); }
};

class Dictionaries;
struct StageTimes;

namespace records {
struct Inspection;
}

namespace sightings {
struct Sighting;
}

/// The stage that has a claim now, for the inspector.
struct Visit {
  StageTimes* stage = nullptr;
  std::chrono::steady_clock::time_point since;
};

/// The right to end one task. It is void once the task's token has changed. It goes wherever its row goes,
/// so it also carries what the writer must know of the row's way.
struct Claim {
  TaskKind kind;
  std::int64_t subject = 0;
  std::int64_t token = 0;
  int attempts = 0;                                ///< Failures so far that were the row's own.
  int crashes = 0;                                 ///< How often an owner died while holding it.
  std::chrono::steady_clock::time_point deadline;  ///< Past it the task is released.
  Visit visit;
  int times_set_aside = 0;

  std::shared_ptr<const Dictionaries> dictionaries;  ///< That the row is read against, if it needs any.
  std::int64_t dictionary_version = 0;
  std::shared_ptr<const records::Inspection> inspection;  ///< What the gate found in a record or a posting.
  std::shared_ptr<sightings::Sighting> sighting;          ///< Of a posting.
};

struct RetryPolicy {
  int max_attempts = 5;
  std::chrono::milliseconds first_backoff{2'000};

  /// The wait after that many failed attempts: it doubles each time, up to an hour.
  std::chrono::milliseconds backoff(int attempts) const;
};

/// How many claims a node may hold at once while one of them has seen that many crashes. The groups
/// shrink to one, so that a row which kills its process is found without blaming its neighbours.
std::size_t group_limit(int crashes);

/// Whether the task ran alone, so that one more crash is its own failure.
inline bool runs_alone(int crashes) {
  return group_limit(crashes) == 1;
}

}  // namespace winnow

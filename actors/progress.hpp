#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "domain/reasons/reason.hpp"
#include "domain/tasks/task.hpp"

namespace winnow {

/// How a run is going, for the threads outside the actor system.
class Progress {
 public:
  PerKind<std::atomic<std::int64_t>> ended{};  ///< Tasks so far.
  PerKind<std::atomic<std::int64_t>> capacity{};
  PerKind<std::atomic<std::int64_t>> in_flight{};
  PerKind<std::atomic<bool>> held{};    ///< By an operator.
  PerKind<std::atomic<bool>> is_dry{};  ///< The database has no more tasks to claim for now.
  std::atomic<std::int64_t> calls = 0;  ///< To a model, in flight.
  std::atomic<bool> draining = false;
  std::atomic<bool> is_ending = false;  ///< A run that ends when idle has claimed its last posting.

  /// Says why the work of `who` stands still; an empty reason says that it no longer does. Logs each change.
  void set_pause(const std::string& who, const Reason& reason);

  /// Every reason, as a list. `status`, the console and alerts all read this.
  Reason pauses() const;

  /// Ends the run, with the reason if it failed. The first call counts.
  void finish(std::string failure = {});

  /// The failure, or an empty text for success. No value if the run is still going after `timeout`.
  std::optional<std::string> wait(std::chrono::milliseconds timeout);

 private:
  mutable std::mutex mutex_;
  std::condition_variable finished_;
  std::map<std::string, Reason> pauses_;
  std::optional<std::string> failure_;
};

}  // namespace winnow

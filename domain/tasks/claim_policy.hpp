#pragma once

#include <optional>

#include "domain/tasks/claim_book.hpp"

namespace winnow {

/// When the claimer asks the database for tasks, and for how many. The caller tells it the time.
class ClaimPolicy {
 public:
  using Time = std::chrono::steady_clock::time_point;

  static constexpr std::chrono::milliseconds poll_period{250};

  /// What the claimer knows of one kind's tasks in the database.
  struct Queue {
    std::optional<Time> paused_until;
    bool ran_dry = true;                 ///< The last claim got fewer rows than it asked for.
    std::vector<std::int64_t> reserved;  ///< Tasks that wait to run in a smaller group than is in flight.
    Time next_peek;
    /// Where the next claim looks on from. A server's index keeps the rows that have just been taken for a
    /// while, and each claim would walk over them all. Once a poll period it looks from the start.
    std::optional<std::int64_t> resume_after;
  };

  explicit ClaimPolicy(const ClaimBook& book) : book_(book) {}

  const Queue& queue(TaskKind kind) const { return queues_[kind]; }
  void set_pause(TaskKind kind, std::optional<Time> until) { queues_[kind].paused_until = until; }

  /// At most `allowed`, and zero if no claim is worth making now. `on_timer` is true once a poll period.
  std::size_t rows_to_claim(TaskKind kind, std::size_t allowed, bool on_timer, Time now);

  /// Whether a read that takes no lock should first show that there is anything to claim.
  bool must_peek(TaskKind kind) const { return queues_[kind].ran_dry && queues_[kind].reserved.empty(); }

  void note_empty_peek(TaskKind kind, Time started, Time ended);
  void note_claim(TaskKind kind, bool ran_dry, std::vector<std::int64_t> reserved,
                  std::optional<std::int64_t> last_fresh = {});

 private:
  const ClaimBook& book_;
  PerKind<Queue> queues_;
};

}  // namespace winnow

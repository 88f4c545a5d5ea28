#include "domain/tasks/claim_policy.hpp"

#include <algorithm>

namespace winnow {

constexpr std::size_t max_claim_rows = 512;
constexpr std::chrono::seconds longest_peek_wait{2};

std::size_t ClaimPolicy::rows_to_claim(TaskKind kind, std::size_t allowed, bool on_timer, Time now) {
  Queue& queue = queues_[kind];
  if (on_timer || book_.in_flight(kind) == 0) queue.resume_after.reset();
  // Reserved tasks can start only if no other kind keeps filling the room that they wait for.
  const bool gives_way = std::ranges::any_of(
      task_kinds(), [&](TaskKind other) { return other != kind && !queues_[other].reserved.empty(); });
  const std::size_t rows =
      queue.paused_until || gives_way ? 0 : std::min({book_.credit(kind), allowed, max_claim_rows});
  if (rows == 0) queue.reserved.clear();
  if (book_.in_flight() == 0) return rows;
  if (must_peek(kind) && now < queue.next_peek) return 0;
  // Between ticks, credit gathers until it is worth a transaction.
  const bool is_worthwhile =
      book_.in_flight(kind) == 0 || rows * 4 >= std::min(book_.full_credit(kind), max_claim_rows);
  return on_timer || (is_worthwhile && queue.reserved.empty()) ? rows : 0;
}

// Each commit prompts a peek at every empty kind. The wait keeps those to a tenth of a busy claimer's time.
void ClaimPolicy::note_empty_peek(TaskKind kind, Time started, Time ended) {
  const bool has_backlog =
      std::ranges::any_of(task_kinds(), [&](TaskKind other) { return !queues_[other].ran_dry; });
  const Time::duration least = poll_period * int{has_backlog || book_.in_flight() > max_claim_rows};
  queues_[kind].next_peek =
      started + std::clamp<Time::duration>((ended - started) * 10, least, longest_peek_wait);
}

void ClaimPolicy::note_claim(TaskKind kind, bool ran_dry, std::vector<std::int64_t> reserved,
                             std::optional<std::int64_t> last_fresh) {
  queues_[kind].resume_after = ran_dry ? std::nullopt : last_fresh;
  queues_[kind].ran_dry = ran_dry;
  queues_[kind].reserved = std::move(reserved);
}

}  // namespace winnow

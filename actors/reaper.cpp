#include "actors/children.hpp"
#include "actors/periodic.hpp"
#include "infra/log.hpp"

// The lease: one actor renews ours, and one frees the tasks of nodes that have lost theirs. They are apart
// so that waiting for a frozen node's locks cannot cost us our own.
namespace winnow {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int beats_a_lease = 5;
constexpr auto upkeep_period = 1min;

void renew_lease(Context& context, db::Connection& db) {
  store::Node node = context.node;
  node.pause = context.progress.pauses();
  store::beat(db, node);
  const auto now = Clock::now();
  if (now - context.last_beat.load() > context.settings.tasks.lease / 2) context.connected_since = now;
  context.last_beat = now;
}

struct Reaper {
  Context& context;
  Clock::time_point next_upkeep;

  void operator()(db::Connection& db) {
    const TaskSettings& tasks = context.settings.tasks;
    const auto now = Clock::now();
    // After an outage every heartbeat is old, so the others get one lease to show that they live.
    const bool can_judge = now - context.last_beat.load() < tasks.lease / 2 &&
                           now - context.connected_since.load() > tasks.lease;
    const std::size_t freed = store::reap_dead_nodes(
        db, context.node, can_judge ? std::optional(tasks.lease) : std::nullopt, tasks.retry);
    if (freed > 0) log::info("freed {} tasks of a dead process", freed);
    if (now < next_upkeep) return;
    store::touch_rows_in_progress(db);
    if (const std::size_t rows = context.run.scope.origins.empty() ? store::free_abandoned_rows(db) : 0) {
      log::info("freed {} rows that another program left in progress", rows);
    }
    next_upkeep = now + upkeep_period;
  }
};

}  // namespace

Child heartbeat_child(Context& context) {
  return periodic_child(context, "heartbeat", context.settings.tasks.lease / beats_a_lease,
                        [&context] { return std::bind_front(renew_lease, std::ref(context)); });
}

Child reaper_child(Context& context) {
  return periodic_child(context, "reaper", 1s, [&context] { return Reaper{context}; });
}

}  // namespace winnow

#pragma once

#include <limits>
#include <set>

#include "domain/tasks/outcome.hpp"
#include "infra/db/database.hpp"
#include "infra/store/chunks.hpp"

// Claiming, retrying and releasing, written once for every kind of task. Unless a function says that it
// commits, call it inside a transaction.
namespace winnow::store {

/// The rows that a process works on: those of some imported files, or all.
struct Scope {
  Ids origins;  ///< Empty for all rows.
  std::int64_t first_row = 0;
  bool is_small = false;  ///< Its rows are quicker to go through than all that waits.

  /// `params`, and :everything, :origins and :first_row.
  db::Params with(db::Params params) const;
};

struct ClaimRequest {
  TaskKind kind;
  std::int64_t owner = 0;
  std::int64_t token = 0;
  std::size_t credit = 0;
  std::size_t in_flight = 0;          ///< The owner's claims of all kinds.
  Ids reserved;                       ///< As the owner's last claim of this kind left them.
  std::optional<std::int64_t> after;  ///< Waiting subjects up to this one may be passed over.
};

struct ClaimResult {
  std::vector<Claim> claims;
  /// Tasks that must run in a smaller group than is in flight: claim nothing else meanwhile. For a few
  /// seconds they are due to no other node, so that one node makes room and the rest go on.
  Ids reserved;
  std::optional<std::int64_t> last_fresh;  ///< The highest of the subjects that had no task before.
};

/// Takes due tasks first, and then waiting subjects.
ClaimResult claim_tasks(db::Connection& db, const ClaimRequest& request, const Scope& scope);

/// A look that takes no write lock, for when there is usually nothing to claim.
bool has_claimable_tasks(db::Connection& db, TaskKind kind, const Scope& scope);

/// Whether any subject waits, or any task is held or will become due without a person.
bool has_unfinished_tasks(db::Connection& db, TaskKind kind, const Scope& scope);

/// Makes tasks due now, afresh. A claim on an older task of the same subject becomes void.
void enqueue_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects);

/// Locks the claims' tasks, and returns the subjects whose claims still stand. The claims are of one kind.
/// A task whose subject was taken out of progress by someone else ends here.
std::set<std::int64_t> hold_claims(db::Connection& db, std::span<const Claim> claims);

void end_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects);

void defer_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects,
                 const outcome::Deferred& deferred);

/// Costs an attempt. Returns whether that was the last one, and the task is parked.
bool fail_task(db::Connection& db, const Claim& claim, std::string_view reason, const RetryPolicy& policy);

/// Inside the transaction that made these claims. Undoes them, and their tasks come first next time.
void return_claims(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects);

/// Makes due the tasks that were deferred with this `waits_on` and no time. Returns how many.
std::int64_t wake_tasks(db::Connection& db, std::string_view waits_on);

/// Commits. Makes due the tasks that were set aside: those of `subjects`, or with none, all. Returns how
/// many. `retry_parked` does this too.
std::size_t recall_set_aside(db::Connection& db, TaskKind kind, const Ids& subjects = {});

struct Release {
  std::int64_t owner = 0;
  bool crashed = false;  ///< Such tasks run again in smaller groups.
  Ids tokens;            ///< Empty for all of the owner's claims.
};

/// Commits. Returns how many tasks were freed.
std::size_t release_tasks(db::Connection& db, const Release& release, const RetryPolicy& policy);

/// Commits. Gives parked tasks their attempts back: those of `subjects`, or all. Returns how many.
std::size_t retry_parked(db::Connection& db, TaskKind kind, const Ids& subjects);

/// Commits. Renews the timestamps of our rows in progress, so that no other program resets them.
void touch_rows_in_progress(db::Connection& db);

/// Commits. Frees rows that another program left in progress ten minutes ago. Returns how many.
std::size_t free_abandoned_rows(db::Connection& db);

}  // namespace winnow::store

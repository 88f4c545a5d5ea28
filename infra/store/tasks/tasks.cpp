#include "infra/store/tasks/tasks.hpp"

#include <map>

#include "domain/tasks/set_aside.hpp"
#include "domain/text/utf8.hpp"
#include "infra/work/work.hpp"

namespace winnow::store {
namespace {

constexpr std::size_t max_reason_chars = 1'000;

using StatusStep = const char* StatusQueries::*;

/// Null if the kind has no such step, as when its subjects have no status column.
const char* query_of(TaskKind kind, StatusStep step) {
  const auto& status = work_of(kind).traits.status;
  return status ? (*status).*step : nullptr;
}

bool has_status(TaskKind kind) {
  return work_of(kind).traits.status.has_value();
}

/// Up to `count`, in order.
Ids waiting_subjects(db::Connection& db, TaskKind kind, std::size_t count, const Scope& scope,
                     std::optional<std::int64_t> after = {}) {
  constexpr std::int64_t before_all = -std::numeric_limits<std::int64_t>::max();
  const char* narrow = scope.is_small ? query_of(kind, &StatusQueries::waiting_in_small_scope) : nullptr;
  Ids subjects;
  for (const char* query : {narrow != nullptr ? narrow : query_of(kind, &StatusQueries::waiting),
                            query_of(kind, &StatusQueries::unset)}) {
    if (subjects.size() == count || query == nullptr) break;
    const db::Params params{{"count", count - subjects.size()}, {"after", after.value_or(before_all)}};
    std::ranges::copy(db.column<std::int64_t>(query, scope.with(params)), std::back_inserter(subjects));
  }
  std::ranges::sort(subjects);
  return subjects;
}

/// Moves the subjects' status along, where their kind has that step.
void mark_subjects(db::Connection& db, TaskKind kind, StatusStep step,
                   std::span<const std::int64_t> subjects) {
  if (const char* query = query_of(kind, step); query != nullptr && !subjects.empty())
    db.execute(query, {{"ids", subjects}});
}

void update_tasks(db::Connection& db, const char* query, TaskKind kind,
                  std::span<const std::int64_t> subjects, db::Params params = {}) {
  if (subjects.empty()) return;
  params.insert(params.end(), {{"kind", name_of(kind)}, {"ids", subjects}});
  db.execute(query, params);
}

/// Keeps the subjects that `step` selects, and ends the tasks of the others.
void keep_selected(db::Connection& db, TaskKind kind, StatusStep step, std::set<std::int64_t>& subjects) {
  if (subjects.empty() || !has_status(kind)) return;
  const Ids selected = db.column<std::int64_t>(query_of(kind, step), {{"ids", subjects}});
  Ids dropped;
  std::ranges::set_difference(subjects, selected, std::back_inserter(dropped));
  mark_subjects(db, kind, &StatusQueries::release, dropped);
  end_tasks(db, kind, dropped);
  subjects = {selected.begin(), selected.end()};
}

void put_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects,
               const db::Value& owner, const db::Value& token, const db::Value& not_before_ms) {
  std::vector<db::Row> rows;
  rows.reserve(subjects.size());
  for (const std::int64_t subject : subjects)
    rows.push_back({name_of(kind), subject, owner, token, not_before_ms});
  db.insert("task_put", rows);
}

/// A freed subject waits too, and another claim may have its task locked. Taking it as fresh would forget its
/// crashes and attempts.
Ids fresh_subjects(db::Connection& db, const ClaimRequest& request, std::size_t count, const Scope& scope) {
  const TaskKind kind = request.kind;
  Ids fresh = waiting_subjects(db, kind, count, scope, request.after);
  if (fresh.empty()) return fresh;
  const Ids freed = db.column<std::int64_t>(
      "task_due_between", {{"kind", name_of(kind)}, {"first", fresh.front()}, {"last", fresh.back()}});
  std::erase_if(fresh, [&](std::int64_t subject) { return std::ranges::binary_search(freed, subject); });
  return fresh;
}

/// Their subjects count as in progress, as during a back-off, so that none is taken as fresh.
Ids reserve(db::Connection& db, TaskKind kind, std::set<std::int64_t> subjects) {
  keep_selected(db, kind, &StatusQueries::startable, subjects);
  Ids reserved(subjects.begin(), subjects.end());
  update_tasks(db, "task_reserve", kind, reserved);
  mark_subjects(db, kind, &StatusQueries::start, reserved);
  return reserved;
}

/// Whether any subject waits, or the query finds a task.
bool has_work(db::Connection& db, TaskKind kind, const char* query, const Scope& scope) {
  const db::Params params = scope.with({{"kind", name_of(kind)}, {"count", 1}});
  return !waiting_subjects(db, kind, 1, scope).empty() || !db.column<std::int64_t>(query, params).empty();
}

}  // namespace

db::Params Scope::with(db::Params params) const {
  params.insert(params.end(),
                {{"everything", int{origins.empty()}}, {"origins", origins}, {"first_row", first_row}});
  return params;
}

ClaimResult claim_tasks(db::Connection& db, const ClaimRequest& request, const Scope& scope) {
  const TaskKind kind = request.kind;
  ClaimResult result;
  std::size_t group = std::numeric_limits<std::size_t>::max();
  std::set<std::int64_t> due;
  std::set<std::int64_t> blocked;
  update_tasks(db, "task_unreserve", kind, request.reserved);
  const auto rows = db.rows<std::int64_t, int, int, std::string>(
      work_of(kind).traits.due, scope.with({{"kind", name_of(kind)}, {"count", request.credit}}));
  for (const auto& [subject, attempts, crashes, waited_on] : rows) {
    group = std::min(group, group_limit(crashes));
    if (request.in_flight + due.size() < group) {
      due.insert(subject);
      result.claims.push_back({kind, subject, request.token, attempts, crashes});
      result.claims.back().times_set_aside = times_set_aside(waited_on);
    } else if (blocked.size() < group && group_limit(crashes) < group_limit(0)) {
      blocked.insert(subject);
    }
  }
  keep_selected(db, kind, &StatusQueries::startable, due);
  std::erase_if(result.claims, [&](const Claim& claim) { return !due.contains(claim.subject); });
  const Ids taken(due.begin(), due.end());
  update_tasks(db, "task_take", kind, taken, {{"owner", request.owner}, {"token", request.token}});
  mark_subjects(db, kind, &StatusQueries::start, taken);

  if (!blocked.empty()) result.reserved = reserve(db, kind, blocked);
  const bool is_full = rows.size() == request.credit || request.in_flight + rows.size() >= group;
  if (is_full || !has_status(kind)) return result;
  const std::size_t count = std::min(request.credit, group - request.in_flight) - taken.size();
  const Ids fresh = fresh_subjects(db, request, count, scope);
  if (!fresh.empty()) result.last_fresh = fresh.back();
  put_tasks(db, kind, fresh, request.owner, request.token, {});
  mark_subjects(db, kind, &StatusQueries::start, fresh);
  for (const std::int64_t subject : fresh) result.claims.push_back({kind, subject, request.token});
  return result;
}

bool has_claimable_tasks(db::Connection& db, TaskKind kind, const Scope& scope) {
  return has_work(db, kind, work_of(kind).traits.due, scope);
}

bool has_unfinished_tasks(db::Connection& db, TaskKind kind, const Scope& scope) {
  return has_work(db, kind, work_of(kind).traits.pending, scope);
}

void enqueue_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects) {
  put_tasks(db, kind, subjects, {}, {}, 0);
}

std::set<std::int64_t> hold_claims(db::Connection& db, std::span<const Claim> claims) {
  std::set<std::int64_t> standing;
  if (claims.empty()) return standing;
  const TaskKind kind = claims.front().kind;
  std::map<std::int64_t, std::int64_t> tokens;
  for (const Claim& claim : claims) tokens[claim.subject] = claim.token;
  const auto current = db.rows<std::int64_t, std::int64_t>(
      "task_tokens", {{"kind", name_of(kind)}, {"ids", std::views::keys(tokens)}});
  for (const auto& [subject, token] : current) {
    if (tokens[subject] == token) standing.insert(subject);
  }
  keep_selected(db, kind, &StatusQueries::held, standing);
  return standing;
}

void end_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects) {
  update_tasks(db, "task_end", kind, subjects);
}

void defer_tasks(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects,
                 const outcome::Deferred& deferred) {
  const db::Value wait_ms = deferred.wait ? db::Value(deferred.wait->count()) : db::Value();
  update_tasks(
      db, "task_defer", kind, subjects,
      {{"wait_ms", wait_ms},
       {"waits_on", db::null_if_empty(deferred.waits_on)},
       {"reason", db::null_if_empty(std::string(text::first_chars(deferred.reason, max_reason_chars)))}});
  if (deferred.wait == std::chrono::milliseconds(0) || deferred.waits_on == waits_on::name) {
    mark_subjects(db, kind, &StatusQueries::release, subjects);
  }
}

bool fail_task(db::Connection& db, const Claim& claim, std::string_view reason, const RetryPolicy& policy) {
  const bool parked = claim.attempts + 1 >= policy.max_attempts;
  db.execute("task_fail", {{"kind", name_of(claim.kind)},
                           {"id", claim.subject},
                           {"crashes", claim.crashes},
                           {"wait_ms", parked ? db::Value() : policy.backoff(claim.attempts + 1).count()},
                           {"waits_on", parked ? waits_on::retry : "backoff"},
                           {"reason", text::first_chars(reason, max_reason_chars)}});
  if (parked) mark_subjects(db, claim.kind, &StatusQueries::park, {&claim.subject, 1});
  if (parked) work_of(claim.kind).note_parked(db, claim, reason);
  return parked;
}

void return_claims(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects) {
  update_tasks(db, "task_release", kind, subjects, {{"crashes", 0}});
  mark_subjects(db, kind, &StatusQueries::release, subjects);
}

std::int64_t wake_tasks(db::Connection& db, std::string_view waits_on) {
  std::int64_t woken = 0;
  for (const TaskKind kind : task_kinds()) {
    woken += db.execute("task_wake", {{"kind", name_of(kind)}, {"waits_on", waits_on}});
  }
  return woken;
}

std::size_t recall_set_aside(db::Connection& db, TaskKind kind, const Ids& subjects) {
  const std::vector<std::string> names = set_aside_names();
  std::size_t total = 0;
  for (std::size_t found = chunk_rows; found == chunk_rows; total += found) {
    const Ids waiting = db.column<std::int64_t>("task_set_aside", {{"kind", name_of(kind)},
                                                                   {"names", names},
                                                                   {"all", int{subjects.empty()}},
                                                                   {"ids", subjects},
                                                                   {"count", chunk_rows}});
    if (!waiting.empty())
      db.transaction([&] { update_tasks(db, "task_recall", kind, waiting, {{"names", names}}); });
    found = waiting.size();
  }
  return total;
}

std::size_t release_tasks(db::Connection& db, const Release& release, const RetryPolicy& policy) {
  // A kill can hit a healthy row that runs alone, so a low setting does not make deaths count for more.
  const RetryPolicy patient{std::max(policy.max_attempts, RetryPolicy().max_attempts), policy.first_backoff};
  return db.transaction([&] {
    const auto owned = db.rows<std::string, std::int64_t, int, int>(
        "task_owned",
        {{"owner", release.owner}, {"any_token", int{release.tokens.empty()}}, {"tokens", release.tokens}});
    PerKind<Ids> freed;
    for (const auto& [kind, subject, attempts, crashes] : owned) {
      const Claim claim{task_kind_named(kind), subject, 0, attempts, crashes};
      if (release.crashed && runs_alone(crashes)) {
        fail_task(db, claim, "its worker died or stalled while it ran alone", patient);
      } else {
        freed[claim.kind].push_back(subject);
      }
    }
    for (const TaskKind kind : task_kinds()) {
      update_tasks(db, "task_release", kind, freed[kind], {{"crashes", int{release.crashed}}});
      mark_subjects(db, kind, &StatusQueries::release, freed[kind]);
    }
    return owned.size();
  });
}

std::size_t retry_parked(db::Connection& db, TaskKind kind, const Ids& subjects) {
  std::size_t total = recall_set_aside(db, kind, subjects);
  for (std::size_t revived = chunk_rows; revived == chunk_rows; total += revived) {
    revived = db.transaction([&] {
      const Ids parked = db.column<std::int64_t>("task_parked", {{"kind", name_of(kind)},
                                                                 {"all", int{subjects.empty()}},
                                                                 {"ids", subjects},
                                                                 {"count", chunk_rows}});
      update_tasks(db, "task_revive", kind, parked);
      mark_subjects(db, kind, &StatusQueries::unpark, parked);
      return parked.size();
    });
  }
  return total;
}

void touch_rows_in_progress(db::Connection& db) {
  for (const TaskKind kind : task_kinds()) {
    if (!has_status(kind)) continue;
    for_each_chunk(db.column<std::int64_t>(query_of(kind, &StatusQueries::ours)), [&](auto subjects) {
      db.transaction([&] { mark_subjects(db, kind, &StatusQueries::touch, subjects); });
    });
  }
}

std::size_t free_abandoned_rows(db::Connection& db) {
  std::size_t total = 0;
  for (const TaskKind kind : task_kinds()) {
    if (!has_status(kind)) continue;
    for (std::size_t freed = chunk_rows; freed == chunk_rows; total += freed) {
      freed = db.transaction([&] {
        const Ids subjects =
            db.column<std::int64_t>(query_of(kind, &StatusQueries::abandoned), {{"count", chunk_rows}});
        mark_subjects(db, kind, &StatusQueries::release, subjects);
        return subjects.size();
      });
    }
  }
  return total;
}

}  // namespace winnow::store

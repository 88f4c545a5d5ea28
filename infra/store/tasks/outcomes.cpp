#include "infra/store/tasks/outcomes.hpp"

#include "infra/config/settings.hpp"
#include "infra/work/work.hpp"

namespace winnow::store {
namespace {

constexpr int max_collisions = 3;
// If more than these wait and none can be written, the table is at fault.
constexpr int few_rows = 8;

std::size_t ids_needed(std::span<const Outcome> outcomes) {
  std::size_t count = 0;
  for (const Outcome& each : outcomes) count += work_of(each.claim.kind).ids_needed(each);
  return count;
}

std::vector<Settlement> write_outcomes(db::Connection& db, IdBlock& ids, std::span<const Outcome> outcomes,
                                       const Settings& settings) {
  const TaskKind kind = outcomes.front().claim.kind;
  const Work& work = work_of(kind);
  std::vector<Claim> claims;
  for (const Outcome& each : outcomes) claims.push_back(each.claim);
  const std::set<std::int64_t> outdated = work.outdated(db, outcomes);
  const std::set<std::int64_t> standing = hold_claims(db, claims);

  Group group{db, ids, settings};
  const auto settle = [&](const Outcome& each) {
    const std::int64_t subject = each.claim.subject;
    if (!standing.contains(subject)) return Settlement::refused;
    if (outdated.contains(subject)) {
      group.deferred[{std::chrono::milliseconds(0), ""}].push_back(subject);
      return Settlement::outdated;
    }
    if (const auto* deferred = std::get_if<outcome::Deferred>(&each.result)) {
      if (deferred->reason.empty()) {
        group.deferred[{deferred->wait, deferred->waits_on}].push_back(subject);
      } else {
        defer_tasks(db, kind, {&subject, 1}, *deferred);
      }
      return Settlement::returned;
    }
    if (const auto* failed = std::get_if<outcome::Failed>(&each.result)) {
      Claim claim = each.claim;
      claim.crashes = 0;
      return fail_task(db, claim, failed->reason, settings.tasks.retry) ? Settlement::ended
                                                                        : Settlement::returned;
    }
    group.done.push_back(&each);
    group.ended.push_back(subject);
    return Settlement::ended;
  };
  std::vector<Settlement> settlements;
  std::ranges::transform(outcomes, std::back_inserter(settlements), settle);

  work.write(group);
  if (group.ended.size() < group.done.size()) {
    const std::set ended(group.ended.begin(), group.ended.end());
    for (const Outcome* each : group.done) {
      if (const std::int64_t subject = each->claim.subject; !ended.contains(subject))
        settlements[each - outcomes.data()] =
            group.resumed.contains(subject) ? Settlement::resumed : Settlement::returned;
    }
  }
  for (const auto& [wait, subjects] : group.deferred)
    defer_tasks(db, kind, subjects, {wait.first, wait.second});
  end_tasks(db, kind, group.ended);
  work.after_tasks_end(group);
  return settlements;
}

}  // namespace

std::vector<Settlement> commit_outcomes(db::Connection& db, IdBlock& ids, std::span<const Outcome> outcomes,
                                        const Settings& settings) {
  for (int collisions = 1;; ++collisions) {
    ids.reserve(db, ids_needed(outcomes));
    try {
      const IdBlock before = ids;
      return db.transaction([&] {
        ids = before;
        return write_outcomes(db, ids, outcomes, settings);
      });
    } catch (const db::Error& error) {
      // Another program took one of our ids, or was first with a company or a job.
      if (error.kind() != db::Error::Kind::duplicate || collisions == max_collisions) throw;
      ids.abandon();
    }
  }
}

bool takes_stand_in(db::Connection& db, IdBlock& ids, const Outcome& refused, const Settings& settings) {
  struct RollBack : std::exception {};
  auto stand_in = work_of(refused.claim.kind).stand_in(refused.result);
  const db::Params others{{"kind", name_of(refused.claim.kind)}, {"count", few_rows}};
  if (!stand_in || !db.column<std::int64_t>("task_pending_beyond", others).empty()) return false;
  const std::array trial{Outcome{refused.claim, std::move(*stand_in)}};
  ids.reserve(db, ids_needed(trial));
  bool is_taken = false;
  try {
    db.transaction([&] {
      IdBlock spare = ids;
      is_taken = write_outcomes(db, spare, trial, settings).front() == Settlement::ended;
      throw RollBack();
    });
  } catch (const RollBack&) {
    return is_taken;
  } catch (const db::Error& error) {
    if (!error.blames_data()) throw;
  }
  return false;
}

}  // namespace winnow::store

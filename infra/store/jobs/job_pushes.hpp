#pragma once

#include "domain/gate/rule_base.hpp"
#include "domain/records/stored.hpp"
#include "infra/store/chunks.hpp"

// Jobs on their way to a push interface. A job has one push at a time, which carries it as it is by then, so
// an older state cannot overtake a newer one.
namespace winnow::store {

/// Inside the transaction that saves the rules.
void note_whether_jobs_are_pushed(db::Connection& db, const gate::RuleBase& rules);

/// Inside the transaction that changes them. It does nothing unless the type `job` has a push interface.
void push_jobs(db::Connection& db, std::span<const Id> job_ids);

/// Commits. Returns how many. Throws UsageError if the type has no push interface.
std::int64_t push_all_jobs(db::Connection& db);

/// Commits. The jobs among these pushes, by subject.
std::map<Id, records::AcceptedRecord> load_job_pushes(db::Connection& db, std::span<const Id> subjects);

/// Inside the transaction that has ended these pushes. A job that changed on its way is pushed again.
void repeat_job_pushes(db::Connection& db, std::span<const Id> subjects);

/// A job's parked push is an anomaly of one of its postings. Gives that one, or 0 if there is none or the
/// subject is a record.
Id posting_for_job_push(db::Connection& db, Id subject);

/// The postings that have such an anomaly open for these pushes.
Ids parked_postings_of(db::Connection& db, std::span<const Id> subjects);

/// Inside a transaction. For the pushes that are parked as anomalies of these postings.
void revive_job_pushes(db::Connection& db, const Ids& postings);
void drop_parked_job_pushes(db::Connection& db, const Ids& postings);

}  // namespace winnow::store

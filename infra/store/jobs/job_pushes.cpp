#include "infra/store/jobs/job_pushes.hpp"

#include "domain/errors.hpp"
#include "domain/records/submission.hpp"
#include "domain/tasks/task.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/reports/reports.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {
namespace {

constexpr std::string_view pushed_counter = "jobs_are_pushed";

/// A job's push has this plus its id in winnow_job_push for a subject. A record's has the record's id.
constexpr Id first_job_subject = Id{1} << 62U;

Ids job_pushes_among(std::span<const Id> subjects) {
  Ids pushes;
  for (const Id subject : subjects) {
    if (subject > first_job_subject) pushes.push_back(subject - first_job_subject);
  }
  return pushes;
}

/// A push that is under way keeps its claim.
void offer_pushes(db::Connection& db, const Ids& pushes) {
  std::vector<db::Row> tasks;
  for (const Id push : pushes) tasks.push_back({first_job_subject + push});
  db.insert("job_push_offer", tasks);
}

void change_parked_pushes(db::Connection& db, const char* query, const Ids& postings) {
  if (postings.empty()) return;
  const Ids parked = db.column<Id>("parked_job_pushes", {{"ids", postings}, {"first", first_job_subject}});
  if (!parked.empty()) db.execute(query, {{"kind", name_of(kinds::push)}, {"ids", parked}});
}

}  // namespace

void note_whether_jobs_are_pushed(db::Connection& db, const gate::RuleBase& rules) {
  const gate::DataType* type = gate::find_named(rules.types, gate::job_type);
  set_counter(db, pushed_counter, int{type != nullptr && !type->push_interface.empty()});
}

void push_jobs(db::Connection& db, std::span<const Id> job_ids) {
  if (job_ids.empty() || read_counter(db, pushed_counter) == 0) return;
  const std::set<Id> sorted(job_ids.begin(), job_ids.end());
  db.insert("job_push_put", sorted, [](Id job) { return db::Row{job}; });
  offer_pushes(db, db.column<Id>("job_pushes_of", {{"ids", sorted}}));
}

std::int64_t push_all_jobs(db::Connection& db) {
  db.transaction([&] { note_whether_jobs_are_pushed(db, load_rule_base(db)); });
  if (read_counter(db, pushed_counter) == 0)
    throw UsageError("the data type job has no push_interface. Give it one with `winnow rules import`");
  std::int64_t count = 0;
  for_each_page(db, "job_page", {}, [&](const Ids& jobs) {
    db.transaction([&] { push_jobs(db, jobs); });
    count += std::ssize(jobs);
  });
  return count;
}

std::map<Id, records::AcceptedRecord> load_job_pushes(db::Connection& db, std::span<const Id> subjects) {
  std::map<Id, records::AcceptedRecord> loaded;
  const Ids pushes = job_pushes_among(subjects);
  if (pushes.empty()) return loaded;
  // Before the jobs are read, so that a change in between is pushed again.
  db.transaction([&] { db.execute("job_pushes_begin", {{"ids", pushes}}); });
  const auto by_job = db.map<Id, Id>("job_pushes_load", {{"ids", pushes}});
  const auto jobs = std::views::keys(by_job);
  for (const boost::json::value& job : job_report().rows(db, Ids(jobs.begin(), jobs.end()))) {
    const std::string id(job.at("id").as_string());
    loaded[first_job_subject + by_job.at(std::stoll(id))] = {std::string(gate::job_type), id,
                                                             records::text_of(job.as_object())};
  }
  return loaded;
}

void repeat_job_pushes(db::Connection& db, std::span<const Id> subjects) {
  const Ids pushes = job_pushes_among(subjects);
  if (pushes.empty()) return;
  Ids changed;
  for (const auto& [push, is_changed] : db.rows<Id, bool>("job_pushes_lock", {{"ids", pushes}})) {
    if (is_changed) changed.push_back(push);
  }
  offer_pushes(db, changed);
}

Id posting_for_job_push(db::Connection& db, Id subject) {
  const Ids pushes = job_pushes_among({&subject, 1});
  return pushes.empty() ? 0 : db.value<Id>("posting_for_job_push", {{"ids", pushes}});
}

Ids parked_postings_of(db::Connection& db, std::span<const Id> subjects) {
  const Ids pushes = job_pushes_among(subjects);
  return pushes.empty() ? Ids() : db.column<Id>("parked_postings_of_job_pushes", {{"ids", pushes}});
}

void revive_job_pushes(db::Connection& db, const Ids& postings) {
  change_parked_pushes(db, "task_revive", postings);
}

void drop_parked_job_pushes(db::Connection& db, const Ids& postings) {
  change_parked_pushes(db, "task_end", postings);
}

}  // namespace winnow::store

#include "infra/store/jobs/jobs.hpp"

#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "domain/jobs/postings/cleaning.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/jobs/job_fields.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/jobs/job_skills.hpp"
#include "infra/store/jobs/lifecycle.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

db::Value flags_json(const std::vector<Flag>& flags) {
  if (flags.empty()) return {};
  boost::json::array list;
  for (const Flag& flag : flags)
    add_to(list.emplace_back(boost::json::object{{"field", flag.field}}).as_object(), flag.problem,
           "problem");
  return boost::json::serialize(list);
}

/// Whether a person has changed what the model matches skills to.
bool has_edited_text(const StoredJob& job) {
  constexpr std::array fields{job_field("title"),       job_field("category_id"), job_field("description"),
                              job_field("requirement"), job_field("bonus"),       job_field("skill_tags")};
  return std::ranges::any_of(fields, [&](std::size_t field) { return job.is_edited(field); });
}

/// Without the doubts about fields that a person has corrected.
Job without_settled_doubts(Job job, const StoredJob& stored) {
  job.category_is_fallback &= !stored.is_edited(job_field("category_id"));
  std::erase_if(job.flags, [&](const Flag& flag) {
    const auto* field = std::ranges::find(job_field_names, field_read_from(flag.field));
    return field != job_field_names.end() && stored.is_edited(field - job_field_names.begin());
  });
  return job;
}

/// A row of winnow_posting.
struct Record {
  std::int64_t source_id = 0;
  const Provenance* from = nullptr;
  const Job* job = nullptr;
  db::Value job_id;
  db::Value discard_reason;
  db::Row salary = salary_facts({});
  db::Value field_digests;
  db::Value skill_digest;

  db::Row row(const Sightings& sightings) const {
    const bool has_url = job != nullptr && !job->source_url.empty();
    db::Row row{source_id,
                job_id,
                name_of(from->engine),
                db::null_if_empty(from->model),
                discard_reason,
                salary[0],
                salary[1],
                salary[2],
                salary[3],
                int{job != nullptr && job->category_is_fallback},
                job != nullptr ? flags_json(job->flags) : db::Value(),
                field_digests,
                skill_digest,
                from->raw_digest,
                has_url ? url_digest(job->source_url) : db::Value()};
    const auto sighting = sightings.find(source_id);
    add_sighting_columns(row, sighting == sightings.end() ? nullptr : sighting->second);
    return row;
  }
};

/// Gathers a group's rows, to write each table with one statement.
class JobBatch {
 public:
  JobBatch(db::Connection& db, IdBlock& ids, const Sightings& sightings)
      : db_(db), ids_(ids), sightings_(sightings) {}

  /// Returns the job's id.
  Id insert(std::int64_t source_id, const outcome::Extracted& posting, db::Row fields) {
    const std::int64_t id = ids_.take();
    Record record = record_of(source_id, posting, id);
    record.field_digests = field_digests(fields);
    record.skill_digest = add_skill_rows(skills_, ids_, id, posting.skill_ids.value_or(Ids{}));
    records_.push_back(record.row(sightings_));
    add_regions(id, posting.job);
    fields.back() = id;
    fields.emplace_back(source_id);
    jobs_.push_back(std::move(fields));
    return id;
  }

  void update(std::int64_t source_id, const outcome::Extracted& posting, const db::Row& fields,
              const StoredJob& stored) {
    Record record = record_of(source_id, posting, stored.id);
    const Job job = without_settled_doubts(posting.job, stored);
    record.job = &job;
    db::Params params{{"id", stored.id}, {"source_id", source_id}};
    for (std::size_t field = 0; field < fields.size(); ++field) {
      params.emplace_back(job_field_names[field],
                          stored.is_edited(field) ? stored.fields[field] : fields[field]);
    }
    db_.execute("job_update", params);
    if (!stored.is_edited(job_field("regions"))) {
      moved_.push_back(stored.id);
      add_regions(stored.id, posting.job);
    }
    if (posting.skill_ids && posting.from.engine == Decider::model && has_edited_text(stored)) {
      unmatched_.push_back(source_id);
    } else if (posting.skill_ids) {
      rematched_[source_id] = {posting.job.category_id, *posting.skill_ids};
    }
    if (stored.is_edited(job_field("salary"))) record.salary = stored.salary_facts;
    record.field_digests = stored.digests_after(fields);
    record.skill_digest = stored.skill_digest;
    records_.push_back(record.row(sightings_));
  }

  void write() {
    if (!moved_.empty()) db_.execute("region_delete", {{"ids", moved_}});
    db_.insert("job_insert", jobs_);
    db_.insert("region_insert", regions_);
    db_.insert("skill_insert", skills_);
    db_.insert("posting_record", records_);
    replace_skills(db_, ids_, rematched_);
    enqueue_tasks(db_, kinds::skills, unmatched_);
  }

 private:
  Record record_of(std::int64_t source_id, const outcome::Extracted& posting, std::int64_t job_id) {
    if (!posting.skill_ids) unmatched_.push_back(source_id);
    return {source_id, &posting.from, &posting.job, job_id, {}, salary_facts(posting.job.salary)};
  }

  void add_regions(std::int64_t job_id, const Job& job) {
    for (const std::string& code : job.region_codes) regions_.push_back({ids_.take(), job_id, code});
  }

  db::Connection& db_;
  IdBlock& ids_;
  const Sightings& sightings_;
  std::vector<db::Row> jobs_;
  std::vector<db::Row> regions_;
  std::vector<db::Row> skills_;
  std::vector<db::Row> records_;
  Ids moved_;
  Ids unmatched_;
  std::map<std::int64_t, outcome::SkillsMatched> rematched_;
};

template <class Result>
Ids subjects_of(const BySubject<Result>& results) {
  const auto keys = std::views::keys(results);
  return {keys.begin(), keys.end()};
}

}  // namespace

void add_sighting_columns(db::Row& row, const sightings::Sighting* sighting) {
  constexpr std::size_t columns = 6;
  if (sighting == nullptr) return row.resize(row.size() + columns);
  row.insert(row.end(), {sighting->filed_under != 0 ? sighting->filed_under : db::Value(), sighting->text_key,
                         sighting->seen.ms, sighting->posted_ms, db::null_if_empty(sighting->site),
                         db::null_if_empty(sighting->link)});
}

std::size_t ids_needed(const outcome::Extracted& extracted) {
  constexpr std::size_t job_and_company = 2;
  return job_and_company + extracted.job.region_codes.size() +
         (extracted.skill_ids ? extracted.skill_ids->size() : 0);
}

std::map<Id, Id> write_jobs(db::Connection& db, IdBlock& ids, const BySubject<outcome::Extracted>& postings,
                            const Sightings& sightings) {
  std::map<Id, Id> jobs;
  if (postings.empty()) return jobs;
  const Ids source_ids = subjects_of(postings);
  const auto stored = lock_jobs(db, source_ids);
  for (const auto& [source_id, job] : stored) jobs[source_id] = job.id;
  Ids wanted;
  const CompanyName unnamed = unnamed_company(db.queries());
  std::vector<Employer> employers;
  for (const auto& [source_id, posting] : postings) {
    const auto job = stored.find(source_id);
    if (job != stored.end() && (!job->second.redo || job->second.field_digests.empty())) continue;
    wanted.push_back(source_id);
    const CompanyName& named = posting->job.company;
    employers.push_back(
        {named.short_name.empty() && !unnamed.raw.empty() ? &unnamed : &named, posting->from.engine});
  }
  const auto companies = find_or_create_companies(db, ids, employers);
  JobBatch batch(db, ids, sightings);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const outcome::Extracted& posting = *postings.at(wanted[i]);
    db::Row fields = job_fields(db.queries(), posting.job, companies[i]);
    if (const auto job = stored.find(wanted[i]); job != stored.end()) {
      batch.update(wanted[i], posting, fields, job->second);
    } else {
      jobs[wanted[i]] = batch.insert(wanted[i], posting, std::move(fields));
    }
  }
  batch.write();
  set_clean_status(db, source_ids, CleanStatus::written);
  Ids written;
  for (const Id source_id : wanted) written.push_back(jobs.at(source_id));
  push_jobs(db, written);
  return jobs;
}

void discard_postings(db::Connection& db, const BySubject<outcome::Discarded>& postings,
                      const Sightings& sightings) {
  if (postings.empty()) return;
  const auto stored = lock_jobs(db, subjects_of(postings));
  Ids kept;
  Ids discarded;
  std::vector<db::Row> records;
  for (const auto& [source_id, posting] : postings) {
    (stored.contains(source_id) ? kept : discarded).push_back(source_id);
    if (stored.contains(source_id)) continue;
    records.push_back(
        Record{.source_id = source_id, .from = &posting->from, .discard_reason = posting->reason.english()}
            .row(sightings));
  }
  db.insert("posting_record", records);
  set_clean_status(db, discarded, CleanStatus::discarded);
  for (const std::int64_t id : kept) {
    db.execute("posting_keep_job", {{"id", id}, {"raw_digest", postings.at(id)->from.raw_digest}});
  }
  set_clean_status(db, kept, CleanStatus::written);
}

}  // namespace winnow::store

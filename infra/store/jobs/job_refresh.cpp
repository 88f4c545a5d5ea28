#include "infra/store/jobs/job_refresh.hpp"

#include "domain/jobs/sightings/refresh.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/jobs/job_fields.hpp"
#include "infra/store/jobs/job_pushes.hpp"

namespace winnow::store {
namespace {

Job stated_part_of(const StoredJob& stored) {
  const auto text = [&](std::size_t field) { return stored.fields[field].text().value_or(""); };
  const auto number = [&](std::size_t field) {
    db::Cell cell = stored.fields[field].text();
    return db::read_cell<int>(cell);
  };
  return {.title = text(job_field("title")),
          .description = text(job_field("description")),
          .requirement = text(job_field("requirement")),
          .bonus = text(job_field("bonus")),
          .education = number(job_field("education")),
          .min_experience = number(job_field("min_experience")),
          .source_url = text(job_field("source_url"))};
}

/// Returns whether that changed the job.
bool write_refreshed(db::Connection& db, Id source_id, const StoredJob& stored, const Job& job,
                     std::optional<Id> company_id) {
  constexpr std::size_t salary = job_field("salary");
  std::vector stated{job_field("title"),     job_field("description"), job_field("requirement"),
                     job_field("bonus"),     job_field("education"),   job_field("min_experience"),
                     job_field("source_url")};
  if (job.salary) stated.push_back(salary);
  if (company_id) stated.push_back(job_field("company_id"));
  const db::Row fresh = job_fields(db.queries(), job, company_id);
  db::Row fields = stored.fields;
  for (const std::size_t field : stated) {
    if (!stored.is_edited(field)) fields[field] = fresh[field];
  }
  const db::Row facts =
      job.salary && !stored.is_edited(salary) ? salary_facts(job.salary) : stored.salary_facts;
  const auto are_equal = [](const db::Row& one, const db::Row& other) {
    return std::ranges::equal(one, other, {}, &db::Value::text, &db::Value::text);
  };
  // The figures follow the salary's text, except for the months.
  if (are_equal(fields, stored.fields) && facts.back().text() == stored.salary_facts.back().text())
    return false;
  db::Params params{{"id", stored.id}, {"source_id", source_id}};
  for (std::size_t field = 0; field < fields.size(); ++field)
    params.emplace_back(job_field_names[field], fields[field]);
  db.execute("job_update", params);
  db.execute("refresh_record", {{"id", source_id},
                                {"digests", stored.digests_after(fields)},
                                {"least", facts[0]},
                                {"most", facts[1]},
                                {"period", facts[2]},
                                {"months", facts[3]}});
  return true;
}

}  // namespace

std::map<Id, std::vector<Flag>> refresh_jobs(db::Connection& db, IdBlock& ids,
                                             const std::map<Id, Refresh>& refreshes,
                                             const Dictionaries& dictionaries) {
  std::map<Id, std::vector<Flag>> flags;
  if (refreshes.empty()) return flags;
  const auto sources = std::views::keys(refreshes);
  Ids changed;
  for (const auto& [source_id, stored] : lock_jobs(db, Ids(sources.begin(), sources.end()))) {
    if (stored.field_digests.empty()) continue;
    const auto& [sighting, has_other_text] = refreshes.at(source_id);
    const Job job = sightings::refreshed(stated_part_of(stored), *sighting, has_other_text, dictionaries);
    flags[sighting->seen.row] = job.flags;
    std::optional<Id> company;
    if (!stored.fields[job_field("company_id")].text() && !job.company.short_name.empty())
      company = find_or_create_companies(db, ids, std::array{Employer{&job.company, Decider::rules}}).front();
    if (write_refreshed(db, source_id, stored, job, company)) changed.push_back(stored.id);
  }
  push_jobs(db, changed);
  return flags;
}

}  // namespace winnow::store

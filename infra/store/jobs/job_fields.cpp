#include "infra/store/jobs/job_fields.hpp"

#include "infra/store/jobs/edits.hpp"
#include "infra/store/jobs/job_skills.hpp"
#include "infra/store/json_lists.hpp"

namespace winnow::store {
namespace {

// It matches no value, which keeps an edit safe even if an engine comes to agree with it.
constexpr std::string_view edited_mark = "--------";
static_assert(edited_mark.size() == edit_digest_size);

std::string digest_of_value(const db::Value& value) {
  return edit_digest(value.text() ? std::string_view(*value.text()) : "");
}

}  // namespace

std::string_view field_read_from(std::string_view column) {
  if (column == "location") return "regions";
  if (column == "experience") return "min_experience";
  return column == "detail_url" ? "source_url" : column;
}

CompanyName unnamed_company(const db::Queries& queries) {
  const db::TableRules* rules = queries.rules_of("bg_job");
  if (rules == nullptr) return {};
  const std::string name = rules->fitted(queries.column_name("bg_job", "company_id"), {}).text().value_or("");
  const bool is_id = name.find_first_not_of("-0123456789") == std::string::npos;
  return is_id ? CompanyName() : CompanyName{name, name, true};
}

db::Row job_fields(const db::Queries& queries, const Job& job, std::optional<std::int64_t> company_id) {
  using db::null_if_empty;
  db::Row fields;
  fields.reserve(job_field_names.size() + 1);
  const auto add = [&](auto&&... values) {
    (fields.emplace_back(std::forward<decltype(values)>(values)), ...);
  };
  add(job.title, company_id, job.category_id, job.industry_id, job.employment_type,
      null_if_empty(job.description), null_if_empty(job.requirement), null_if_empty(job.bonus),
      to_json_list(job.tags), to_json_list(job.skill_tags), null_if_empty(job.salary ? job.salary->text : ""),
      job.education, job.min_experience, null_if_empty(job.source_url), as_one_value(job.region_codes));
  // Here already, so that the digests are of what is stored.
  const db::TableRules* rules = queries.rules_of("bg_job");
  for (std::size_t i = 0; rules != nullptr && i < job_columns; ++i)
    fields[i] = rules->fitted(queries.column_name("bg_job", job_field_names[i]), fields[i]);
  return fields;
}

db::Row salary_facts(const std::optional<Salary>& salary) {
  const Salary facts = salary.value_or(Salary{});
  return {facts.min_yuan, facts.max_yuan, facts.period ? name_of(*facts.period) : db::Value(), facts.months};
}

std::string field_digests(const db::Row& fields) {
  std::string digests;
  for (const db::Value& value : fields) digests += digest_of_value(value);
  return digests;
}

bool StoredJob::is_edited(std::size_t field) const {
  return field_digests.compare(field * edit_digest_size, edit_digest_size,
                               digest_of_value(fields.at(field))) != 0;
}

std::string StoredJob::digests_after(const db::Row& written) const {
  std::string digests;
  for (std::size_t field = 0; field < written.size(); ++field) {
    digests += is_edited(field) ? std::string(edited_mark) : digest_of_value(written[field]);
  }
  return digests;
}

std::map<std::int64_t, StoredJob> lock_jobs(db::Connection& db, std::span<const std::int64_t> source_ids) {
  std::map<std::int64_t, StoredJob> jobs;
  std::map<std::int64_t, std::vector<std::string>> regions;
  db.each_row("job_lock", {{"ids", source_ids}}, job_columns + 2, [&](std::span<db::Cell> cells) {
    for (const std::size_t list : {job_field("tags"), job_field("skill_tags")}) {
      if (cells[list]) cells[list] = compact_json(*cells[list]);
    }
    StoredJob& job = jobs[db::read_cell<std::int64_t>(cells[job_columns + 1])];
    job.id = db::read_cell<std::int64_t>(cells[job_columns]);
    job.fields.assign(cells.begin(), cells.begin() + job_columns);
    regions[job.id];
  });
  if (jobs.empty()) return jobs;
  for (auto& [job_id, code] :
       db.rows<std::int64_t, std::string>("region_of_jobs", {{"ids", std::views::keys(regions)}})) {
    regions[job_id].push_back(std::move(code));
  }
  for (auto& [source_id, job] : jobs) job.fields.emplace_back(as_one_value(regions[job.id]));
  db.each_row("job_history", {{"ids", std::views::keys(jobs)}}, 8, [&](std::span<db::Cell> cells) {
    StoredJob& job = jobs[db::read_cell<std::int64_t>(cells[0])];
    job.redo = db::read_cell<bool>(cells[1]);
    job.field_digests = db::read_cell<std::string>(cells[2]);
    job.skill_digest = db::read_cell<std::string>(cells[3]);
    job.salary_facts.assign(cells.begin() + 4, cells.end());
  });
  return jobs;
}

void change_jobs_unnoticed(db::Connection& db, std::span<const std::int64_t> job_ids,
                           const std::function<void()>& change) {
  const auto source_ids = db.column<std::int64_t>("job_sources", {{"ids", job_ids}});
  const auto before = lock_jobs(db, source_ids);
  const auto skills_before = current_skill_digests(db, job_ids);
  change();
  const auto after = lock_jobs(db, source_ids);
  const auto skills_after = current_skill_digests(db, job_ids);
  std::vector<db::Row> digests;
  for (const auto& [source_id, job] : before) {
    if (job.field_digests.empty()) continue;
    const bool skills_edited = skills_before.at(job.id) != job.skill_digest;
    digests.push_back({source_id, job.digests_after(after.at(source_id).fields),
                       skills_edited ? job.skill_digest : skills_after.at(job.id)});
  }
  db.insert("job_set_digests", digests);
}

void note_replaced_value(db::Connection& db, std::span<const std::int64_t> source_ids, std::size_t field,
                         const db::Value& from, const db::Value& to) {
  std::vector<db::Row> rows;
  for (auto& [source_id, digests, skill_digest] :
       db.rows<std::int64_t, std::string, std::string>("job_digests", {{"ids", source_ids}})) {
    const std::size_t at = field * edit_digest_size;
    const bool was_edited = digests.compare(at, edit_digest_size, digest_of_value(from)) != 0;
    digests.replace(at, edit_digest_size, was_edited ? std::string(edited_mark) : digest_of_value(to));
    rows.push_back({source_id, digests, skill_digest});
  }
  db.insert("job_set_digests", rows);
}

}  // namespace winnow::store

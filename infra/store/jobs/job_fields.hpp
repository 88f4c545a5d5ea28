#pragma once

#include <array>
#include <map>

#include "domain/jobs/postings/posting.hpp"
#include "infra/db/database.hpp"

// A job as the values that Winnow writes, and which of them a person has edited since.
namespace winnow::store {

/// The columns of the query job_fields, and last the region relation.
inline constexpr std::array<std::string_view, 15> job_field_names{
    "title",       "company_id",  "category_id",    "industry_id", "employment_type",
    "description", "requirement", "bonus",          "tags",        "skill_tags",
    "salary",      "education",   "min_experience", "source_url",  "regions"};

constexpr std::size_t job_columns = job_field_names.size() - 1;

consteval std::size_t job_field(std::string_view name) {
  std::size_t index = 0;
  while (job_field_names.at(index) != name) ++index;
  return index;
}

/// The one of `job_field_names` that a posting's column gives.
std::string_view field_read_from(std::string_view column);

/// The company of a posting that names none: the one that `if_null` names for company_id, or else an empty
/// one.
CompanyName unnamed_company(const db::Queries& queries);

/// One value for each of `job_field_names`, as the table takes it.
db::Row job_fields(const db::Queries& queries, const Job& job, std::optional<std::int64_t> company_id);

/// The least and most in yuan, the period and the months, as winnow_posting keeps them.
db::Row salary_facts(const std::optional<Salary>& salary);

std::string field_digests(const db::Row& fields);

/// A row of bg_job, with what winnow_posting remembers of it.
struct StoredJob {
  std::int64_t id = 0;
  db::Row fields;
  bool redo = false;
  std::string field_digests;  ///< Empty if another program wrote the job.
  std::string skill_digest;
  db::Row salary_facts;

  bool is_edited(std::size_t field) const;

  /// The digests to keep after writing `written` over all but the edited fields.
  std::string digests_after(const db::Row& written) const;
};

/// By source row. Locks the jobs.
std::map<std::int64_t, StoredJob> lock_jobs(db::Connection& db, std::span<const std::int64_t> source_ids);

/// Runs a `change` of Winnow's own to these jobs or their relations, so that it is not taken for a person's
/// edit.
void change_jobs_unnoticed(db::Connection& db, std::span<const std::int64_t> job_ids,
                           const std::function<void()>& change);

/// The same for a change of one field that has been made, without reading the jobs.
void note_replaced_value(db::Connection& db, std::span<const std::int64_t> source_ids, std::size_t field,
                         const db::Value& from, const db::Value& to);

}  // namespace winnow::store

#include "infra/store/jobs/cleaned_rows.hpp"

#include <map>

#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/jobs/job_fields.hpp"
#include "infra/store/json_lists.hpp"

namespace winnow::store {
namespace {

using Rows = std::map<std::int64_t, CleanedRow>;

std::string text_of(db::Cell& cell) {
  return text::storable(db::read_cell<std::string>(cell));
}

Job job_of(std::span<db::Cell> cells) {
  Job job{.title = text_of(cells[job_field("title")]),
          .category_id = db::read_cell<std::int64_t>(cells[job_field("category_id")]),
          .industry_id = db::read_cell<std::optional<std::int64_t>>(cells[job_field("industry_id")]),
          .employment_type = db::read_cell<int>(cells[job_field("employment_type")]),
          .description = text_of(cells[job_field("description")]),
          .requirement = text_of(cells[job_field("requirement")]),
          .bonus = text_of(cells[job_field("bonus")]),
          .tags = from_json_list(text_of(cells[job_field("tags")])),
          .skill_tags = from_json_list(text_of(cells[job_field("skill_tags")])),
          .education = db::read_cell<int>(cells[job_field("education")]),
          .min_experience = db::read_cell<int>(cells[job_field("min_experience")])};
  if (auto& cell = cells[job_field("salary")]) job.salary = Salary{.text = text_of(cell)};
  return job;
}

void add_jobs(db::Connection& db, std::span<const std::int64_t> source_ids, Rows& rows) {
  std::map<std::int64_t, CleanedRow*> by_job;
  Ids job_ids;
  db.each_row("cleaned_jobs", {{"ids", source_ids}}, job_columns + 3, [&](std::span<db::Cell> cells) {
    CleanedRow& row = rows.at(db::read_cell<std::int64_t>(cells[job_columns]));
    if (row.job) return;  // Before `migrate`, a row can have two.
    row.job = job_of(cells);
    row.job->company.short_name = text_of(cells.back());
    by_job[job_ids.emplace_back(db::read_cell<std::int64_t>(cells[job_columns + 1]))] = &row;
  });
  if (job_ids.empty()) return;
  for (auto& [id, code] : db.rows<std::int64_t, std::string>("region_of_jobs", {{"ids", job_ids}})) {
    if (auto& job = by_job.at(id)->job) job->region_codes.push_back(std::move(code));
  }
  for (const auto& [id, skill] : db.rows<std::int64_t, std::int64_t>("skill_of_jobs", {{"ids", job_ids}}))
    by_job.at(id)->pool_skills.push_back(skill);
}

}  // namespace

std::vector<CleanedRow> newest_cleaned_rows(db::Connection& db, std::int64_t count) {
  Rows rows;
  Ids written;
  db.each_row("cleaned_rows", {{"count", count}}, 10, [&](std::span<db::Cell> cells) {
    const auto id = db::read_cell<std::int64_t>(cells[8]);
    const auto at = [&](std::size_t index) { return text_of(cells[index]); };
    rows[id] = {.id = id, .raw = {at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)}};
    if (db::read_cell<int>(cells[9]) == static_cast<int>(CleanStatus::written)) written.push_back(id);
  });
  for_each_chunk(written, [&](std::span<const std::int64_t> ids) { add_jobs(db, ids, rows); });
  for (const std::int64_t id : written) {
    if (!rows.at(id).job) rows.erase(id);
  }
  return values_of(std::move(rows));
}

}  // namespace winnow::store

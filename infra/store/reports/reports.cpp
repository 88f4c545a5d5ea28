#include "infra/store/reports/reports.hpp"

#include <algorithm>
#include <map>

#include "infra/store/jobs/postings.hpp"
#include "infra/store/model/ledger.hpp"
#include "infra/store/reports/job_details.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;
using Column = db::JsonColumn;

std::vector<Column> job_columns() {
  return {"id",
          "source_id",
          "title",
          "company_id",
          {"category_id", Column::number},
          {"industry_id", Column::number},
          {"employment_type", Column::number},
          "description",
          "requirement",
          "bonus",
          {"tags", Column::json},
          {"skill_tags", Column::json},
          "salary",
          {"education", Column::number},
          {"min_experience", Column::number},
          "source_url",
          {"status", Column::number},
          "company",
          "category",
          "industry",
          {"salary_min", Column::number},
          {"salary_max", Column::number},
          "salary_period",
          {"salary_months", Column::number},
          "engine",
          {"category_is_fallback", Column::boolean},
          {"flags", Column::json},
          {"extra", Column::json}};
}

std::vector<Column> company_columns() {
  return {"id",
          "short_name",
          "name",
          "region_code",
          "company_type",
          {"industry_id", Column::number},
          {"tags", Column::json},
          "summary",
          "description",
          "founded_year",
          "address",
          "scale",
          "website",
          "financing_stage",
          "latest_valuation",
          {"news", Column::json},
          "logo_url",
          {"status", Column::number},
          {"supplied_by_model", Column::json}};
}

/// Gives each job two lists: its related ids, and their names.
void attach(json::array& jobs, const std::vector<std::tuple<std::string, std::string, std::string>>& related,
            const char* ids_key, const char* names_key) {
  std::map<std::string, std::pair<json::array, json::array>, std::less<>> lists;
  for (const auto& [job_id, id, name] : related) {
    lists[job_id].first.emplace_back(id);
    lists[job_id].second.emplace_back(name);
  }
  for (json::value& job : jobs) {
    auto& [ids, names] = lists[std::string(job.at("id").as_string())];
    job.as_object()[ids_key] = std::move(ids);
    job.as_object()[names_key] = std::move(names);
  }
}

json::array job_rows(db::Connection& db, std::span<const std::int64_t> ids) {
  const db::Params params{{"ids", ids}};
  json::array jobs = db::json_rows(db, "job_report", params, job_columns());
  attach(jobs, db.rows<Text, Text, Text>("job_report_regions", params), "regions", "cities");
  attach(jobs, db.rows<Text, Text, Text>("job_report_skills", params), "skill_tag_ids", "pool_skills");
  add_job_details(db, ids, jobs);
  return jobs;
}

json::array company_rows(db::Connection& db, std::span<const std::int64_t> ids) {
  return db::json_rows(db, "company_report", {{"ids", ids}}, company_columns());
}

}  // namespace

Report job_report() {
  auto keys = db::keys_of(job_columns(), {"regions", "cities", "skill_tag_ids", "pool_skills"});
  // Late, so that a program which reads the CSV by position finds the others where they were.
  const auto extra = std::ranges::find(keys, "extra");
  std::rotate(extra, extra + 1, keys.end());
  std::ranges::copy(job_detail_keys(), std::back_inserter(keys));
  return {"job_page", keys, job_rows};
}

Report company_report() {
  return {"company_page", db::keys_of(company_columns()), company_rows};
}

void for_each_reported(db::Connection& db, const Report& report,
                       const std::function<void(const json::object&)>& on_row) {
  for_each_page(db, report.page_query, {}, [&](const Ids& ids) {
    for (const json::value& row : report.rows(db, ids)) on_row(row.as_object());
  });
}

Id row_that_made_job(db::Connection& db, Id row) {
  return db.value<std::optional<Id>>("row_that_made_job", {{"id", row}}).value_or(row);
}

json::value posting_story(db::Connection& db, std::int64_t id) {
  const db::Params params{{"id", id}};
  json::value raw = db::json_row(db, "story_row", params,
                                 {"id",
                                  "job_title",
                                  "salary",
                                  "location",
                                  "company",
                                  "experience",
                                  "education",
                                  "description",
                                  "detail_url",
                                  {"is_valid", Column::number},
                                  {"clean_status", Column::number}});
  if (raw.is_null()) return raw;
  json::object story;
  story["state"] =
      name_of(static_cast<CleanStatus>(raw.at("clean_status").as_int64()), raw.at("is_valid") == 1);
  story["raw"] = std::move(raw);
  story["arrival"] = db::json_row(db, "story_arrival", params, {"file", {"line", Column::number}});
  story["result"] = db::json_row(db, "story_result", params, {"engine", "model", "discard_reason", "job_id"});
  story["tasks"] = db::json_rows(db, "story_tasks", params,
                                 {"kind", {"attempts", Column::number}, "waits_on", "owner", "last_error"});
  story["calls"] = to_json(charges_of(db, kinds::posting, id));
  const Ids job_ids = db.column<Id>("job_of_source", {{"id", row_that_made_job(db, id)}});
  story["sightings"] = db::json_rows(db, "story_sightings", {{"job", job_ids.empty() ? 0 : job_ids.front()}},
                                     {"id", {"seen_ms", Column::number}, "site", "link"});
  json::array jobs = job_rows(db, job_ids);
  story["job"] = jobs.empty() ? json::value() : std::move(jobs.front());
  return story;
}

}  // namespace winnow::store

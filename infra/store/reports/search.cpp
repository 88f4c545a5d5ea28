#include "infra/store/reports/search.hpp"

#include <map>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/reports/reports.hpp"
#include "infra/store/reports/text_search.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;

/// By bg_company.status.
constexpr std::array<std::string_view, 5> company_states{"incomplete", "complete", "disabled", "in_progress",
                                                         "unknown"};

/// The clean_status, or -1 for any, and the values of is_valid.
std::pair<int, std::vector<int>> posting_state(std::string_view name) {
  if (name.empty()) return {-1, {}};
  for (int status = 0; status <= static_cast<int>(CleanStatus::parked); ++status) {
    std::vector<int> validities;
    for (const int valid : {0, 1}) {
      if (name_of(static_cast<CleanStatus>(status), valid == 1) == name) validities.push_back(valid);
    }
    if (!validities.empty()) return {status, validities};
  }
  throw UsageError("state: must be waiting, in_progress, written, unlisted, discarded, parked or invalid");
}

FoundIds find_postings(db::Connection& db, const Search& search, const PageRequest& page) {
  const bool only_unlisted = search.state == "unlisted";
  const auto [status, validities] = posting_state(only_unlisted ? "" : search.state);
  const db::Params terms{
      {"status", status}, {"validities", validities}, {"only_unlisted", int{only_unlisted}}};
  if (search.company_id) {
    return scan_for(db, "posting_search_by_company", search.text,
                    db::with(terms, {{"company", *search.company_id}}), page);
  }
  if (status < 0 || !search.text.empty()) return scan_for(db, "posting_search", search.text, terms, page);
  Ids ids;
  for (const int valid : validities) {
    const db::Params paged{
        {"status", status}, {"valid", valid}, {"before", page.before}, {"count", page.count}};
    std::ranges::copy(db.column<std::int64_t>("posting_search_by_state", paged), std::back_inserter(ids));
  }
  return first_page(std::move(ids), page);
}

json::array listed_postings(db::Connection& db, const Ids& ids) {
  constexpr auto number = db::JsonColumn::number;
  // Another program's job has only its source_id, and a repeat's only winnow_posting.
  auto job_ids = db.map<Text, Text>("jobs_of_rows", {{"ids", ids}});
  Ids wanted = db.column<std::int64_t>("posting_list_jobs", {{"ids", ids}});
  for (const auto& [row, job] : job_ids) wanted.push_back(std::stoll(job));
  std::map<Text, json::value> jobs;
  for (json::value& job : job_report().rows(db, wanted)) {
    const Text id(job.at("id").as_string());
    if (const auto* source = job.at("source_id").if_string()) job_ids.emplace(*source, id);
    jobs[id] = std::move(job);
  }
  json::array rows = db::json_rows(db, "posting_list", {{"ids", ids}},
                                   {"id",
                                    "job_title",
                                    "salary",
                                    "location",
                                    "company",
                                    "detail_url",
                                    "discard_reason",
                                    {"clean_status", number},
                                    {"is_valid", number}});
  for (json::value& row : rows) {
    const auto status = static_cast<CleanStatus>(row.at("clean_status").as_int64());
    const std::string_view state = name_of(status, row.at("is_valid") == 1);
    json::value job = jobs[job_ids[Text(row.at("id").as_string())]];
    row.as_object()["state"] = state;
    row.as_object()["job"] = std::move(job);
  }
  return rows;
}

json::array listed_companies(db::Connection& db, const Ids& ids) {
  auto jobs = db.map<Text, std::int64_t>("company_job_counts", {{"ids", ids}});
  json::array rows = company_report().rows(db, ids);
  std::reverse(rows.begin(), rows.end());
  for (json::value& row : rows) {
    const auto status = static_cast<std::size_t>(row.at("status").as_int64());
    const std::int64_t count = jobs[std::string(row.at("id").as_string())];
    row.as_object()["state"] = company_states.at(std::min(status, company_states.size() - 1));
    row.as_object()["jobs"] = count;
  }
  return rows;
}

}  // namespace

SearchPage search_postings(db::Connection& db, const Search& search, const PageRequest& page) {
  const FoundIds found = find_postings(db, search, page);
  return {listed_postings(db, found.ids), found.next};
}

SearchPage search_companies(db::Connection& db, const Search& search, const PageRequest& page) {
  const auto state = std::ranges::find(company_states, search.state);
  if (!search.state.empty() && state == company_states.end())
    throw UsageError("state: must be incomplete, complete, disabled, in_progress or unknown");
  const std::int64_t status = search.state.empty() ? -1 : state - company_states.begin();
  const FoundIds found =
      status < 0 || !search.text.empty()
          ? scan_for(db, "company_search", search.text, {{"status", status}}, page)
          : first_page(
                db.column<std::int64_t>("company_search_by_state",
                                        {{"status", status}, {"before", page.before}, {"count", page.count}}),
                page);
  return {listed_companies(db, found.ids), found.next};
}

json::object company_with_id(db::Connection& db, std::int64_t id) {
  json::array rows = listed_companies(db, {id});
  if (rows.empty()) throw NotFound(Reason(Code::no_such_company, id));
  return std::move(rows[0].as_object());
}

}  // namespace winnow::store

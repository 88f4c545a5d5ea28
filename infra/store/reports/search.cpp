#include "infra/store/reports/search.hpp"

#include <chrono>
#include <map>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/reports/reports.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds search_time{100};

/// By bg_company.status.
constexpr std::array<std::string_view, 5> company_states{"incomplete", "complete", "disabled", "in_progress",
                                                         "unknown"};

struct IdPage {
  Ids ids;
  std::optional<std::int64_t> next;
};

db::Params text_terms(std::string_view wanted) {
  std::string pattern = "%";
  for (const char character : text::trim(wanted)) {
    if (character == '%' || character == '_' || character == '!') pattern += '!';
    pattern += character;
  }
  return {{"any_text", int{pattern.size() == 1}}, {"pattern", pattern + '%'}};
}

IdPage page_of(Ids ids, const PageRequest& page) {
  std::ranges::sort(ids, std::greater());
  if (std::ssize(ids) < page.count) return {std::move(ids), {}};
  ids.resize(page.count);
  return {ids, ids.back()};
}

IdPage scan(db::Connection& db, const std::string& query, const db::Params& terms, const PageRequest& page) {
  const auto started = Clock::now();
  Ids ids;
  for (std::int64_t before = page.before;;) {
    const auto floor =
        db.value<std::optional<std::int64_t>>(query + "_window", db::with({{"before", before}}, terms));
    const db::Params window{{"before", before}, {"floor", floor.value_or(0)}, {"count", page.count}};
    std::ranges::copy(db.column<std::int64_t>(query, db::with(window, terms)), std::back_inserter(ids));
    if (std::ssize(ids) >= page.count || !floor) return page_of(std::move(ids), page);
    if (Clock::now() - started > search_time) return {std::move(ids), floor};
    before = *floor;
  }
}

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
  throw UsageError("state: must be waiting, in_progress, written, discarded, parked or invalid");
}

IdPage find_postings(db::Connection& db, const Search& search, const PageRequest& page) {
  const auto [status, validities] = posting_state(search.state);
  const db::Params terms =
      db::with(text_terms(search.text), {{"status", status}, {"validities", validities}});
  const db::Params paged = db::with(terms, {{"before", page.before}, {"count", page.count}});
  if (search.company_id)
    return scan(db, "posting_search_by_company", db::with(terms, {{"company", *search.company_id}}), page);
  if (status < 0 || !search.text.empty()) return scan(db, "posting_search", terms, page);
  Ids ids;
  for (const int valid : validities) {
    std::ranges::copy(db.column<std::int64_t>("posting_search_by_state", db::with(paged, {{"valid", valid}})),
                      std::back_inserter(ids));
  }
  return page_of(std::move(ids), page);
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
  const IdPage found = find_postings(db, search, page);
  return {listed_postings(db, found.ids), found.next};
}

SearchPage search_companies(db::Connection& db, const Search& search, const PageRequest& page) {
  const auto state = std::ranges::find(company_states, search.state);
  if (!search.state.empty() && state == company_states.end())
    throw UsageError("state: must be incomplete, complete, disabled, in_progress or unknown");
  const std::int64_t status = search.state.empty() ? -1 : state - company_states.begin();
  const IdPage found =
      status < 0 || !search.text.empty()
          ? scan(db, "company_search", db::with(text_terms(search.text), {{"status", status}}), page)
          : page_of(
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

#include "infra/store/companies.hpp"

#include <algorithm>

#include "infra/store/json_lists.hpp"

namespace winnow::store {
namespace {

db::Value list_or_null(const std::vector<std::string>& items) {
  return items.empty() ? db::Value() : db::Value(to_json_list(items));
}

/// In the order of the query company_profile.
db::Params profile_fields(const CompanyProfile& profile) {
  using db::null_if_empty;
  return {{"name", null_if_empty(profile.name)},
          {"region_code", null_if_empty(profile.region_code)},
          {"company_type", null_if_empty(profile.company_type)},
          {"industry_id", profile.industry_id},
          {"tags", list_or_null(profile.tags)},
          {"summary", null_if_empty(profile.summary)},
          {"description", null_if_empty(profile.description)},
          {"founded_year", null_if_empty(profile.founded_year)},
          {"address", null_if_empty(profile.address)},
          {"scale", null_if_empty(profile.scale)},
          {"website", null_if_empty(profile.website)},
          {"financing_stage", null_if_empty(profile.financing_stage)},
          {"latest_valuation", null_if_empty(profile.latest_valuation)},
          {"news", list_or_null(profile.news)}};
}

}  // namespace

std::map<std::int64_t, CompanySubject> load_companies(db::Connection& db, std::span<const std::int64_t> ids) {
  std::map<std::int64_t, CompanySubject> companies;
  for (auto& [id, short_name] : db.rows<std::int64_t, std::string>("company_load", {{"ids", ids}})) {
    companies[id] = {std::move(short_name)};
  }
  return companies;
}

void complete_company(db::Connection& db, std::int64_t id, const outcome::CompanyAnswered& answer) {
  db::Params fields = profile_fields(answer.profile.value_or(CompanyProfile{}));
  std::vector<db::Cell> current;
  db.each_row("company_profile", {{"id", id}}, fields.size() + 1,
              [&](std::span<db::Cell> cells) { current.assign(cells.begin(), cells.end()); });
  if (current.back().value_or("") != answer.short_name) {
    db.execute("company_release", {{"ids", id}});
    return;
  }
  auto supplied = from_json_list(db.value<std::string>("company_supplied", {{"id", id}}));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    db::Value& value = fields[i].values.front();
    if (!value.text() || !current[i].value_or("").empty()) {
      value = current[i];
    } else if (std::ranges::count(supplied, fields[i].name) == 0) {
      supplied.emplace_back(fields[i].name);
    }
  }
  const CompanyStatus status = answer.profile ? CompanyStatus::complete : CompanyStatus::unknown;
  fields.insert(fields.end(), {{"id", id}, {"status", static_cast<int>(status)}});
  db.execute("company_complete", fields);
  db.insert("company_record", std::vector<db::Row>{{id, answer.model, to_json_list(supplied)}});
}

}  // namespace winnow::store

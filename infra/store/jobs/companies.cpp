#include "infra/store/jobs/companies.hpp"

#include <algorithm>

#include "domain/jobs/companies/identity.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/json_lists.hpp"

namespace winnow::store {
namespace {

db::Value list_or_null(const std::vector<std::string>& items) {
  return items.empty() ? db::Value() : db::Value(to_json_list(items));
}

/// In the order of the query company_profiles.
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

/// A stand-in for NULL leaves a field empty, and a column that the table lacks takes nothing.
void empty_stand_ins(const db::Queries& queries, db::Params& fields, std::span<db::Cell> current) {
  const db::TableRules* rules = queries.rules_of("bg_company");
  for (std::size_t i = 0; rules != nullptr && i < fields.size(); ++i) {
    const std::string column = queries.column_name("bg_company", fields[i].name);
    if (column == db::absent_column) fields[i].values.front() = {};
    if (current[i] == rules->fitted(column, {}).text()) current[i].reset();
  }
}

/// Adds the names of the fields that the model does fill to `supplied`.
void keep_filled_fields(db::Params& fields, std::span<const db::Cell> current,
                        std::vector<std::string>& supplied) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    db::Value& value = fields[i].values.front();
    if (!value.text() || !current[i].value_or("").empty()) {
      value = current[i];
    } else if (std::ranges::count(supplied, fields[i].name) == 0) {
      supplied.emplace_back(fields[i].name);
    }
  }
}

}  // namespace

std::map<std::int64_t, CompanyClues> load_companies(db::Connection& db, std::span<const std::int64_t> ids) {
  auto companies = db.map<Id, CompanyClues>("company_clues", {{"ids", ids}});
  for (const StoredCompanyName& name : names_of_companies(db, {ids.begin(), ids.end()})) {
    const auto found = companies.find(name.company_id);
    if (found != companies.end() && found->second.registered_name.empty() && is_registered_name(name.name))
      found->second.registered_name = without_branch(name.name);
  }
  return companies;
}

void complete_companies(db::Connection& db,
                        const std::map<std::int64_t, const outcome::CompanyAnswered*>& answers) {
  if (answers.empty()) return;
  const std::size_t profile_columns = profile_fields({}).size();
  std::vector<std::vector<db::Cell>> companies;
  db.each_row("company_profiles", {{"ids", std::views::keys(answers)}}, profile_columns + 3,
              [&](std::span<db::Cell> cells) { companies.emplace_back(cells.begin(), cells.end()); });
  std::vector<db::Row> records;
  for (auto& current : companies) {
    const auto id = db::read_cell<std::int64_t>(current[profile_columns]);
    const outcome::CompanyAnswered& answer = *answers.at(id);
    if (current[profile_columns + 1].value_or("") != answer.short_name) {
      db.execute("company_release", {{"ids", id}});
      continue;
    }
    auto supplied = from_json_list(db::read_cell<std::string>(current[profile_columns + 2]));
    db::Params fields = profile_fields(answer.profile.value_or(CompanyProfile{}));
    empty_stand_ins(db.queries(), fields, current);
    keep_filled_fields(fields, current, supplied);
    const CompanyStatus status = answer.profile ? CompanyStatus::complete : CompanyStatus::unknown;
    fields.insert(fields.end(), {{"id", id}, {"status", static_cast<int>(status)}});
    db.execute("company_complete", fields);
    records.push_back({id, answer.model, to_json_list(supplied)});
  }
  db.insert("company_record", records);
}

}  // namespace winnow::store

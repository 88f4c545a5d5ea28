#include "infra/store/jobs/company_corrections.hpp"

#include <boost/json/serialize.hpp>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/jobs/correction.hpp"
#include "infra/store/jobs/dictionary_check.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/json_lists.hpp"
#include "infra/store/reports/search.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;
namespace limits = company_limits;

constexpr Editable columns[] = {{"short_name", Editable::required_text, job_limits::company_name},
                                {"name", Editable::text, limits::name},
                                {"region_code", Editable::text, 6, "exists_region"},
                                {"company_type", Editable::text, limits::label},
                                {"industry_id", Editable::optional_id, 0, "exists_industry"},
                                {"tags", Editable::list, limits::tags, nullptr, limits::label},
                                {"summary", Editable::text, limits::summary},
                                {"description", Editable::text, limits::description},
                                {"founded_year", Editable::year, 4},
                                {"address", Editable::text, limits::name},
                                {"scale", Editable::text, limits::label},
                                {"website", Editable::link, limits::name},
                                {"financing_stage", Editable::text, limits::label},
                                {"latest_valuation", Editable::text, limits::label},
                                {"news", Editable::list, limits::news, nullptr, limits::news_item},
                                {"logo_url", Editable::link, job_limits::source_url}};

std::string short_name_of(const json::object& company) {
  return std::string(company.at("short_name").as_string());
}

void set_status(db::Connection& db, std::int64_t id, CompanyStatus status) {
  db.execute("correction_company_status", {{"id", id}, {"status", static_cast<int>(status)}});
}

bool is_blank(const json::value& value) {
  return value.is_null() || value == "" || value == json::array();
}

/// The columns that a model fills, or a person in its place.
auto profile_columns() {
  return std::span(columns).subspan(1);
}

CompanyStatus status_after(db::Connection& db, std::int64_t id, const json::object& company,
                           std::optional<bool> disabled) {
  const auto status = static_cast<CompanyStatus>(company.at("status").as_int64());
  if (disabled.value_or(status == CompanyStatus::disabled)) return CompanyStatus::disabled;
  if (status != CompanyStatus::disabled) return status;
  if (!company.at("name").is_null()) return CompanyStatus::complete;
  // Asking the model again would bring back what a person has cleared.
  if (db.column<std::string>("company_supplied", {{"id", id}}).empty()) return CompanyStatus::incomplete;
  const auto is_filled = [&](const Editable& column) { return !is_blank(company.at(column.name)); };
  return std::ranges::any_of(profile_columns(), is_filled) ? CompanyStatus::complete : CompanyStatus::unknown;
}

/// A field that a person has changed is no longer the model's word.
void disown_changed(db::Connection& db, std::int64_t id, const json::object& before,
                    const json::object& after) {
  auto supplied = from_json_list(db.value<std::string>("company_supplied", {{"id", id}}));
  std::erase_if(supplied, [&](const std::string& field) { return before.at(field) != after.at(field); });
  db.execute("correction_supplied", {{"id", id}, {"fields", to_json_list(supplied)}});
}

}  // namespace

json::object correct_company(db::Connection& db, const std::string& who, std::int64_t id,
                             const json::object& changes) {
  const Correction correction(changes, columns, {"disabled"});
  return db.transaction([&] {
    hold_dictionaries(db);
    db.column<std::int64_t>("correction_lock_companies", {{"ids", id}});
    const json::object before = company_with_id(db, id);
    correction.require_expected(before);
    correction.write_columns(db, "bg_company", id);
    const json::object written = company_with_id(db, id);
    if (const std::string name = short_name_of(written); name != short_name_of(before)) {
      for (const auto& [other, its_name] :
           db.rows<std::int64_t, std::string>("company_by_short_name", {{"names", name}})) {
        if (other != id && its_name == name && company_with_id(db, other).at("state") != "disabled")
          throw Conflict(Reason(Code::short_name_taken, other));
      }
      name_company(db, id, name);
      for_each_chunk(db.column<Id>("merge_jobs_of", {{"id", id}}), [&](auto jobs) { push_jobs(db, jobs); });
    }
    disown_changed(db, id, before, written);
    set_status(db, id, status_after(db, id, written, correction.fields().boolean("disabled")));
    json::object after = company_with_id(db, id);
    audit_differences(db, who, "company", before, after);
    return after;
  });
}

void move_profile(db::Connection& db, const json::object& from, std::int64_t id, std::int64_t into) {
  const json::object other = company_with_id(db, into);
  if (other.at("state") == "complete") return;
  auto supplied = from_json_list(db.value<std::string>("company_supplied", {{"id", id}}));
  std::erase_if(supplied, [&](const std::string& field) { return !is_blank(other.at(field)); });
  for (const Editable& column : profile_columns()) {
    const json::value& value = from.at(column.name);
    if (is_blank(value) || !is_blank(other.at(column.name))) continue;
    write_column(db, "bg_company", into, column.name,
                 value.is_string() ? std::string(value.get_string()) : json::serialize(value));
  }
  if (!supplied.empty()) {
    const auto model = db.value<std::string>("company_model", {{"id", id}});
    db.insert("company_record", std::vector<db::Row>{{into, model, to_json_list(supplied)}});
  }
  if (from.at("state") == "complete") set_status(db, into, CompanyStatus::complete);
}

void set_company_disabled(db::Connection& db, std::int64_t id, bool disabled) {
  set_status(db, id, status_after(db, id, company_with_id(db, id), disabled));
}

}  // namespace winnow::store

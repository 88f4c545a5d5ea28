#include "infra/files/postings.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <boost/json/value.hpp>

#include "domain/records/submission.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/survey.hpp"
#include "infra/files/writer.hpp"

namespace winnow::files {
namespace {

std::string field(const boost::json::object& record, const char* name, std::string_view separator = ",") {
  const auto* value = record.if_contains(name);
  if (!value) return {};
  if (!value->is_array()) return text::storable(as_text(*value));
  std::string joined;
  for (const auto& item : value->get_array()) {
    const auto part = as_text(item);
    if (!joined.empty() && !part.empty()) joined += separator;
    joined += part;
  }
  return text::storable(joined);
}

/// A column called bonus may hold money, or yes and no.
bool is_wording(std::string_view value) {
  const std::string lower = text::ascii_lower(value);
  return lower.find_first_not_of("0123456789.,-%k ") != std::string::npos && text::char_count(value) > 1 &&
         lower != "true" && lower != "false" && lower != "yes" && lower != "no";
}

std::string whole_description(const boost::json::object& record) {
  auto description = field(record, "description", "\n");
  for (const auto& [name, heading] :
       {std::pair{"duties", "岗位职责：\n"}, {"requirements", "任职要求：\n"}, {"bonus", "加分项：\n"}}) {
    const auto part = field(record, name, "\n");
    if (text::contains(description, text::trim(part))) continue;
    if (std::string_view(name) == "bonus" && !is_wording(part)) continue;
    description += (description.empty() ? "" : "\n") + (heading + part);
  }
  return description;
}

constexpr std::string_view negotiable = "面议";
constexpr std::string_view nonzero_numeral = "[1-9１-９一二两三四五六七八九十]";

/// Empty for an end that is not stated, which sites give as 0, -1 or a word.
std::string salary_limit(const boost::json::object& record, const char* name) {
  static const RE2 unstated(
      R"((?i)[-—/]*|-[\d.]+\D*|[¥￥$]?[0０][0０.]*[^\d０-９]*|null|none|nan|n/?a|\\N|暂?无|不限|面议)");
  const std::string limit(text::trim(field(record, name)));
  return RE2::FullMatch(limit, unstated) ? "" : limit;
}

bool is_unreadable(const std::string& limit) {
  static const RE2 figure(
      fmt::format(R"((?i)^(?:[\p{{Sc}}\p{{Han}} 0０.]|rmb|cny|usd|hkd?|us)*{})", nonzero_numeral));
  return !limit.empty() && !RE2::PartialMatch(limit, figure);
}

std::string salary_range(const boost::json::object& record) {
  std::string low = salary_limit(record, "salary_min");
  const std::string high = salary_limit(record, "salary_max");
  // The question mark keeps the other end from being read as the whole salary.
  if (is_unreadable(low)) return fmt::format("{}?-{}", low, high);
  if (is_unreadable(high)) return fmt::format("{}-?{}", low, high);
  if (low.empty() && high.empty() && field(record, "salary_min") == negotiable)
    return std::string(negotiable);
  if (low.empty() || high.empty())
    return low.empty() && high.empty() ? "" : low + high + (low.empty() ? "以下" : "以上");
  const auto unit_of = [](const std::string& limit) {
    return limit.substr(limit.find_last_of("0123456789") + 1);
  };
  if (low != high && unit_of(low) == unit_of(high)) low.resize(low.size() - unit_of(low).size());
  return low + '-' + high;
}

std::string whole_salary(const boost::json::object& record) {
  static const RE2 bare_period("(?i)^(?:[年月周日天时]|小时|year|month|week|day|hour)");
  static const RE2 figure{std::string(nonzero_numeral)};
  std::string salary = field(record, "salary");
  if (text::trim(salary).empty()) salary = salary_range(record);
  if (!RE2::PartialMatch(salary, figure)) return salary;
  for (const char* name : {"salary_period", "salary_currency"}) {
    const std::string unit = field(record, name);
    // A site's own code for a unit would read as another figure.
    if (unit.find_first_of("0123456789") != std::string::npos || text::contains(salary, unit)) continue;
    salary += (RE2::PartialMatch(unit, bare_period) ? "/" : " ") + unit;
  }
  return salary;
}

bool is_used(std::string_view key, const boost::json::object& record) {
  if (key == "is_valid" || key == "data_type") return true;
  if (key == "bonus") return is_wording(field(record, "bonus"));
  if (key == "salary_min" || key == "salary_max") return text::trim(field(record, "salary")).empty();
  return std::ranges::count(posting_columns(), key, &Column::name) > 0;
}

}  // namespace

RawPosting to_raw_posting(const boost::json::object& record) {
  return {.job_title = field(record, "job_title"),
          .salary = whole_salary(record),
          .location = field(record, "location"),
          .company = field(record, "company"),
          .experience = field(record, "experience"),
          .education = field(record, "education"),
          .description = whole_description(record),
          .detail_url = field(record, "detail_url")};
}

boost::json::object unused_columns(const boost::json::object& record) {
  boost::json::object unused;
  for (const auto& [key, value] : record) {
    if (!is_blank(value) && !is_used(key, record)) unused.emplace(key, value);
  }
  return unused;
}

void PostingSurvey::add(const RawPosting& posting, const boost::json::object& unused) {
  constexpr std::size_t most_named = 100;
  constexpr std::size_t name_chars = 40;
  has_postings_ = true;
  for (const auto& [name, column] : records::posting_columns) {
    if (!(posting.*column).empty()) filled_.insert(name);
  }
  for (const auto& entry : unused) {
    const std::string_view name = text::first_chars(entry.key(), name_chars);
    if (unused_.size() < most_named && !unused_.contains(name)) unused_.emplace(name);
  }
}

std::vector<std::string> PostingSurvey::notes(const std::set<std::string>& defaulted) const {
  std::vector<std::string_view> empty;
  for (const auto& [name, column] : records::posting_columns) {
    if (has_postings_ && !filled_.contains(name) && !defaulted.contains(std::string(name)))
      empty.push_back(name);
  }
  std::vector<std::string> notes;
  if (!unused_.empty())
    notes.push_back(
        fmt::format("unused columns, which `export jobs` gives under `extra`: {}", fmt::join(unused_, ", ")));
  if (!empty.empty()) {
    notes.push_back(fmt::format(
        "empty in every row: {}. --map FIELD=HEADER reads a column, and --default FIELD=VALUE gives a value",
        fmt::join(empty, ", ")));
  }
  return notes;
}

}  // namespace winnow::files

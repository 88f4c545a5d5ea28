#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/errors.hpp"
#include "domain/extraction/declared/schema.hpp"

// Everything that operators manage, as plain data. rule_base_json.hpp has its one outside form.
namespace winnow::gate {

/// The data type of job postings. Its fields are the columns of app_job_data.
inline constexpr std::string_view job_type = "job";

/// Ids that findings carry, though no entry of RuleBase::rules has them.
inline constexpr std::string_view duplicate_rule = "duplicate";
inline constexpr std::string_view unknown_type_rule = "unknown-type";
inline constexpr std::string_view malformed_rule = "malformed";

enum class Kind { non_empty = 1, quality = 2, cleaning = 3, deduplication = 4 };
enum class Action { fix, flag, quarantine };
enum class FieldType { text, url, time, integer, number, boolean };
enum class DateOrder { unknown, day_first, month_first, year_first };

using FieldValues = std::map<std::string, std::string>;

struct Field {
  std::string name;
  FieldType type = FieldType::text;
  std::int64_t length = 0;  ///< In characters. 0 is no limit.
  bool nullable = true;
  bool key = false;  ///< Part of the record's stable id.

  bool operator==(const Field&) const = default;
};

/// A data type's one rule of kind 4.
struct Deduplication {
  std::vector<std::string> fields;
  std::int64_t window_days = 30;

  bool operator==(const Deduplication&) const = default;
};

struct DataType {
  std::string name;
  std::string label;  ///< What people call it, such as 新闻.
  std::int64_t group_id = 0;
  std::vector<Field> fields;
  std::string index;           ///< The search index's name.
  std::string push_interface;  ///< Empty: its records are kept for export.
  std::vector<std::string> owners;
  std::optional<Deduplication> deduplication;
  bool drop_reprints = false;
  std::optional<declared::Schema> extract;  ///< Fields that a model adds to each accepted record.

  bool operator==(const DataType&) const = default;
};

struct Rule {
  std::string id;
  Kind kind = Kind::quality;  ///< Always that of its check.
  std::string check;          ///< A name from catalogue.hpp.
  std::string description;
  std::vector<std::string> types;   ///< Empty: every type but `job`.
  std::vector<std::string> fields;  ///< Empty: the check's own choice, where it has one.
  Action action = Action::flag;
  std::vector<std::string> keywords;
  std::vector<std::string> patterns;  ///< RE2 syntax.
  std::optional<std::int64_t> limit;  ///< The check says what it counts.
  bool enabled = true;

  bool operator==(const Rule&) const = default;
};

/// What a site's or a crawler's rows do not say themselves.
struct Source {
  std::string name;
  std::vector<std::string> domains;  ///< Each covers its subdomains. The longest match wins.
  FieldValues defaults;              ///< Such as site_name, collector_id and owner_id.
  std::string time_zone;             ///< Of its publish times. Empty: the rule base's.
  DateOrder date_order = DateOrder::unknown;
  std::string salary_period;  ///< Of a bare salary: "hour", "day", "week", "month", "year" or empty.

  bool operator==(const Source&) const = default;
};

/// Has either URLs or a topic.
struct PushInterface {
  std::string name;  ///< The method name.
  std::vector<std::string> urls;
  std::string topic;

  bool operator==(const PushInterface&) const = default;
};

struct RuleBase {
  std::string time_zone = "Asia/Shanghai";  ///< Every time leaves the gate in this zone.
  std::vector<DataType> types;
  std::vector<Rule> rules;  ///< Fixes run in this order.
  std::vector<Source> sources;
  std::vector<PushInterface> push_interfaces;

  bool operator==(const RuleBase&) const = default;
};

/// A fault in a rule base. The message names the object and the key.
struct RuleError : UsageError {
  RuleError(Reason why, std::string at) : UsageError(std::move(why)), pointer(std::move(at)) {}

  std::string pointer;  ///< A JSON pointer to the fault, such as "/rules/3/action".
};

/// The data type, field, source or push interface of that name, or null.
template <typename Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? nullptr : &*found;
}

/// The fields of `type` that `rule` looks at, enabled or not. Empty if it is not bound to that type.
std::vector<const Field*> bound_fields(const Rule& rule, const DataType& type);

/// The fields that the type `job` declares.
std::optional<declared::Schema> job_extras(const RuleBase& base);

/// The same type with its extracted fields in place of its own. Only a rule that names one looks at it.
DataType extracted_part(const DataType& type);

/// The field that holds a record's address (`url`, or `detail_url` for a job), or null.
const Field* url_field(const DataType& type);

std::string_view name_of(Action action);
std::string_view name_of(FieldType type);
std::string_view name_of(DateOrder order);

}  // namespace winnow::gate

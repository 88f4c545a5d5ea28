#include <re2/re2.h>

#include <set>

#include "domain/gate/catalogue.hpp"
#include "domain/gate/place.hpp"
#include "domain/gate/time_zone.hpp"
#include "domain/gate/url.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

namespace most {
constexpr std::size_t entries = 10'000;
constexpr std::size_t fields = 500;
constexpr std::size_t keywords = 150'000;
constexpr std::size_t patterns = 1'000;
constexpr std::size_t word_bytes = 1'000;
constexpr std::int64_t number = 1'000'000'000;
constexpr std::int64_t window_days = 36'500;
}  // namespace most

/// Names appear in URLs and keys.
void check_name(const Place& place, const std::string& name, std::set<std::string>& taken) {
  static const RE2 form(R"([\pL\pN][\pL\pN_.-]*)");
  constexpr std::size_t longest = 64;
  place.require(!name.empty(), Code::is_required);
  place.require(RE2::FullMatch(name, form) && text::char_count(name) <= longest, Code::bad_entry_name);
  place.require(taken.insert(name).second, Code::used_twice);
}

void check_range(const Place& place, std::int64_t value, std::int64_t least, std::int64_t greatest) {
  if (value < least || value > greatest) place.fail({Code::out_of_range, least, greatest});
}

void check_count(const Place& place, std::size_t count, std::size_t greatest) {
  if (count > greatest) place.fail({Code::over_entries, greatest});
}

void check_zone(const Place& place, const std::string& name) {
  if (!TimeZone::named(name)) place.fail({Code::no_time_zone, name});
}

void check_extract(const Place& place, const DataType& type) {
  static const RE2 own_column(
      "(?i)id|source_id|title|company_id|category_id|employment_type|description|requirement|bonus|tags|"
      "skill_tags|salary|education|min_experience|industry_id|source_url|status|create_time|update_time");
  for (std::size_t index = 0; const declared::Field& field : type.extract->fields) {
    const Place at = place.entry("fields", index++, "field", field.name);
    at.key("name").require(find_named(type.fields, field.name) == nullptr, Code::name_of_crawled_field);
    at.key("learn").require(!field.learn || type.name != job_type,
                            "saves nothing for postings, whose call is made anyway");
    if (field.column.empty()) continue;
    at.key("column").require(type.name == job_type && !RE2::FullMatch(field.column, own_column),
                             Code::no_spare_column);
  }
}

void check_type(const Place& place, const DataType& type, const RuleBase& base) {
  check_range(place.key("group_id"), type.group_id, 0, most::number);
  place.key("fields").require(!type.fields.empty(), Code::needs_a_field);
  check_count(place.key("fields"), type.fields.size(), most::fields);
  std::set<std::string> names;
  for (std::size_t index = 0; const Field& field : type.fields) {
    const Place at = place.entry("fields", index++, "field", field.name);
    at.key("name").require(!text::trim(field.name).empty(), Code::is_required);
    at.key("name").require(names.insert(field.name).second, Code::used_twice);
    check_range(at.key("length"), field.length, 0, most::number);
  }
  if (!type.push_interface.empty() && !find_named(base.push_interfaces, type.push_interface)) {
    place.key("push_interface").fail({Code::unknown_interface, type.push_interface});
  }
  if (type.extract) check_extract(place.key("extract"), type);
  if (!type.deduplication) return;
  const Place at = place.key("deduplication");
  at.key("fields").require(!type.deduplication->fields.empty(), Code::needs_a_field);
  for (const std::string& field : type.deduplication->fields) {
    if (!names.contains(field)) at.key("fields").fail({Code::type_lacks_field, field});
  }
  check_range(at.key("window_days"), type.deduplication->window_days, 1, most::window_days);
}

void check_words(const Place& place, const std::vector<std::string>& words, bool allowed,
                 std::size_t greatest) {
  place.require(allowed || words.empty(), Code::takes_none);
  check_count(place, words.size(), greatest);
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (text::trim(words[index]).empty()) place.item(index).fail({Code::entry_empty, index + 1});
    if (words[index].size() > most::word_bytes) {
      place.item(index).fail({Code::entry_too_long, index + 1, most::word_bytes});
    }
  }
}

void check_bindings(const Place& place, const Rule& rule, const RuleBase& base) {
  for (const std::string& type : rule.types) {
    if (!find_named(base.types, type)) place.key("types").fail({Code::unknown_data_type, type});
  }
  std::set<std::string> found;
  for (const DataType& type : base.types) {
    for (const Field* field : bound_fields(rule, type)) found.insert(field->name);
    if (!type.extract || rule.action == Action::fix) continue;
    const DataType part = extracted_part(type);
    for (const Field* field : bound_fields(rule, part)) found.insert(field->name);
  }
  for (const std::string& field : rule.fields) {
    if (found.contains(field)) continue;
    const Reason lacking(Code::types_lack_field, field);
    place.key("fields").fail(rule.types.empty() ? Reason(Code::detailed, lacking, Code::job_must_be_named)
                                                : lacking);
  }
}

Check check_rule(const Place& place, const Rule& rule, const RuleBase& base) {
  const CheckInfo* check = find_check(rule.check);
  if (!check) place.key("check").fail("must be one of " + joined(catalogue(), ", ", &CheckInfo::name));
  if (rule.kind != check->kind) {
    place.key("kind").fail(
        fmt::format("{} is a check of kind {}{}", check->name, static_cast<int>(check->kind),
                    rule.kind == Kind::deduplication ? "; kind 4 is a data type's `deduplication`" : ""));
  }
  if (std::ranges::count(check->actions, rule.action) == 0) {
    place.key("action").fail("for this check, must be one of " +
                             joined(check->actions, ", ", [](Action each) { return name_of(each); }));
  }
  check_words(place.key("keywords"), rule.keywords, check->takes_keywords(), most::keywords);
  check_words(place.key("patterns"), rule.patterns, check->takes_patterns(), most::patterns);
  place.key("limit").require(!rule.limit || !check->limit.empty(), Code::takes_none);
  check_range(place.key("limit"), rule.limit.value_or(0), 0, most::number);
  place.key("fields").require(!rule.fields.empty() || check->own_fields, Code::name_the_fields);
  check_bindings(place, rule, base);
  try {
    return check->make(rule);
  } catch (const BadWord& bad) {
    const std::string& word = (bad.key == "keywords" ? rule.keywords : rule.patterns)[bad.index];
    place.key(bad.key).item(bad.index).fail({Code::quoted_word, word, bad.reason});
  }
}

void check_source(const Place& place, const Source& source, std::set<std::string>& domains) {
  for (std::size_t index = 0; const std::string& entry : source.domains) {
    const Place at = place.key("domains").item(index++);
    const std::string domain = domain_of_entry(entry);
    if (domain.empty()) at.fail({Code::quoted_word, entry, Code::no_domain});
    if (!domains.insert(domain).second) at.fail({Code::domain_taken, domain});
  }
  if (!source.time_zone.empty()) check_zone(place.key("time_zone"), source.time_zone);
  static const RE2 period("|hour|day|week|month|year");
  place.key("salary_period")
      .require(RE2::FullMatch(source.salary_period, period), "must be one of hour, day, week, month, year");
}

void check_push_interface(const Place& place, const PushInterface& target) {
  static const RE2 http(R"((?i)https?://\S+)");
  static const RE2 topic("[A-Za-z0-9._-]{0,249}");
  place.require(target.urls.empty() != target.topic.empty(), Code::urls_or_topic);
  place.key("topic").require(RE2::FullMatch(target.topic, topic), Code::bad_topic);
  for (std::size_t index = 0; index < target.urls.size(); ++index) {
    // The URL is not repeated, since it may hold a password.
    if (RE2::FullMatch(target.urls[index], http) && !host_of(target.urls[index]).empty()) continue;
    place.key("urls").item(index).fail({Code::entry_no_url, index + 1});
  }
}

template <typename Entry, typename CheckEntry>
void check_each(const std::vector<Entry>& entries, std::string_view list, std::string_view noun,
                std::string Entry::* name, CheckEntry check) {
  check_count(Place().key(list), entries.size(), most::entries);
  std::set<std::string> taken;
  for (std::size_t index = 0; const Entry& entry : entries) {
    const Place place = Place().entry(list, index++, noun, entry.*name);
    check_name(place.key(list == "rules" ? "id" : "name"), entry.*name, taken);
    check(place, entry);
  }
}

}  // namespace

std::vector<Check> validate(const RuleBase& base) {
  check_zone(Place().key("time_zone"), base.time_zone);
  check_each(base.push_interfaces, "push_interfaces", "push interface", &PushInterface::name,
             check_push_interface);
  std::set<std::int64_t> groups;
  check_each(base.types, "types", "type", &DataType::name, [&](const Place& place, const DataType& type) {
    place.key("group_id")
        .require(type.group_id == 0 || groups.insert(type.group_id).second, Code::used_twice);
    check_type(place, type, base);
  });
  std::vector<Check> checks;
  check_each(base.rules, "rules", "rule", &Rule::id, [&](const Place& place, const Rule& rule) {
    place.key("id").require(
        rule.id != duplicate_rule && rule.id != unknown_type_rule && rule.id != malformed_rule,
        Code::is_reserved);
    checks.push_back(check_rule(place, rule, base));
  });
  std::set<std::string> domains;
  check_each(base.sources, "sources", "source", &Source::name,
             [&](const Place& place, const Source& source) { check_source(place, source, domains); });
  return checks;
}

}  // namespace winnow::gate

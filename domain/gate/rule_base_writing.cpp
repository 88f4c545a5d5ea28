#include <boost/json/array.hpp>

#include "domain/gate/catalogue.hpp"
#include "domain/gate/rule_base_json.hpp"

namespace winnow::gate {

namespace json = boost::json;

namespace {

json::array list_of(const std::vector<std::string>& texts) {
  return json::array(texts.begin(), texts.end());
}

template <typename Entry>
json::array list_of(const std::vector<Entry>& entries) {
  json::array list;
  for (const Entry& entry : entries) list.push_back(to_json(entry));
  return list;
}

}  // namespace

json::object to_json(const RuleBase& base) {
  return {{"time_zone", base.time_zone},
          {"types", list_of(base.types)},
          {"rules", list_of(base.rules)},
          {"sources", list_of(base.sources)},
          {"push_interfaces", list_of(base.push_interfaces)}};
}

json::object to_json(const DataType& type) {
  json::array fields;
  for (const Field& field : type.fields) {
    fields.push_back(json::object{{"name", field.name},
                                  {"type", name_of(field.type)},
                                  {"length", field.length},
                                  {"nullable", field.nullable},
                                  {"key", field.key}});
  }
  json::value deduplication;
  if (const auto& rule = type.deduplication) {
    deduplication = json::object{{"fields", list_of(rule->fields)}, {"window_days", rule->window_days}};
  }
  return {{"name", type.name},
          {"label", type.label},
          {"group_id", type.group_id},
          {"fields", fields},
          {"index", type.index},
          {"push_interface", type.push_interface},
          {"owners", list_of(type.owners)},
          {"deduplication", deduplication}};
}

json::object to_json(const Rule& rule) {
  return {{"id", rule.id},
          {"kind", static_cast<int>(rule.kind)},
          {"check", rule.check},
          {"description", rule.description},
          {"types", list_of(rule.types)},
          {"fields", list_of(rule.fields)},
          {"action", name_of(rule.action)},
          {"keywords", list_of(rule.keywords)},
          {"patterns", list_of(rule.patterns)},
          {"limit", rule.limit ? json::value(*rule.limit) : json::value()},
          {"enabled", rule.enabled}};
}

json::object to_json(const Source& source) {
  json::object defaults;
  for (const auto& [field, value] : source.defaults) defaults[field] = value;
  return {{"name", source.name},
          {"domains", list_of(source.domains)},
          {"defaults", defaults},
          {"time_zone", source.time_zone},
          {"date_order", name_of(source.date_order)},
          {"salary_period", source.salary_period}};
}

json::object to_json(const PushInterface& push_interface) {
  return {
      {"name", push_interface.name}, {"urls", list_of(push_interface.urls)}, {"topic", push_interface.topic}};
}

json::object type_with_rules(const RuleBase& base, const DataType& type) {
  json::array rules;
  for (const Rule& rule : base.rules) {
    json::array fields;
    for (const Field* field : bound_fields(rule, type)) fields.emplace_back(field->name);
    if (!rule.enabled || fields.empty()) continue;
    json::object entry = to_json(rule);
    entry["fields"] = std::move(fields);
    rules.push_back(std::move(entry));
  }
  if (type.deduplication) {
    rules.push_back(to_json(Rule{.id = std::string(duplicate_rule),
                                 .kind = Kind::deduplication,
                                 .check = "duplicate",
                                 .types = {type.name},
                                 .fields = type.deduplication->fields,
                                 .action = Action::quarantine,
                                 .limit = type.deduplication->window_days}));
  }
  json::object result = to_json(type);
  result["rules"] = std::move(rules);
  return result;
}

json::array catalogue_json() {
  json::array checks;
  for (const CheckInfo& check : catalogue()) {
    json::array actions;
    for (const Action action : check.actions) actions.emplace_back(name_of(action));
    checks.push_back(json::object{{"name", check.name},
                                  {"kind", static_cast<int>(check.kind)},
                                  {"actions", actions},
                                  {"keywords", check.takes_keywords()},
                                  {"patterns", check.takes_patterns()},
                                  {"limit", check.limit},
                                  {"default_limit", check.default_limit},
                                  {"needs_fields", check.own_fields == nullptr},
                                  {"english", check.english},
                                  {"chinese", check.chinese}});
  }
  return checks;
}

}  // namespace winnow::gate

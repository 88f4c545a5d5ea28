#include <boost/describe.hpp>
#include <boost/json/array.hpp>
#include <boost/json/value_from.hpp>

#include "domain/extraction/declared/schema_json.hpp"
#include "domain/gate/catalogue.hpp"
#include "domain/gate/rule_base_json.hpp"

namespace winnow::gate {

namespace json = boost::json;

// The JSON form has these members, in this order.
BOOST_DESCRIBE_STRUCT(Field, (), (name, type, length, nullable, key))
BOOST_DESCRIBE_STRUCT(Deduplication, (), (fields, window_days))
BOOST_DESCRIBE_STRUCT(DataType, (),
                      (name, label, group_id, fields, index, push_interface, owners, deduplication,
                       drop_reprints, extract))
BOOST_DESCRIBE_STRUCT(Rule, (),
                      (id, kind, check, description, types, fields, action, keywords, patterns, limit,
                       enabled))
BOOST_DESCRIBE_STRUCT(Source, (), (name, domains, defaults, time_zone, date_order, salary_period))
BOOST_DESCRIBE_STRUCT(PushInterface, (), (name, urls, topic))
BOOST_DESCRIBE_STRUCT(RuleBase, (), (time_zone, types, rules, sources, push_interfaces))

/// A rule's kind is written as its number, and any other choice as its name.
template <class Enum>
  requires std::is_enum_v<Enum>
void tag_invoke(const json::value_from_tag& /*tag*/, json::value& value, Enum choice) {
  if constexpr (std::is_same_v<Enum, Kind>) {
    value = static_cast<int>(choice);
  } else {
    value = name_of(choice);
  }
}

json::object to_json(const RuleBase& base) {
  return std::move(json::value_from(base).as_object());
}

json::object type_with_rules(const RuleBase& base, const DataType& type) {
  json::array rules;
  for (const Rule& rule : base.rules) {
    json::array fields;
    for (const Field* field : bound_fields(rule, type)) fields.emplace_back(field->name);
    if (!rule.enabled || fields.empty()) continue;
    rules.emplace_back(json::value_from(rule)).at("fields") = std::move(fields);
  }
  if (type.deduplication) {
    rules.push_back(json::value_from(Rule{.id = std::string(duplicate_rule),
                                          .kind = Kind::deduplication,
                                          .check = "duplicate",
                                          .types = {type.name},
                                          .fields = type.deduplication->fields,
                                          .action = Action::quarantine,
                                          .limit = type.deduplication->window_days}));
  }
  json::object result = json::value_from(type).as_object();
  result["rules"] = std::move(rules);
  return result;
}

json::array catalogue_json() {
  json::array checks;
  for (const CheckInfo& check : catalogue()) {
    checks.push_back(json::object{{"name", check.name},
                                  {"kind", static_cast<int>(check.kind)},
                                  {"actions", json::value_from(check.actions)},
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

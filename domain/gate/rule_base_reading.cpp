#include <boost/json/array.hpp>

#include "domain/extraction/declared/schema_json.hpp"
#include "domain/gate/catalogue.hpp"
#include "domain/gate/json_keys.hpp"
#include "domain/gate/rule_base_json.hpp"

namespace winnow::gate {
namespace {

namespace json = boost::json;

Field read_field(const json::value& value, const Place& place) {
  const Keys keys(value, place, {"name", "type", "length", "nullable", "key"});
  return {keys.text("name"), keys.choice("type", FieldType::boolean, FieldType::text),
          keys.integer("length").value_or(0), keys.boolean("nullable", true), keys.boolean("key", false)};
}

DataType read_type(const json::value& value, const Place& place) {
  const Keys keys(value, place,
                  {"name", "label", "group_id", "fields", "index", "push_interface", "owners",
                   "deduplication", "drop_reprints", "extract"});
  DataType type{keys.text("name"),
                keys.text("label"),
                keys.integer("group_id").value_or(0),
                keys.entries("fields", "field", read_field),
                keys.text("index"),
                keys.text("push_interface"),
                keys.texts("owners")};
  type.drop_reprints = keys.boolean("drop_reprints", false);
  if (const json::value* rule = keys.find("deduplication")) {
    const Keys inner(*rule, place.key("deduplication"), {"fields", "window_days"});
    type.deduplication = {inner.texts("fields"),
                          inner.integer("window_days").value_or(Deduplication().window_days)};
  }
  if (const json::value* schema = keys.find("extract"))
    type.extract = declared::schema_from_json(*schema, place.key("extract"));
  return type;
}

Rule read_rule(const json::value& value, const Place& place) {
  const Keys keys(value, place,
                  {"id", "kind", "check", "description", "types", "fields", "action", "keywords", "patterns",
                   "limit", "enabled"});
  const CheckInfo* check = find_check(keys.text("check"));
  const std::int64_t kind =
      keys.integer("kind").value_or(static_cast<int>(check ? check->kind : Kind::quality));
  place.key("kind").require(kind >= 1 && kind <= 4, "must be from 1 to 4");
  return {.id = keys.text("id"),
          .kind = static_cast<Kind>(kind),
          .check = keys.text("check"),
          .description = keys.text("description"),
          .types = keys.texts("types"),
          .fields = keys.texts("fields"),
          .action = keys.choice("action", Action::quarantine, check ? check->actions.front() : Action::flag),
          .keywords = keys.texts("keywords"),
          .patterns = keys.texts("patterns"),
          .limit = keys.integer("limit"),
          .enabled = keys.boolean("enabled", true)};
}

Source read_source(const json::value& value, const Place& place) {
  const Keys keys(value, place, {"name", "domains", "defaults", "time_zone", "date_order", "salary_period"});
  Source source{keys.text("name"),
                keys.texts("domains"),
                {},
                keys.text("time_zone"),
                keys.choice("date_order", DateOrder::year_first, DateOrder::unknown),
                keys.text("salary_period")};
  if (const json::value* defaults = keys.find("defaults")) {
    const Place at = place.key("defaults");
    at.require(defaults->is_object(), "must be an object of fields and their values");
    for (const auto& [field, text] : defaults->get_object())
      source.defaults[field] = text_of(text, at.key(field));
  }
  return source;
}

PushInterface read_push_interface(const json::value& value, const Place& place) {
  const Keys keys(value, place, {"name", "urls", "topic"});
  return {keys.text("name"), keys.texts("urls"), keys.text("topic")};
}

Place alone(std::string_view noun, const json::value& value) {
  const std::string_view name = Keys::name_in(value);
  return {name.empty() ? std::string(noun) : fmt::format("{} \"{}\"", noun, name)};
}

}  // namespace

RuleBase unchecked_rule_base(const json::value& value) {
  const Keys keys(value, {}, {"time_zone", "types", "rules", "sources", "push_interfaces"});
  RuleBase base{.types = keys.entries("types", "type", read_type),
                .rules = keys.entries("rules", "rule", read_rule),
                .sources = keys.entries("sources", "source", read_source),
                .push_interfaces = keys.entries("push_interfaces", "push interface", read_push_interface)};
  if (keys.find("time_zone")) base.time_zone = keys.text("time_zone");
  return base;
}

RuleBase rule_base_from_json(const json::value& value) {
  RuleBase base = unchecked_rule_base(value);
  validate(base);
  return base;
}

Rule rule_from_json(const json::value& value) {
  return read_rule(value, alone("rule", value));
}

}  // namespace winnow::gate

#include "domain/extraction/declared/schema_json.hpp"

#include <re2/re2.h>

#include <array>
#include <boost/json/value_from.hpp>
#include <set>

#include "domain/gate/json_keys.hpp"
#include "domain/json.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/json_text.hpp"

namespace winnow::declared {
namespace {

using gate::Keys;
using gate::Place;

/// A list, a map to descriptions, or a tree of either.
void add_options(std::vector<Option>& options, const json::value& of, const std::string& path,
                 const Place& place) {
  if (const auto* list = of.if_array()) {
    for (const json::value& item : *list) add_options(options, item, path, place);
  } else if (const auto* map = of.if_object()) {
    for (const auto& [key, below] : *map) {
      if (below.is_structured()) {
        add_options(options, below, path + std::string(key) + '/', place);
      } else {
        options.push_back({path + std::string(key), below.is_null() ? "" : gate::text_of(below, place)});
      }
    }
  } else {
    place.require(!of.is_null(), "an option is empty. To have the word null as one, put it in quotes");
    options.push_back({path + gate::text_of(of, place)});
  }
}

std::optional<double> agreement_in(const Keys& keys, const Place& place) {
  const json::value* given = keys.find("learn");
  if (given == nullptr) return std::nullopt;
  const auto share =
      given->is_double() ? given->get_double() : text::parse_number<double>(keys.text("learn"));
  place.key("learn").require(share && *share >= 0.5 && *share < 1,
                             "must be from 0.5 to below 1, such as 0.95");
  return share;
}

std::vector<Field> read_fields(const Keys& owner, const Place& place, SchemaBuilder& builder,
                               std::size_t depth) {
  const json::value* list = owner.find("fields");
  if (list == nullptr) return {};
  place.key("fields").require(list->is_array(), "must be a list, such as [{name: buyer, type: quote}]");
  SchemaBuilder::check_depth(depth, place.key("fields"));
  std::vector<Field> fields;
  for (const json::value& entry : list->get_array()) {
    const Place at = place.entry("fields", fields.size(), "field", Keys::name_in(entry));
    const Keys keys(entry, at,
                    {"name", "type", "ask", "many", "required", "of", "length", "fields", "column", "learn"});
    const Type usual = keys.find("of") ? Type::choice : keys.find("fields") ? Type::object : Type::quote;
    const auto length = keys.integer("length");
    at.key("length").require(length.value_or(1) > 0, "must be 1 or more");
    Field field{.name = keys.text("name"),
                .type = keys.choice("type", Type::object, usual),
                .ask = keys.text("ask"),
                .many = keys.boolean("many", false),
                .required = keys.boolean("required", false),
                .length = static_cast<std::size_t>(length.value_or(0)),
                .fields = read_fields(keys, at, builder, depth + 1),
                .column = keys.text("column"),
                .learn = agreement_in(keys, at)};
    if (const json::value* of = keys.find("of")) {
      at.key("of").require(of->is_structured(),
                           "must be a list, a map, or in a schema file the name of a file that exists");
      add_options(field.options, *of, "", at.key("of"));
    }
    at.key("column").require(field.column.empty() || depth == 1, "is only for a field at the top");
    at.key("learn").require(!field.learn || depth == 1, "is only for a field at the top");
    builder.add(fields, std::move(field), at);
  }
  return fields;
}

Schema read_own_form(const json::value& json, const Place& place) {
  const Keys keys(json, place, {"about", "from", "fields"});
  SchemaBuilder builder;
  return {keys.text("about"), keys.texts("from"), read_fields(keys, place, builder, 1)};
}

json::value options_json(const std::vector<Option>& options) {
  json::array names;
  json::object described;
  for (const Option& option : options) {
    names.emplace_back(option.name);
    described[option.name] = option.description;
  }
  if (std::ranges::all_of(options, &std::string::empty, &Option::description)) return names;
  return described;
}

json::object field_json(const Field& field) {
  json::object json{{"name", field.name}, {"type", name_of(field.type)}};
  if (!field.ask.empty()) json["ask"] = field.ask;
  if (field.many) json["many"] = true;
  if (field.required) json["required"] = true;
  if (!field.options.empty()) json["of"] = options_json(field.options);
  if (field.length > 0) json["length"] = static_cast<std::int64_t>(field.length);
  if (!field.column.empty()) json["column"] = field.column;
  if (field.learn) json["learn"] = fmt::format("{}", *field.learn);
  if (field.fields.empty()) return json;
  json::array& members = json["fields"].emplace_array();
  for (const Field& member : field.fields) members.push_back(field_json(member));
  return json;
}

void check_options(const Field& field, const Place& place) {
  place.require(field.type == Type::choice || field.options.empty(), "is only for a choice");
  place.require(field.type != Type::choice || !field.options.empty(), "a choice needs its options");
  std::set<std::string> taken;
  for (const Option& option : field.options) {
    place.require(!text::trim(option.name).empty() && text::char_count(option.name) <= limits::quote_chars,
                  fmt::format("an option must have from 1 to {} characters", limits::quote_chars));
    place.require(text::char_count(option.description) <= limits::ask_chars,
                  fmt::format("a description may have up to {} characters", limits::ask_chars));
    place.require(taken.insert(option.name).second, fmt::format("\"{}\" is there twice", option.name));
  }
}

}  // namespace

std::string_view name_of(Type type) {
  return std::array{"quote", "passage", "number",  "money",   "time",
                    "place", "choice",  "boolean", "written", "object"}[static_cast<int>(type)];
}

void SchemaBuilder::check_depth(std::size_t depth, const Place& place) {
  place.require(depth <= limits::depth, fmt::format("fields can be nested {} levels deep", limits::depth));
}

void SchemaBuilder::add(std::vector<Field>& siblings, Field field, const Place& place) {
  // A dot joins the names of a path, and an underscore starts the keys that Winnow adds to a record.
  static const RE2 name_form(R"([\pL\pN][\pL\pM\pN_/ ()（）%-]*)");
  static const RE2 column_form(R"(|[A-Za-z_]\w{0,62})");
  const Place name = place.key("name");
  name.require(RE2::FullMatch(field.name, name_form) && text::char_count(field.name) <= limits::name_chars,
               fmt::format("must be up to {} letters, digits, spaces, brackets or the signs - / _ %, and "
                           "start with a letter or digit",
                           limits::name_chars));
  const auto lower_name = [](const Field& each) { return text::ascii_lower(each.name); };
  name.require(std::ranges::count(siblings, lower_name(field), lower_name) == 0, "is used twice");
  place.require(++fields_ <= limits::fields, fmt::format("a schema can have {} fields", limits::fields));
  place.key("ask").require(text::char_count(field.ask) <= limits::ask_chars,
                           fmt::format("may have up to {} characters", limits::ask_chars));
  place.key("of").require((options_ += field.options.size()) <= limits::options,
                          fmt::format("a schema can have {} options", limits::options));
  check_options(field, place.key("of"));
  place.key("fields").require(
      field.fields.empty() != (field.type == Type::object),
      field.fields.empty() ? "an object needs at least one" : "are only for an object");
  place.key("length").require(field.length == 0 || field.type == Type::written, "is only for a written text");
  place.key("length").require(field.length <= limits::written_chars,
                              fmt::format("may be up to {}", limits::written_chars));
  place.key("column").require(RE2::FullMatch(field.column, column_form),
                              "must be a column's name, of ASCII letters, digits and underscores");
  place.key("learn").require(
      !field.learn || (!field.many && (field.type == Type::choice || field.type == Type::boolean)),
      "is only for a choice or a boolean with one value");
  if (field.type == Type::written && field.length == 0) field.length = default_length;
  siblings.push_back(std::move(field));
}

Schema schema_from_json(const json::value& json, const Place& place) {
  const auto has = [&](std::string_view key) { return json.is_object() && json.get_object().contains(key); };
  const bool is_json_schema =
      has("properties") || has("$ref") || has("$schema") || has("$defs") || has("type");
  Schema schema = is_json_schema ? from_json_schema(json, place) : read_own_form(json, place);
  place.require(!schema.fields.empty(), "a schema needs at least one field");
  place.key("about").require(text::char_count(schema.about) <= limits::ask_chars,
                             fmt::format("may have up to {} characters", limits::ask_chars));
  for (Field& field : schema.fields) {
    json::object asked = field_json(field);
    for (const char* unasked : {"required", "column", "learn"}) asked.erase(unasked);
    std::string text;
    text::append_json(text, asked);
    field.digest = text::digest_of({schema.about, text});
  }
  return schema;
}

void tag_invoke(const json::value_from_tag& /*tag*/, json::value& json, const Schema& schema) {
  json::object& object = json.emplace_object();
  if (!schema.about.empty()) object["about"] = schema.about;
  if (!schema.from.empty()) object["from"] = json::value_from(schema.from);
  json::array& fields = object["fields"].emplace_array();
  for (const Field& field : schema.fields) fields.push_back(field_json(field));
}

}  // namespace winnow::declared

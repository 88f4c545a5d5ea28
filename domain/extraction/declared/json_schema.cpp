#include <map>

#include "domain/extraction/declared/schema_json.hpp"
#include "domain/gate/json_keys.hpp"
#include "domain/json.hpp"

// A JSON Schema, as Pydantic and Zod write one, read as declared fields.
namespace winnow::declared {
namespace {

using gate::Place;

/// A part of the schema, and where it stands.
struct Node {
  const json::value* json;
  Place place;

  std::optional<Node> child(std::string_view key) const {
    const json::value* value = json->is_object() ? json->get_object().if_contains(key) : nullptr;
    if (value == nullptr || value->is_null()) return std::nullopt;
    return Node{value, {place.label, place.key(key).pointer}};
  }

  std::string text(std::string_view key) const {
    const auto found = child(key);
    return found && found->json->is_string() ? std::string(found->json->get_string()) : "";
  }

  /// A single value reads as a list of one.
  std::vector<Node> list(std::string_view key) const {
    const auto found = child(key);
    if (!found) return {};
    if (!found->json->is_array()) return {*found};
    std::vector<Node> nodes;
    for (const json::value& item : found->json->get_array())
      nodes.push_back({&item, found->place.item(nodes.size())});
    return nodes;
  }
};

class JsonSchemaReader {
 public:
  explicit JsonSchemaReader(Node root) : root_(std::move(root)) {}

  Schema read() {
    Field whole;
    describe(whole, root_, 0, 0);
    root_.place.require(whole.type == Type::object && !whole.many,
                        "the schema must describe one object. Make a list a field of one");
    return {.about = whole.ask, .fields = std::move(whole.fields)};
  }

 private:
  /// Returns whether the value may be null. What is said nearest to the property counts.
  bool describe(Field& field, const Node& node, std::size_t depth, int steps) {
    constexpr int most_steps = 16;
    node.place.require(node.json->is_object() && steps < most_steps,
                       "must be a schema that does not contain itself");
    if (field.ask.empty()) field.ask = node.text("description");
    if (node.child("$ref")) return describe(field, target_of(node), depth, steps + 1);
    for (const char* key : {"anyOf", "oneOf", "allOf"}) {
      if (node.child(key)) return describe_union(field, node, node.list(key), depth, steps + 1);
    }
    std::vector<Node> types = node.list("type");
    const bool is_nullable =
        std::erase_if(types, [](const Node& type) { return is_null_type(*type.json); }) > 0;
    node.place.require(types.size() <= 1, no_unions);
    const std::string type = types.empty() ? "" : gate::text_of(*types.front().json, node.place);
    if (type == "array") {
      const auto items = node.child("items");
      node.place.require(items && !field.many, "a list needs `items` of one type, which is no list itself");
      field.many = true;
      describe(field, *items, depth, steps + 1);
    } else if (node.child("enum") || node.child("const")) {
      field.type = Type::choice;
      for (const Node& option : node.list(node.child("enum") ? "enum" : "const")) {
        if (!option.json->is_null()) field.options.push_back({gate::text_of(*option.json, option.place)});
      }
    } else if (type == "object" || node.child("properties")) {
      describe_object(field, node, depth + 1);
    } else {
      field.type = scalar_type(type, node);
      take_format(field, node);
    }
    return is_nullable;
  }

  bool describe_union(Field& field, const Node& node, std::vector<Node> branches, std::size_t depth,
                      int steps) {
    const bool is_nullable = std::erase_if(branches, [](const Node& branch) {
                               return branch.json->is_object() &&
                                      branch.json->get_object().contains("type") &&
                                      is_null_type(branch.json->at("type"));
                             }) > 0;
    const auto is_number = [](const Node& branch) {
      return branch.text("type") == "number" || branch.text("type") == "integer";
    };
    // Pydantic writes a Decimal as a number or a string.
    if (branches.size() == 2 && is_number(branches[0]) &&
        (is_number(branches[1]) || branches[1].text("type") == "string"))
      branches.pop_back();
    node.place.require(branches.size() == 1, no_unions);
    const bool is_branch_nullable = describe(field, branches.front(), depth, steps);
    take_format(field, node);
    return is_nullable || is_branch_nullable;
  }

  void describe_object(Field& field, const Node& node, std::size_t depth) {
    const auto properties = node.child("properties");
    node.place.require(properties && properties->json->is_object(),
                       "an object needs `properties`. In place of a map, ask for a list of objects");
    SchemaBuilder::check_depth(depth, node.place);
    field.type = Type::object;
    const std::vector<Node> required = node.list("required");
    for (const auto& [name, value] : properties->json->get_object()) {
      const Place place{node.place.key(fmt::format("property \"{}\"", std::string_view(name))).label,
                        properties->place.key(name).pointer};
      Field member{.name = name};
      const bool is_nullable = describe(member, {&value, place}, depth, 0);
      member.required = !is_nullable && !member.many && std::ranges::any_of(required, [&](const Node& each) {
        return *each.json == member.name.c_str();
      });
      builder_.add(field.fields, std::move(member), place);
    }
  }

  Node target_of(const Node& node) const {
    const std::string reference = node.text("$ref");
    json::error_code error;
    const json::value* target =
        reference.starts_with('#') ? root_.json->find_pointer(reference.substr(1), error) : nullptr;
    node.place.key("$ref").require(target != nullptr, "must point into this file, as #/$defs/Name does");
    return {target, {node.place.label, root_.place.pointer + reference.substr(1)}};
  }

  static Type scalar_type(const std::string& type, const Node& node) {
    static const std::map<std::string, Type> types{{"string", Type::quote},
                                                   {"number", Type::number},
                                                   {"integer", Type::number},
                                                   {"boolean", Type::boolean}};
    node.place.require(types.contains(type),
                       "needs a type: string, number, integer, boolean, array or object");
    return types.at(type);
  }

  /// `format` also names those of our types that JSON Schema lacks.
  static void take_format(Field& field, const Node& node) {
    static const std::map<std::string, Type> formats{{"date", Type::time},       {"date-time", Type::time},
                                                     {"money", Type::money},     {"place", Type::place},
                                                     {"passage", Type::passage}, {"written", Type::written}};
    if (const auto found = formats.find(node.text("format")); found != formats.end())
      field.type = found->second;
    if (const auto most = node.child("maxLength"); most && field.type == Type::written)
      field.length = text::parse_number<std::size_t>(gate::text_of(*most->json, most->place)).value_or(0);
  }

  /// YAML reads a bare null as nothing.
  static bool is_null_type(const json::value& type) { return type.is_null() || type == "null"; }

  static constexpr std::string_view no_unions = "can have only one type, or that type and null";

  Node root_;
  SchemaBuilder builder_;
};

}  // namespace

Schema from_json_schema(const json::value& json, const Place& place) {
  return JsonSchemaReader({&json, place}).read();
}

}  // namespace winnow::declared

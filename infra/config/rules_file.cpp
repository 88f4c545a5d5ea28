#include "infra/config/rules_file.hpp"

#include <yaml-cpp/emitter.h>

#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>

#include <boost/json/value_from.hpp>
#include "domain/extraction/declared/schema_json.hpp"
#include "domain/gate/rule_base_json.hpp"
#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/schema_file.hpp"
#include "infra/config/yaml_json.hpp"

namespace winnow::config {
namespace {

namespace json = boost::json;

constexpr std::string_view default_file = "config/rules.yaml";
constexpr std::string_view first_default_file = "config/released/rules-0.1.0.yaml";

/// An entry with a known name changes the keys that it gives; any other is added.
void extend(json::object& base, const json::object& changes) {
  for (const auto& [key, change] : changes) {
    json::value& target = base[key];
    if (change.is_null()) continue;
    if (!target.is_array() || !change.is_array()) {
      target = change;
      continue;
    }
    json::array& entries = target.get_array();
    std::vector<bool> changed(entries.size());
    for (const json::value& entry : change.get_array()) {
      const std::size_t index = std::ranges::find(entries.begin(), entries.begin() + changed.size(),
                                                  yaml::entry_name(entry), yaml::entry_name) -
                                entries.begin();
      if (index == changed.size() || changed[index]) {
        entries.push_back(entry);
        continue;
      }
      changed[index] = true;
      for (const auto& [inner_key, value] : entry.get_object()) entries[index].as_object()[inner_key] = value;
    }
  }
}

/// A type's `extract` may be the name of a schema file, and its options may be in files.
void read_schema_files(json::object& base, const std::filesystem::path& folder) {
  json::value* types = base.if_contains("types");
  if (types == nullptr || !types->is_array()) return;
  for (json::value& type : types->get_array()) {
    json::value* schema = type.is_object() ? type.get_object().if_contains("extract") : nullptr;
    if (schema == nullptr) continue;
    if (schema->is_string()) *schema = json::value_from(read_schema(schema->get_string().c_str(), folder));
    read_option_files(*schema, folder);
  }
}

bool is_left_out(const json::value& value) {
  return value.is_null() || (value.is_string() && value.get_string().empty()) ||
         (value.is_array() && value.get_array().empty()) || (value.is_object() && value.get_object().empty());
}

void emit(YAML::Emitter& out, const json::value& value, std::string_view key) {
  if (const auto* object = value.if_object()) {
    out << (key == "fields" ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const auto& [name, inner] : *object) {
      const bool has_own_keys = key == "defaults" || key == "of";
      if (!has_own_keys && is_left_out(inner)) continue;
      if (has_own_keys) out << YAML::DoubleQuoted;
      out << std::string(name);
      emit(out, inner, name);
    }
    out << YAML::EndMap;
  } else if (const auto* list = value.if_array()) {
    const bool is_short =
        key != "keywords" && key != "patterns" && std::ranges::all_of(*list, &json::value::is_string);
    out << (is_short ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const json::value& inner : *list) emit(out, inner, key);
    out << YAML::EndSeq;
  } else if (value.is_string()) {
    const std::string words(value.get_string());
    if (words.empty() || words.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-") != std::string::npos)
      out << YAML::DoubleQuoted;
    out << words;
  } else {
    out << json::serialize(value);
  }
}

}  // namespace

const gate::RuleBase& default_rules() {
  static const gate::RuleBase base = parse_rules(resource(default_file), std::string(default_file));
  return base;
}

const gate::RuleBase& first_default_rules() {
  static const gate::RuleBase base =
      parse_rules(resource(first_default_file), std::string(first_default_file));
  return base;
}

gate::RuleBase parse_rules(std::string_view yaml, const std::string& name) {
  const yaml::Document document(yaml, name, false);
  json::value merged = yaml::json_of(document.root);
  try {
    json::object& own = merged.as_object();
    read_schema_files(own, std::filesystem::path(name).parent_path());
    if (const json::value* parent = own.if_contains("extends")) {
      if (!parent->is_string() || text::ascii_lower(parent->get_string()) != "default")
        throw gate::RuleError("extends: must be `default`", "/extends");
      own.erase("extends");
      json::object base = gate::to_json(default_rules());
      extend(base, own);
      merged = std::move(base);
    } else if (!own.contains("types")) {
      throw gate::RuleError(
          "there are no `types`; to add to the default rules, start with `extends: default`", "");
    }
    return gate::rule_base_from_json(merged);
  } catch (const gate::RuleError& error) {
    document.fail(yaml::line_of(document.root, merged, error.pointer), "", error.what());
  }
}

gate::RuleBase read_rules_file(const std::string& path) {
  return parse_rules(yaml::read_file(path), path);
}

std::string rules_to_yaml(const gate::RuleBase& base) {
  YAML::Emitter out;
  emit(out, gate::to_json(base), "");
  return std::string(out.c_str()) + '\n';
}

}  // namespace winnow::config

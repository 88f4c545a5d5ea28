#include "infra/api/openapi.hpp"

#include <fmt/core.h>

#include <map>

#include "domain/json.hpp"
#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/yaml.hpp"

namespace winnow::api {
namespace {

struct Description {
  Description() {
    constexpr const char* path = "config/openapi.yaml";
    const auto root = yaml::Mapping::parse(resource(path), path, yaml::Environment::ignore);
    json::value document = json::object();
    for (const std::string& key : root.keys()) {
      document.as_object()[key] = json::parse(*root.json(key), {}, {.max_depth = 64});
    }
    text = json::serialize(document);
    for (const auto& [pattern, operations] : document.at("paths").as_object()) {
      for (const auto& [method, operation] : operations.as_object()) {
        if (operation.is_object()) add(document, key_of(method, pattern), operation.as_object());
      }
    }
  }

  static std::string key_of(std::string_view method, std::string_view pattern) {
    return fmt::format("{} {}", text::ascii_lower(method), pattern);
  }

  void add(const json::value& document, const std::string& key, const json::object& operation) {
    std::set<std::string>& names = parameters[key];
    if (!operation.contains("parameters")) return;
    for (const json::value& entry : operation.at("parameters").as_array()) {
      const json::value* reference = entry.as_object().if_contains("$ref");
      const json::value& parameter =
          reference == nullptr ? entry : document.at_pointer(reference->as_string().subview(1));
      if (parameter.at("in") == "query") names.emplace(parameter.at("name").as_string());
    }
  }

  std::string text;
  std::map<std::string, std::set<std::string>> parameters;
};

const Description& description() {
  static const Description parsed;
  return parsed;
}

}  // namespace

const std::string& openapi_json() {
  return description().text;
}

const std::set<std::string>* query_parameters(std::string_view method, std::string_view pattern) {
  const auto found = description().parameters.find(Description::key_of(method, pattern));
  return found == description().parameters.end() ? nullptr : &found->second;
}

}  // namespace winnow::api

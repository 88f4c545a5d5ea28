#include "infra/config/schema_file.hpp"

#include "domain/extraction/declared/schema_json.hpp"
#include "domain/json.hpp"
#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/yaml_json.hpp"

namespace winnow::config {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view schema_folder = "config/schemas/";

std::string shipped_schema(const std::string& name) {
  std::string names;
  for (const auto& [path, text] : resources()) {
    if (!path.starts_with(schema_folder) || !path.ends_with(".yaml")) continue;
    const std::string stem = fs::path(path).stem();
    if (stem == name) return std::string(text);
    names += (names.empty() ? "" : ", ") + stem;
  }
  throw UsageError(fmt::format("there is no schema file {}. These schemas ship: {}", name, names));
}

/// A tree in YAML or JSON, or else an option on each line, with a tab between the levels of its path.
json::value options_in_file(const fs::path& path) {
  const std::string content = yaml::read_file(path);
  if (path.extension() == ".yaml" || path.extension() == ".yml" || path.extension() == ".json")
    return yaml::json_of(yaml::Document(content, path, false).root);
  if (!text::is_valid_utf8(content) || content.size() > yaml::limits::bytes)
    throw UsageError(
        fmt::format("{}: must be UTF-8 text of up to {} bytes", path.string(), yaml::limits::bytes));
  json::array options;
  for (const std::string_view line : text::split(content, '\n')) {
    std::string option(text::trim(line));
    std::ranges::replace(option, '\t', '/');
    if (!option.empty()) options.emplace_back(option);
  }
  return options;
}

}  // namespace

void read_option_files(json::value& schema, const fs::path& folder) {
  json::value* fields = schema.is_object() ? schema.get_object().if_contains("fields") : nullptr;
  if (fields == nullptr || !fields->is_array()) return;
  for (json::value& field : fields->get_array()) {
    json::value* of = field.is_object() ? field.get_object().if_contains("of") : nullptr;
    // Anything else is left for the schema's reader to refuse, with its line.
    if (of != nullptr && of->is_string() && fs::is_regular_file(folder / of->get_string().c_str()))
      *of = options_in_file(folder / of->get_string().c_str());
    read_option_files(field, folder);
  }
}

declared::Schema read_schema(const std::string& name, const fs::path& folder) {
  const fs::path path = folder / name;
  const bool is_file = fs::exists(path) && !fs::is_directory(path);
  std::string content = is_file ? yaml::read_file(path) : shipped_schema(name);
  // YAML refuses JSON's tabs and its escaped emoji, so it only finds the line of a fault there.
  json::value schema = parsed_or_null(text::trim(content));
  if (schema.is_object()) std::ranges::replace(content, '\t', ' ');
  const auto read_yaml = [&] {
    return std::make_unique<yaml::Document>(content, is_file ? path.string() : name, false);
  };
  if (!schema.is_object()) schema = yaml::json_of(read_yaml()->root);
  read_option_files(schema, path.parent_path());
  try {
    return declared::schema_from_json(schema);
  } catch (const gate::RuleError& error) {
    const auto document = read_yaml();
    document->fail(yaml::line_of(document->root, schema, error.pointer), "", error.what());
  }
}

}  // namespace winnow::config

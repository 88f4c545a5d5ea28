#include "infra/config/yaml.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "domain/lists.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/yaml_document.hpp"

namespace winnow::yaml {
namespace {

using Kind = Node::Kind;

constexpr std::pair<std::string_view, std::int64_t> milliseconds_in[] = {
    {"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1'000}, {"ms", 1}};

/// People also paste the secret itself between the braces.
std::string not_set(const std::string& variable) {
  static const RE2 usual_name(R"([A-Z]{1,12}\d{0,2}(_[A-Z]{0,12}\d{0,2})*)");
  return fmt::format("the environment variable {} is not set",
                     RE2::FullMatch(variable, usual_name) ? variable : "that it names");
}

std::string expand(const Document& document, const Node& node) {
  static const RE2 reference(R"(\$\{([A-Za-z_]\w*)\})");
  std::string result;
  for (re2::StringPiece rest = node.text; !rest.empty();) {
    if (std::string name; RE2::Consume(&rest, reference, &name)) {
      const char* value = std::getenv(name.c_str());
      if (!value) document.fail(node.line, node.path, not_set(name));
      result += value;
    } else if (rest.starts_with("${")) {
      document.fail(node.line, node.path, "write ${NAME} for an environment variable, or $${ for a plain ${");
    } else {
      if (rest.starts_with("$${")) {
        result += '$';
        rest.remove_prefix(2);
      }
      result += rest[0];
      rest.remove_prefix(1);
    }
  }
  return result;
}

std::string scalar(const Document& document, const Node& node) {
  if (node.kind != Kind::scalar) document.fail(node.line, node.path, "must be a single value");
  return document.expands_environment ? expand(document, node) : node.text;
}

template <class Number>
std::optional<Number> to_number(std::string text) {
  std::erase(text, '_');
  const auto number = text::parse_number<Number>(text.substr(text.starts_with('+') ? 1 : 0));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

template <class Number>
std::optional<Number> ranged(const Mapping& mapping, std::string_view key, Range<Number> range,
                             std::string_view noun) {
  const auto text = mapping.optional_text(key);
  if (!text) return {};
  const auto number = to_number<Number>(*text);
  if (!number) mapping.fail(key, fmt::format("must be {}", noun));
  if (*number < range.min) mapping.fail(key, fmt::format("must be at least {}", range.min));
  if (*number > range.max) mapping.fail(key, fmt::format("must be at most {}", range.max));
  return number;
}

std::string describe(Mapping::Duration duration) {
  const auto* unit = std::ranges::find_if(
      milliseconds_in, [&](const auto& candidate) { return duration.count() % candidate.second == 0; });
  return fmt::format("{}{}", duration.count() / unit->second, unit->first);
}

std::string to_json(const Document& document, const Node& node) {
  if (node.kind == Kind::nothing) return "null";
  if (node.kind == Kind::scalar) {
    static const RE2 literal(R"(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)");
    const auto text = scalar(document, node);
    return !node.quoted && RE2::FullMatch(text, literal)
               ? text
               : boost::json::serialize(boost::json::string_view(text));
  }
  std::vector<std::string> parts;
  for (const auto& child : node.children) {
    const auto key =
        node.kind == Kind::list ? "" : boost::json::serialize(boost::json::string_view(child.key)) + ":";
    parts.push_back(key + to_json(document, child));
  }
  return node.kind == Kind::list ? fmt::format("[{}]", fmt::join(parts, ","))
                                 : fmt::format("{{{}}}", fmt::join(parts, ","));
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    auto diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const auto best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

bool resembles(std::string_view typed, std::string_view known) {
  static const RE2 word("[A-Za-z_-]+");
  return RE2::FullMatch(typed, word) &&
         edit_distance(text::ascii_lower(typed), known) <= std::max<std::size_t>(2, known.size() / 3);
}

void reject_unknown(const Document& document, const Node& node) {
  for (const auto& child : node.children) {
    if (node.kind == Kind::mapping && !node.asked.contains(child.key)) {
      const auto nearest = std::ranges::min_element(
          node.asked, {}, [&](const auto& known) { return edit_distance(child.key, known); });
      if (nearest == node.asked.end()) document.fail(child.line, node.path, "unknown key");
      if (resembles(child.key, *nearest))
        document.fail(child.line, child.path, fmt::format("unknown key; did you mean {}?", *nearest));
      document.fail(child.line, node.path,
                    fmt::format("unknown key{}; known here: {}",
                                child.kind == Kind::nothing ? ", or a missing colon" : "",
                                fmt::join(node.asked, ", ")));
    }
    reject_unknown(document, child);
  }
}

void accept_all_keys(const Node& node) {
  for (const auto& child : node.children) {
    node.asked.insert(child.key);
    accept_all_keys(child);
  }
}

}  // namespace

Mapping::Mapping(std::shared_ptr<const Document> document, const Node* node)
    : document_(std::move(document)), node_(node) {
  if (node->kind != Kind::mapping) document_->fail(node->line, node->path, "must hold lines of `key: value`");
}

Mapping Mapping::load(const std::string& path, Environment environment) {
  return parse(read_file(path), path, environment);
}

Mapping Mapping::parse(std::string_view text, std::string file_name, Environment environment) {
  const auto document =
      std::make_shared<Document>(text, std::move(file_name), environment == Environment::expand);
  return {document, &document->root};
}

const Node* Mapping::find(std::string_view key) const {
  node_->asked.emplace(key);
  const auto found = std::ranges::find(node_->children, key, &Node::key);
  return found == node_->children.end() || found->kind == Kind::nothing ? nullptr : &*found;
}

bool Mapping::empty() const {
  return node_->children.empty();
}

bool Mapping::has(std::string_view key) const {
  return find(key) != nullptr;
}

bool Mapping::is_mapping(std::string_view key) const {
  return has(key) && find(key)->kind == Kind::mapping;
}

std::string Mapping::required_text(std::string_view key) const {
  if (auto value = optional_text(key)) return *value;
  for (const auto& entry : node_->children) {
    if (!node_->asked.contains(entry.key) && resembles(entry.key, key)) {
      fail(key, fmt::format("is required; is {} on line {} a misspelling?", entry.key, entry.line));
    }
  }
  fail(key, "is required");
}

std::optional<std::string> Mapping::optional_text(std::string_view key) const {
  const auto* node = find(key);
  if (!node) return {};
  return scalar(*document_, *node);
}

std::string Mapping::text(std::string_view key, std::string_view fallback) const {
  return optional_text(key).value_or(std::string(fallback));
}

std::optional<std::int64_t> Mapping::optional_integer(std::string_view key, Range<std::int64_t> range) const {
  return ranged(*this, key, range, "a whole number");
}

std::int64_t Mapping::integer(std::string_view key, std::int64_t fallback, Range<std::int64_t> range) const {
  return optional_integer(key, range).value_or(fallback);
}

std::optional<double> Mapping::optional_number(std::string_view key, Range<double> range) const {
  return ranged(*this, key, range, "a number such as 1.5");
}

double Mapping::number(std::string_view key, double fallback, Range<double> range) const {
  return optional_number(key, range).value_or(fallback);
}

bool Mapping::boolean(std::string_view key, bool fallback) const {
  const auto index = optional_choice(key, {"true", "false", "yes", "no", "on", "off"});
  return index ? *index % 2 == 0 : fallback;
}

std::optional<Mapping::Duration> Mapping::optional_duration(std::string_view key, Duration min,
                                                            Duration max) const {
  static const RE2 form(R"((\d{1,9}(?:\.\d+)?) ?(ms|s|m|h|d))");
  constexpr Duration century = std::chrono::days(36'500);  // Still fits a clock's nanoseconds.
  const auto value = optional_text(key);
  if (!value) return {};
  double count = 0;
  std::string unit = "ms";
  if (*value != "0" && !RE2::FullMatch(*value, form, &count, &unit)) {
    fail(key, "must be a duration with its unit, such as 500ms, 30s, 10m, 2h or 30d");
  }
  const auto* scale =
      std::ranges::find_if(milliseconds_in, [&](const auto& entry) { return entry.first == unit; });
  const Duration duration(std::llround(count * static_cast<double>(scale->second)));
  max = std::min(max, century);
  if (duration < min) fail(key, "must be at least " + describe(min));
  if (duration > max) fail(key, "must be at most " + describe(max));
  return duration;
}

Mapping::Duration Mapping::duration(std::string_view key, Duration fallback, Duration min,
                                    Duration max) const {
  return optional_duration(key, min, max).value_or(fallback);
}

std::optional<std::size_t> Mapping::optional_choice(std::string_view key,
                                                    const std::vector<std::string_view>& names) const {
  const auto value = optional_text(key);
  if (!value) return {};
  const auto found = std::ranges::find(names, text::ascii_lower(*value), text::ascii_lower);
  if (found == names.end()) fail(key, fmt::format("must be one of {}", fmt::join(names, ", ")));
  return found - names.begin();
}

std::vector<std::string> Mapping::texts(std::string_view key) const {
  const auto* node = find(key);
  if (!node) return {};
  if (node->kind == Kind::mapping) fail(key, "must be a list");
  if (node->kind == Kind::scalar) return {scalar(*document_, *node)};
  return list_of(node->children, [&](const Node& item) { return scalar(*document_, item); });
}

Mapping Mapping::child(std::string_view key) const {
  if (const auto* node = find(key)) return {document_, node};
  document_->absent.push_back({.kind = Kind::mapping, .line = node_->line, .path = path_to(*node_, key)});
  return {document_, &document_->absent.back()};
}

std::vector<Mapping> Mapping::children(std::string_view key) const {
  const auto* node = find(key);
  if (!node) return {};
  if (node->kind != Kind::list) fail(key, "must be a list: start each entry with a dash and a space");
  return list_of(node->children, [&](const Node& item) { return Mapping(document_, &item); });
}

std::vector<std::string> Mapping::keys() const {
  node_->has_own_keys = true;
  return list_of(node_->children, &Node::key);
}

std::optional<std::string> Mapping::json(std::string_view key) const {
  const auto* node = find(key);
  if (!node) return {};
  accept_all_keys(*node);
  return to_json(*document_, *node);
}

void Mapping::fail(std::string_view key, std::string_view message) const {
  const auto found = std::ranges::find(node_->children, key, &Node::key);
  if (found == node_->children.end()) document_->fail(node_->line, path_to(*node_, key), message);
  // Between braces, a stray word is read as a key without a value.
  if (node_->has_own_keys && found->kind == Kind::nothing)
    document_->fail(found->line, node_->path, "each entry must be `key: value`");
  document_->fail(found->line, found->path, message);
}

void Mapping::reject_unknown_keys() const {
  reject_unknown(*document_, *node_);
}

}  // namespace winnow::yaml

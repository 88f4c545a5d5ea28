#include "domain/text/json_parser.hpp"

#include <simdjson.h>
#include <unicode/utf16.h>

#include <charconv>

namespace winnow::text {
namespace {

namespace dom = simdjson::dom;

/// Gives false if it nests deeper than `depth`.
bool copy(dom::element element, json::value& value, std::size_t depth) {
  switch (element.type()) {
    case dom::element_type::STRING:
      value = element.get_string().value_unsafe();
      return true;
    case dom::element_type::INT64:
      value = element.get_int64().value_unsafe();
      return true;
    case dom::element_type::UINT64:
      value = element.get_uint64().value_unsafe();
      return true;
    case dom::element_type::DOUBLE:
      value = element.get_double().value_unsafe();
      return true;
    case dom::element_type::BOOL:
      value = element.get_bool().value_unsafe();
      return true;
    case dom::element_type::ARRAY: {
      const dom::array items = element.get_array().value_unsafe();
      json::array& array = value.emplace_array();
      array.reserve(items.size());
      for (const dom::element item : items) {
        if (depth == 0 || !copy(item, array.emplace_back(nullptr), depth - 1)) return false;
      }
      return depth > 0;
    }
    case dom::element_type::OBJECT: {
      const dom::object entries = element.get_object().value_unsafe();
      json::object& object = value.emplace_object();
      object.reserve(entries.size());
      for (const auto [key, item] : entries) {
        if (depth == 0 || !copy(item, object[key], depth - 1)) return false;
      }
      return depth > 0;
    }
    case dom::element_type::NULL_VALUE:
      value = nullptr;
      return true;
    default:
      return false;
  }
}

constexpr std::size_t escape_bytes = 6;

/// What `text` starts with, if that is a \u escape, or else 0.
unsigned escaped_unit(std::string_view text) {
  constexpr int hex = 16;
  unsigned unit = 0;
  if (text.size() >= escape_bytes && text.starts_with("\\u"))
    std::from_chars(text.data() + 2, text.data() + escape_bytes, unit, hex);
  return unit;
}

}  // namespace

std::optional<std::string> with_halves_replaced(std::string_view text) {
  std::optional<std::string> mended;
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string_view::npos; at += 2) {
    const unsigned unit = escaped_unit(text.substr(at));
    if (!U16_IS_SURROGATE(unit)) continue;
    if (U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(text.substr(at + escape_bytes)))) {
      at += escape_bytes;
      continue;
    }
    if (!mended) mended.emplace(text);
    mended->replace(at, escape_bytes, "\\ufffd");
  }
  return mended;
}

std::optional<json::value> parse_standard_json(std::string_view text, std::size_t deepest) {
  // A parser keeps room for the longest text that it has read, so a long one gets its own.
  constexpr std::size_t longest_usual = 1 << 18;
  thread_local dom::parser usual;
  dom::parser own;
  dom::element root;
  json::value value;
  const bool is_read =
      (text.size() > longest_usual ? own : usual).parse(text.data(), text.size()).get(root) ==
      simdjson::SUCCESS;
  if (!is_read) {
    const auto mended = with_halves_replaced(text);
    return mended ? parse_standard_json(*mended, deepest) : std::nullopt;
  }
  if (!copy(root, value, deepest)) return std::nullopt;
  return value;
}

json::value parse_json(std::string_view text, json::error_code& error, const json::parse_options& options) {
  json::value value = json::parse(text, error, {}, options);
  const auto mended = error ? with_halves_replaced(text) : std::nullopt;
  if (mended) return json::parse(*mended, error, {}, options);
  return value;
}

}  // namespace winnow::text

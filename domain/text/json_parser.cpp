#include "domain/text/json_parser.hpp"

#include <simdjson.h>

namespace winnow::text {
namespace {

namespace json = boost::json;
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

}  // namespace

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
  if (!is_read || !copy(root, value, deepest)) return std::nullopt;
  return value;
}

}  // namespace winnow::text

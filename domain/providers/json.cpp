#include "domain/providers/json.hpp"

#include "domain/json.hpp"
#include "domain/text/json_parser.hpp"

namespace winnow::providers {

json::value parse_json(std::string_view text) {
  json::error_code ignored;
  return text::parse_json(text, ignored, {.allow_invalid_utf8 = true});
}

const json::value& value_at(const json::value& root, std::string_view pointer) {
  static const json::value absent;
  json::error_code ignored;
  const json::value* found = root.find_pointer(pointer, ignored);
  return found != nullptr ? *found : absent;
}

std::string text_at(const json::value& root, std::string_view pointer) {
  const json::value& value = value_at(root, pointer);
  if (value.is_int64()) return std::to_string(value.get_int64());
  return value.is_string() ? std::string(value.get_string()) : std::string();
}

double number_at(const json::value& root, std::string_view pointer) {
  const json::value& value = value_at(root, pointer);
  return value.is_number() ? value.to_number<double>() : 0;
}

bool is_true_at(const json::value& root, std::string_view pointer) {
  const json::value& value = value_at(root, pointer);
  return value.is_bool() && value.get_bool();
}

const json::array& list_at(const json::value& root, std::string_view pointer) {
  static const json::array absent;
  const json::value& value = value_at(root, pointer);
  return value.is_array() ? value.get_array() : absent;
}

}  // namespace winnow::providers

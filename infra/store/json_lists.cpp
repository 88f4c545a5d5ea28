#include "infra/store/json_lists.hpp"

#include "domain/json.hpp"
#include "domain/text/json_text.hpp"

namespace winnow::store {

std::string to_json_list(const std::vector<std::string>& items) {
  std::string list;
  text::append_json_strings(list, items);
  return list;
}

std::vector<std::string> from_json_list(std::string_view json) {
  const json::value parsed = parsed_or_null(json);
  std::vector<std::string> items;
  if (!parsed.is_array()) return items;
  for (const auto& item : parsed.get_array()) {
    if (item.is_string()) items.emplace_back(item.get_string());
  }
  return items;
}

std::string compact_json(std::string_view json) {
  const json::value parsed = parsed_or_null(json);
  return parsed.is_null() ? std::string(json) : json::serialize(parsed);
}

}  // namespace winnow::store

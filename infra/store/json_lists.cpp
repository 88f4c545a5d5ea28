#include "infra/store/json_lists.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "domain/text/json_text.hpp"

namespace winnow::store {

std::string to_json_list(const std::vector<std::string>& items) {
  std::string list;
  text::append_json_strings(list, items);
  return list;
}

std::vector<std::string> from_json_list(std::string_view json) {
  boost::json::error_code error;
  const boost::json::value parsed = boost::json::parse(json, error);
  std::vector<std::string> items;
  if (!parsed.is_array()) return items;
  for (const auto& item : parsed.get_array()) {
    if (item.is_string()) items.emplace_back(item.get_string());
  }
  return items;
}

std::string compact_json(std::string_view json) {
  boost::json::error_code error;
  const boost::json::value parsed = boost::json::parse(json, error);
  return error ? std::string(json) : boost::json::serialize(parsed);
}

}  // namespace winnow::store

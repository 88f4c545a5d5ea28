#pragma once

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <string_view>

namespace winnow {

namespace json = boost::json;

/// For what Winnow or its database wrote. text/json_parser.hpp reads the JSON of others.
inline json::value parsed_or_null(std::string_view text) {
  json::error_code ignored;
  return json::parse(text, ignored);
}

}  // namespace winnow

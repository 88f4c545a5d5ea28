#pragma once

#include <boost/json/value.hpp>
#include <cstddef>
#include <optional>
#include <string_view>

namespace winnow::text {

/// Reads standard JSON in valid UTF-8, several times faster than Boost.JSON. Empty for anything else, and
/// for integers past 64 bits or nesting past `deepest`. Of two equal keys, the last counts.
std::optional<boost::json::value> parse_standard_json(std::string_view text, std::size_t deepest);

}  // namespace winnow::text

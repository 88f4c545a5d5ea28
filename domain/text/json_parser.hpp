#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include "domain/json.hpp"

// For JSON that others wrote. These read half a surrogate pair, as in "\ud83d", as U+FFFD: JSON allows it,
// and JavaScript writes it whenever a text is cut inside an emoji.
namespace winnow::text {

/// Reads standard JSON in valid UTF-8, several times faster than Boost.JSON. Empty for anything else, and
/// for integers past 64 bits or nesting past `deepest`. Of two equal keys, the last counts.
std::optional<json::value> parse_standard_json(std::string_view text, std::size_t deepest);

/// As json::parse, which takes options and says what is wrong.
json::value parse_json(std::string_view text, json::error_code& error,
                       const json::parse_options& options = {});

/// For any other parser. Empty if the text has no such half.
std::optional<std::string> with_halves_replaced(std::string_view text);

}  // namespace winnow::text

#pragma once

#include <boost/json/fwd.hpp>
#include <span>
#include <string>
#include <string_view>

// Writes JSON several times faster than Boost.JSON's serializer, and 12.5 as that rather than as 1.25E1.
namespace winnow::text {

/// In quotes, escaping only what JSON requires.
void append_json_string(std::string& out, std::string_view text);
void append_json_strings(std::string& out, std::span<const std::string> texts);

/// A number that is not finite becomes null.
void append_json(std::string& out, const boost::json::value& value);
void append_json(std::string& out, const boost::json::object& object);

}  // namespace winnow::text

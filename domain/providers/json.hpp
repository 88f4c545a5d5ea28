#pragma once

#include <boost/json.hpp>
#include <cstdint>
#include <string>
#include <string_view>

// Reading JSON from a party that may send any shape: what is absent or of another type reads as empty.
namespace winnow::providers {

/// Null if the text is not JSON.
boost::json::value parse_json(std::string_view text);

/// `pointer` is a JSON Pointer, such as "/choices/0/message".
const boost::json::value& value_at(const boost::json::value& root, std::string_view pointer);

/// A string, or a whole number in digits.
std::string text_at(const boost::json::value& root, std::string_view pointer);

double number_at(const boost::json::value& root, std::string_view pointer);

bool is_true_at(const boost::json::value& root, std::string_view pointer);

const boost::json::array& list_at(const boost::json::value& root, std::string_view pointer);

}  // namespace winnow::providers

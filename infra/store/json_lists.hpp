#pragma once

#include <string>
#include <string_view>
#include <vector>

// Lists of text are stored as JSON arrays, in columns of type JSON or TEXT.
namespace winnow::store {

std::string to_json_list(const std::vector<std::string>& items);

/// Empty for anything but a JSON array.
std::vector<std::string> from_json_list(std::string_view json);

/// JSON without the spacing that a JSON column adds. Other text is returned as it is.
std::string compact_json(std::string_view json);

}  // namespace winnow::store

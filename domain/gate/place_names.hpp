#pragma once

#include <string>

namespace winnow::gate {

/// Whether ICU knows a country, or a time zone's city, by this Chinese name or lower-case last English word.
bool is_place_name(const std::string& name);

}  // namespace winnow::gate

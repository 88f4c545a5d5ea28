#pragma once

#include <boost/json/object.hpp>
#include <string_view>

namespace winnow::gate {

/// In a rule base's JSON, makes the entries that refer to a renamed one use its new name. `list` is the key
/// of the renamed entry's list.
void rename_references(boost::json::object& base, std::string_view list, std::string_view from,
                       std::string_view to);

}  // namespace winnow::gate

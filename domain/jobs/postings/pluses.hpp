#pragma once

#include <string_view>

namespace winnow::postings {

/// Whether every clause of an item is a plus, or an example of one. An item that also demands something is a
/// requirement.
bool is_only_a_plus(std::string_view item);

}  // namespace winnow::postings

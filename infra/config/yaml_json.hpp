#pragma once

#include <boost/json/value.hpp>

#include "infra/config/yaml_document.hpp"

// For files that the domain reads as JSON.
namespace winnow::yaml {

/// Every scalar becomes text, so that the keyword 007 keeps its zeros.
boost::json::value json_of(const Node& node);

/// What an entry of a list is known by, or null.
boost::json::value entry_name(const boost::json::value& entry);

/// The line of the deepest node on the way to `pointer`, which is a place in `merged`.
int line_of(const Node& root, const boost::json::value& merged, std::string_view pointer);

}  // namespace winnow::yaml

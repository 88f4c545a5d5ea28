#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <span>
#include <string>
#include <string_view>

namespace winnow::fake {

/// A reply from a list of objects: a text that holds "[no. 7]" gets the one at index 7, counting round the
/// list. They are wrapped as Winnow's members, or as the `results` that a tool's `parameters` ask for.
std::string known_reply(std::span<const boost::json::object> known, std::string_view user,
                        const boost::json::value& parameters);

}  // namespace winnow::fake

#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>

#include "tools/fake_provider/opinions.hpp"

namespace winnow::fake {

/// The arguments of a tool with these `parameters`, which carry the answer to a plain prompt in the user's
/// message. Several subjects can follow the prompt, each after a line "###", and give a list of answers.
std::string tool_arguments(std::string_view user, const boost::json::value& parameters, Care care);

}  // namespace winnow::fake

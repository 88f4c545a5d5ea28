#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/fake_provider/opinions.hpp"

namespace winnow::fake {

/// The size of `text` if it lacks the part.
std::size_t place_of(std::string_view text, std::string_view part);

/// Answers the prompts in tools/bench/reference/prompts, which are known by their first words. The prompt
/// and its lists are the system message, or come first in the user's. Empty for any other request.
std::optional<std::string> plain_answer(std::string_view system, std::string_view user, Care care);

}  // namespace winnow::fake

#pragma once

#include <string_view>
#include <vector>

namespace winnow::prompts {

/// Zero-based lines from such as "12-15,18". Throws BadAnswer for any outside the `count` from `first`.
std::vector<std::size_t> lines_named(std::string_view ranges, std::size_t first, std::size_t count);

}  // namespace winnow::prompts

#pragma once

#include <string>
#include <string_view>

namespace winnow::gate {

/// A finding's message, by config/findings.zh.json. There `{}` stands for any text, and the first entry that
/// fits counts. A message that none fits stays as it is.
std::string in_chinese(std::string_view message);

}  // namespace winnow::gate

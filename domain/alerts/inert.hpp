#pragma once

#include <string>
#include <string_view>

namespace winnow::alerts {

/// Outside text as one short line that no chat or mail program takes for a mention, a link or markup.
/// `example.com` becomes `example[.]com`, and signs such as @ and < their full-width forms.
std::string inert(std::string_view text, std::size_t max_chars = 80);

/// At most that many bytes, cut between characters.
std::string_view first_bytes(std::string_view text, std::size_t bytes);

}  // namespace winnow::alerts

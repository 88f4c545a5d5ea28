#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::prompts {

/// The first `limit` characters as one line, without control characters or a chat template's special
/// tokens. Each line of a request starts with a label of ours, so such text cannot forge a member.
std::string one_line(std::string_view text, std::size_t limit);

/// `one_line`, without the commas and bars that separate the entries of a request's lists.
std::string list_entry(std::string_view text);

std::string joined(std::span<const std::string> parts, std::string_view separator);

/// Lower case and without white space, for comparing.
std::string folded(std::string_view text);

/// Each pair of neighbouring Chinese characters, sorted and distinct.
std::vector<std::uint64_t> character_pairs(std::string_view text);

/// Whether a folded text has the term, or half the character pairs of a Chinese one.
bool mentions(std::string_view folded_text, std::string_view term);

}  // namespace winnow::prompts

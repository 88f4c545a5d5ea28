#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::text {

/// Reads the character at `offset` and moves past it. An invalid sequence reads as U+FFFD.
char32_t next_char(std::string_view text, std::size_t& offset);

/// Reads the character that ends at `offset` and moves before it.
char32_t previous_char(std::string_view text, std::size_t& offset);

void append_char(std::string& text, char32_t character);

std::size_t char_count(std::string_view text);

/// The first `limit` characters.
std::string_view first_chars(std::string_view text, std::size_t limit);

bool is_valid_utf8(std::string_view text);

/// Text that every database stores unchanged: no NUL, and U+FFFD for each invalid sequence.
std::string storable(std::string_view text);

/// Unicode white space, and the zero-width characters that pages use as such.
bool is_space(char32_t character);

std::string_view trim(std::string_view text);

std::string ascii_lower(std::string_view text);

/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace winnow::text

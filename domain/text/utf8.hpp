#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::text {

struct Decoded {
  char32_t character;
  std::size_t end;
};

/// The slow way, for what `next_char` does not read by itself.
Decoded decode_at(std::string_view text, std::size_t offset);

/// Reads the character at `offset` and moves past it. An invalid sequence reads as U+FFFD.
[[gnu::always_inline]] inline char32_t next_char(std::string_view text, std::size_t& offset) {
  const auto byte = [&](std::size_t index) -> char32_t {
    return static_cast<unsigned char>(text[offset + index]);
  };
  const char32_t lead = byte(0);
  if (lead < 0x80) {
    ++offset;
    return lead;
  }
  // After E0 and ED, not every trail byte is valid.
  if (lead > 0xE0 && lead < 0xF0 && lead != 0xED && offset + 2 < text.size()) {
    const char32_t second = byte(1) ^ 0x80U;
    const char32_t third = byte(2) ^ 0x80U;
    if ((second | third) < 0x40) {
      offset += 3;
      return (lead & 0xFU) << 12U | second << 6U | third;
    }
  }
  const Decoded decoded = decode_at(text, offset);
  offset = decoded.end;
  return decoded.character;
}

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

/// As `text.find(part)`, which is slow on Chinese, where most characters share a few first bytes.
std::size_t find(std::string_view text, std::string_view part);

inline bool contains(std::string_view text, std::string_view part) {
  return find(text, part) != std::string_view::npos;
}

}  // namespace winnow::text

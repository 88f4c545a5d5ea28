#include "domain/alerts/inert.hpp"

#include <unicode/uchar.h>

#include "domain/text/utf8.hpp"

namespace winnow::alerts {
namespace {

constexpr std::u32string_view signs = U"@<>[]*`~|\\&#/";
constexpr std::u32string_view other_dots = U"。．｡․";  // A browser reads these in a host name as dots.
constexpr char32_t to_full_width = U'！' - U'!';

bool is_digit(char32_t character) {
  return character >= U'0' && character <= U'9';
}

/// Without what is invisible or turns the text around, and with single spaces.
std::u32string one_line(std::string_view text, std::size_t max_chars) {
  std::u32string line;
  text = text::trim(text);
  for (std::size_t offset = 0; offset < text.size();) {
    if (line.size() == max_chars) return line + U'…';
    const char32_t character = text::next_char(text, offset);
    const auto category = u_charType(static_cast<UChar32>(character));
    if (category == U_FORMAT_CHAR) continue;
    const bool is_gap = category == U_CONTROL_CHAR || u_isUWhiteSpace(static_cast<UChar32>(character)) != 0;
    if (!is_gap) {
      line += character;
    } else if (!line.ends_with(U' ')) {
      line += U' ';
    }
  }
  return line;
}

}  // namespace

std::string inert(std::string_view text, std::size_t max_chars) {
  const std::u32string line = one_line(text, max_chars);
  std::string result;
  bool number_has_dot = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char32_t character = line[at];
    const char32_t next = at + 1 < line.size() ? line[at + 1] : U' ';
    const bool is_in_number = at > 0 && is_digit(line[at - 1]) && is_digit(next);
    const bool word_follows = u_isalnum(static_cast<UChar32>(next)) != 0;
    const bool is_sign = signs.find(character) != std::u32string_view::npos;
    if (character == U'.' && word_follows && (!is_in_number || number_has_dot)) {
      result += "[.]";
    } else if (is_sign || (character == U':' && next != U' ' && !is_in_number)) {
      text::append_char(result, character + to_full_width);
    } else {
      text::append_char(result, character);
      if (word_follows && next < 0x80 && other_dots.find(character) != std::u32string_view::npos)
        result += ' ';
    }
    number_has_dot = character == U'.' || (number_has_dot && is_digit(character));
  }
  return result;
}

std::string_view first_bytes(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80) --bytes;
  return text.substr(0, bytes);
}

}  // namespace winnow::alerts

#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

namespace winnow::text {

constexpr bool is_ascii_letter(char byte) {
  return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

constexpr bool is_ascii_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

constexpr bool is_ascii_alphanumeric(char byte) {
  return is_ascii_letter(byte) || is_ascii_digit(byte);
}

/// Empty unless all of the text is one number that the type can hold.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// The bytes of the terminal's code that `text` starts with, such as "\x1b[31m" for red, or 0.
constexpr std::size_t terminal_code_length(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t last = text.find_first_not_of("0123456789;?", 2);
  return last < text.size() && is_ascii_letter(text[last]) ? last + 1 : 0;
}

}  // namespace winnow::text

#include "domain/text/utf8.hpp"

#include <simdjson.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace winnow::text {
namespace {

const std::uint8_t* bytes(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

}  // namespace

Decoded decode_at(std::string_view text, std::size_t offset) {
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(bytes(text), offset, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
  return {static_cast<char32_t>(character), offset};
}

char32_t previous_char(std::string_view text, std::size_t& offset) {
  if (std::size_t end = offset - 3; offset >= 3 && bytes(text)[end] >= 0xE0) {
    const char32_t chinese = next_char(text, end);
    if (end == offset) {
      offset -= 3;
      return chinese;
    }
  }
  UChar32 character = 0;
  auto index = static_cast<std::int32_t>(offset);
  U8_PREV_OR_FFFD(bytes(text), 0, index, character);
  offset = index;
  return character;
}

void append_char(std::string& text, char32_t character) {
  std::array<char, U8_MAX_LENGTH> encoded{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(encoded, length, character);
  text.append(encoded.data(), length);
}

std::size_t char_count(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); });
}

std::string_view first_chars(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return text;
  std::size_t end = 0;
  for (; limit > 0 && end < text.size(); --limit) next_char(text, end);
  return text.substr(0, end);
}

bool is_valid_utf8(std::string_view text) {
  return simdjson::validate_utf8(text);
}

std::string storable(std::string_view text) {
  if (text.find('\0') == std::string_view::npos && is_valid_utf8(text)) return std::string(text);
  std::string result;
  for (std::size_t offset = 0; offset < text.size();) {
    if (const char32_t character = next_char(text, offset)) append_char(result, character);
  }
  return result;
}

bool is_space(char32_t character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  if (character > 0x3000) return character == 0xFEFF;
  return character == 0x200B || u_isUWhiteSpace(static_cast<UChar32>(character));
}

std::string_view trim(std::string_view text) {
  std::size_t begin = 0;
  for (std::size_t next = 0; next < text.size() && is_space(next_char(text, next));) begin = next;
  std::size_t end = text.size();
  for (std::size_t before = end; before > begin && is_space(previous_char(text, before));) end = before;
  return text.substr(begin, end - begin);
}

std::string ascii_lower(std::string_view text) {
  std::string result(text);
  for (char& byte : result) {
    if (byte >= 'A' && byte <= 'Z') byte += 'a' - 'A';
  }
  return result;
}

std::size_t find(std::string_view text, std::string_view part) {
  if (part.empty()) return 0;
  const std::size_t last = part.size() - 1;
  for (std::size_t at = last; (at = text.find(part.back(), at)) != std::string_view::npos; ++at) {
    if (text[at - last] == part.front() && text.substr(at - last).starts_with(part)) return at - last;
  }
  return std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

}  // namespace winnow::text

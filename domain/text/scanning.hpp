#pragma once

#include "domain/text/utf8.hpp"

namespace winnow::text {

/// `next_char` for loops over whole descriptions: ASCII and Chinese are read without a call.
inline char32_t scan_char(std::string_view text, std::size_t& offset) {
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
  std::size_t end = offset;  // So that the caller's offset can stay in a register.
  const char32_t character = next_char(text, end);
  offset = end;
  return character;
}

}  // namespace winnow::text

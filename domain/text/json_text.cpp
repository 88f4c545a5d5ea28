#include "domain/text/json_text.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include "domain/json.hpp"

namespace winnow::text {
namespace {

using Block = std::uint8_t __attribute__((vector_size(16)));

/// For one byte, or for each of a block's.
auto needs_escape(auto bytes) {
  return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

/// How many of the block's first bytes need no escape.
std::size_t plain_length(Block block) {
  static_assert(std::endian::native == std::endian::little);
  using Halves = std::uint64_t __attribute__((vector_size(sizeof block)));
  const auto marks = std::bit_cast<Halves>(needs_escape(block));
  const std::uint64_t front = marks[0];
  const std::uint64_t back = marks[1];
  if ((front | back) == 0) [[likely]]
    return sizeof block;
  return (front ? std::countr_zero(front) : 64 + std::countr_zero(back)) / 8;
}

char* write_escape(char* to, char byte) {
  constexpr std::string_view bytes = "\n\"\\\t\r\b\f";
  constexpr std::string_view letters = "n\"\\trbf";
  *to++ = '\\';
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (bytes[index] != byte) continue;
    *to = letters[index];
    return to + 1;
  }
  return fmt::format_to(to, "u{:04x}", static_cast<int>(byte));
}

void append_integer(std::string& out, auto number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  // Pieces are gathered here, where whole blocks can be written with no check for room.
  constexpr std::size_t full = 2048;
  std::array<char, full + 8 * sizeof(Block)> pieces;
  char* to = pieces.data();
  const char* from = text.data();
  const char* const end = from + text.size();
  *to++ = '"';
  for (Block block; end - from >= std::ptrdiff_t{sizeof block};) {
    std::memcpy(&block, from, sizeof block);
    std::memcpy(to, &block, sizeof block);
    const std::size_t length = plain_length(block);
    from += length;
    to += length;
    if (length < sizeof block) to = write_escape(to, *from++);
    if (to < pieces.data() + full) continue;
    out.append(pieces.data(), to - pieces.data());
    to = pieces.data();
  }
  for (; from < end; ++from) {
    if (needs_escape(static_cast<std::uint8_t>(*from))) {
      to = write_escape(to, *from);
    } else {
      *to++ = *from;
    }
  }
  *to++ = '"';
  out.append(pieces.data(), to - pieces.data());
}

void append_json_strings(std::string& out, std::span<const std::string> texts) {
  out += '[';
  for (const std::string& text : texts) {
    if (&text != texts.data()) out += ',';
    append_json_string(out, text);
  }
  out += ']';
}

void append_json(std::string& out, const json::object& object) {
  out += '{';
  for (const auto& entry : object) {
    if (&entry != object.begin()) out += ',';
    append_json_string(out, entry.key());
    out += ':';
    append_json(out, entry.value());
  }
  out += '}';
}

void append_json(std::string& out, const json::value& value) {
  switch (value.kind()) {
    case json::kind::string:
      return append_json_string(out, value.get_string());
    case json::kind::object:
      return append_json(out, value.get_object());
    case json::kind::int64:
      return append_integer(out, value.get_int64());
    case json::kind::uint64:
      return append_integer(out, value.get_uint64());
    case json::kind::double_:
      out += std::isfinite(value.get_double()) ? fmt::format("{}", value.get_double()) : "null";
      return;
    case json::kind::bool_:
      out += value.get_bool() ? "true" : "false";
      return;
    case json::kind::null:
      out += "null";
      return;
    case json::kind::array:
      out += '[';
      for (const auto& item : value.get_array()) {
        if (&item != value.get_array().begin()) out += ',';
        append_json(out, item);
      }
      out += ']';
  }
}

}  // namespace winnow::text

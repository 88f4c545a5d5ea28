#include "domain/text/json_text.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <boost/json/value.hpp>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace winnow::text {
namespace {

namespace json = boost::json;

using Block = std::uint8_t __attribute__((vector_size(16)));

/// For one byte, or for each of a block's.
auto needs_escape(auto bytes) {
  return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

std::size_t plain_length(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  std::size_t at = 0;
  for (Block block; at + sizeof block <= text.size(); at += sizeof block) {
    std::memcpy(&block, text.data() + at, sizeof block);
    const auto [front, back] = std::bit_cast<std::array<std::uint64_t, 2>>(needs_escape(block));
    if (front | back) return at + (front ? std::countr_zero(front) : 64 + std::countr_zero(back)) / 8;
  }
  while (at < text.size() && !needs_escape(static_cast<std::uint8_t>(text[at]))) ++at;
  return at;
}

void append_escape(std::string& out, char byte) {
  constexpr std::string_view bytes = "\n\"\\\t\r\b\f";
  constexpr std::string_view letters = "n\"\\trbf";
  out += '\\';
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (bytes[index] == byte) return out.push_back(letters[index]);
  }
  out += fmt::format("u{:04x}", static_cast<int>(byte));
}

void append_integer(std::string& out, auto number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  for (;;) {
    const std::size_t length = plain_length(text);
    out.append(text.data(), length);
    if (length == text.size()) break;
    append_escape(out, text[length]);
    text.remove_prefix(length + 1);
  }
  out += '"';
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

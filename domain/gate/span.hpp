#pragma once

#include <cstddef>
#include <string_view>

namespace winnow::gate {

/// Offsets in bytes of UTF-8.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }

  bool operator==(const Span&) const = default;
};

/// Where `part`, a view into `text`, lies.
inline Span span_of(std::string_view part, std::string_view text) {
  const auto begin = static_cast<std::size_t>(part.data() - text.data());
  return {begin, begin + part.size()};
}

}  // namespace winnow::gate

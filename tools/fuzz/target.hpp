#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "domain/text/utf8.hpp"

// Each target defines `run`, and includes this once.
namespace winnow::fuzz {

void run(std::string_view input);

/// Aborts, which makes libFuzzer keep the input.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

/// Whether every database would store it unchanged in a column of that many characters.
inline bool fits(std::string_view value, std::size_t chars) {
  return text::storable(value) == value && text::char_count(value) <= chars;
}

}  // namespace winnow::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  winnow::fuzz::run({reinterpret_cast<const char*>(data), size});
  return 0;
}

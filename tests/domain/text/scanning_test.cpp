#include "domain/text/scanning.hpp"

#include <catch2/catch.hpp>

namespace winnow::text {

TEST_CASE("scanning reads any three bytes as next_char does") {
  std::size_t differences = 0;
  for (int lead = 0; lead < 256; ++lead) {
    for (int second = 0; second < 256; ++second) {
      for (const int third : {0x00, 0x7F, 0x80, 0xA5, 0xBF, 0xC0}) {
        const std::string bytes{static_cast<char>(lead), static_cast<char>(second), static_cast<char>(third)};
        for (const auto text : {std::string_view(bytes), std::string_view(bytes).substr(0, 2)}) {
          std::size_t scanned = 0;
          std::size_t read = 0;
          if (scan_char(text, scanned) != next_char(text, read) || scanned != read) ++differences;
        }
      }
    }
  }
  CHECK(differences == 0);
}

}  // namespace winnow::text

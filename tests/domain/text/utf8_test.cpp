#include "domain/text/utf8.hpp"

#include <catch2/catch.hpp>
#include <random>

namespace winnow::text {

TEST_CASE("the quick readings of any three bytes agree with ICU's") {
  std::size_t differences = 0;
  for (int lead = 0; lead < 256; ++lead) {
    for (int second = 0; second < 256; ++second) {
      for (const int third : {0x00, 0x7F, 0x80, 0xA5, 0xBF, 0xC0}) {
        const std::string bytes{static_cast<char>(lead), static_cast<char>(second), static_cast<char>(third)};
        for (const auto text : {std::string_view(bytes), std::string_view(bytes).substr(0, 2)}) {
          std::size_t end = 0;
          const Decoded slowly = decode_at(text, 0);
          if (next_char(text, end) != slowly.character || end != slowly.end) ++differences;
          if (previous_char(text, end) != slowly.character || end != 0) ++differences;
        }
      }
    }
  }
  CHECK(differences == 0);
}

TEST_CASE("find agrees with string_view's") {
  std::mt19937 random(3);
  const auto some_text = [&](std::size_t most) {
    std::string text;
    for (std::size_t left = random() % (most + 1); left > 0; --left)
      append_char(text, U"a一丁七"[random() % 4]);
    return text;
  };
  for (int round = 0; round < 5'000; ++round) {
    const std::string text = some_text(12);
    const std::string part = some_text(3);
    REQUIRE(find(text, part) == text.find(part));
  }
}

}  // namespace winnow::text

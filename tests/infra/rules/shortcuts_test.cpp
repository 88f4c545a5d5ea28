// The gate's shortcuts give what the long way gives.
#include <fmt/core.h>
#include <re2/re2.h>

#include <catch2/catch.hpp>
#include <random>

#include "domain/gate/patterns.hpp"
#include "domain/gate/time_reading.hpp"
#include "tests/infra/rules/judging.hpp"

using namespace winnow;
using namespace winnow::test;

namespace {

std::string repeated(const std::string& piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

gate::Gate deleting(const std::string& pattern) {
  return gate_with("rules: [{id: delete-keywords, patterns: ['" + pattern + "']}]");
}

}  // namespace

TEST_CASE("a usual time reads the same as it does with words after it") {
  const auto shanghai = *gate::TimeZone::named("Asia/Shanghai");
  const auto paris = *gate::TimeZone::named("Europe/Paris");
  std::mt19937 random(3);
  const auto any = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[random() % choices.size()];
  };
  for (int round = 0; round < 3000; ++round) {
    const std::string written = fmt::format(
        "{}{}-{}-{}{}", any({"", "", "发布时间：", "下午 ", "May ", "７号 ", "21世纪 "}),
        any({"2024", "1999", "24", "09", "71", "7"}), any({"1", "02", "12", "13"}),
        any({"1", "09", "29", "31", "123"}), any({"", " 8:05", " 23:59:59", " 24:00", " 10:7:61", " 9"}));
    const gate::TimeContext context{.gate_zone = &shanghai,
                                    .source_zone = random() % 2 ? &paris : nullptr,
                                    .order = static_cast<gate::DateOrder>(random() % 4)};
    CAPTURE(written, context.order);
    REQUIRE(gate::read_time(written, context).wall_time ==
            gate::read_time(written + "，来源", context).wall_time);
  }
}

TEST_CASE("clues never hide a pattern's match") {
  const std::vector<std::string> letters{"a", "b", "K",  "k",  "\u212A", "s", "ſ",
                                         "é", "É", "微", "信", "1",      " "};
  std::mt19937 random(11);
  for (const std::string pattern : {"(?i)ask", "abk|微", "微信\\d*", "(?i)aéb", "Éab", "[ab]{3}", "ab1|\\d ",
                                    "a?微?信", "(微信|ab1).*(信|微)", "微.+信|(abk|信1).微"}) {
    const auto gate = gate_with("rules: [{id: body-code, keywords: [], patterns: ['" + pattern + "']}]");
    const RE2 plain(pattern);
    int matches = 0;
    for (int round = 0; round < 150; ++round) {
      std::string text = "文";
      for (int count = 0; count < 200; ++count) text += letters[random() % letters.size()];
      const bool is_match = RE2::PartialMatch(text, plain);
      matches += is_match ? 1 : 0;
      CAPTURE(pattern, text);
      REQUIRE((findings_in("content", text, gate).find("body-code") != std::string::npos) == is_match);
    }
    CHECK(matches > 0);
  }
  CHECK(gate::clues_to({"加微信\\w+"}));
  CHECK(std::ranges::count(gate::clues_to({"字号.*[大小]"}).value(), "大") == 0);
  CHECK(!gate::clues_to({"加微信\\w+", "\\d+"}));
}

TEST_CASE("a field dense with matches loses them all") {
  CHECK(repaired("content", "甲" + repeated("Q", 20'000) + "乙", deleting("Q.*Z|Q")) == "甲乙");
  CHECK(repaired("content", repeated("甲1", 5'000), deleting("\\d")) == repeated("甲", 5'000));
  const std::string dense = repeated("1", 500);
  CHECK(repaired("content", dense + "甲[" + repeated("长", 5'000) + "\n乙", deleting("\\d|\\[.*")) ==
        "甲\n乙");
  CHECK(repaired("content", dense + "甲[" + repeated("长", 5'000) + "]乙", deleting("\\d|\\[.*?\\]")) ==
        "甲乙");
}

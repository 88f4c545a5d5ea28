#include <catch2/catch.hpp>

#include <random>

#include "domain/text/digest.hpp"
#include "domain/text/keyword_set.hpp"
#include "domain/text/utf8.hpp"

using namespace winnow::text;
using namespace std::string_literals;

TEST_CASE("lengths count characters, not bytes") {
  CHECK(char_count("𠮷野家a") == 4);
  CHECK(first_chars("𠮷野家a", 2) == "𠮷野");
  CHECK(trim("\u3000\u00a0 招聘\n\u200b") == "招聘");
  CHECK(trim(" \n ").empty());
}

TEST_CASE("any bytes become storable text") {
  CHECK(storable("a\0b\xff"s) == "ab\uFFFD");
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    std::string bytes(random() % 20, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string stored = storable(bytes);
    REQUIRE(is_valid_utf8(stored));
    REQUIRE(storable(stored) == stored);
  }
}

TEST_CASE("a digest tells where its parts end") {
  CHECK(digest_of({"ab", "c"}) != digest_of({"a", "bc"}));
  CHECK(digest_of({"ab"}).size() == 32);
}

TEST_CASE("keywords match in any letter case, leftmost and then longest first") {
  const KeywordSet set(std::vector<std::string>{"java", "", "JavaScript", "脚本"});
  const auto matches = set.find_all("javascript脚本与JAVA");
  REQUIRE(matches.size() == 4);
  CHECK(matches[0].keyword == 2);
  CHECK(matches[1].keyword == 0);
  CHECK(matches[2].begin == 10);
  CHECK(matches[3].keyword == 0);
}

#include <catch2/catch.hpp>
#include <random>

#include "domain/gate/keyword_scanner.hpp"
#include "domain/text/html.hpp"

using namespace winnow;

TEST_CASE("the scanner finds what a plain keyword set finds") {
  const std::vector<std::string> letters{"天", "地", "人", "和", "山", "水", "1", "é", "a", "A", "😀"};
  std::mt19937 random(7);
  const auto words = [&](std::size_t length) {
    std::string text;
    while (length-- > 0) text += letters[random() % letters.size()];
    return text;
  };
  std::vector<std::string> keywords(4000);
  for (std::string& keyword : keywords) keyword = words(2 + random() % 5);
  const gate::KeywordScanner scanner(keywords);
  const text::KeywordSet plain(keywords);
  const auto same = [](const auto& a, const auto& b) {
    return a.keyword == b.keyword && a.begin == b.begin && a.end == b.end;
  };
  for (int round = 0; round < 500; ++round) {
    const std::string text =
        words(random() % 10) + keywords[random() % keywords.size()] + words(random() % 4);
    CAPTURE(text);
    REQUIRE(std::ranges::equal(scanner.find_all(text), plain.find_all(text), same));

    const std::string head = words(random() % 80);
    const std::string tail = words(random() % 80);
    const std::string before = head + text + tail;
    const std::string edited = head + words(random() % 20) + tail;
    REQUIRE(std::ranges::equal(scanner.find_again(edited, before, plain.find_all(before)),
                               plain.find_all(edited), same));
  }
}

TEST_CASE("HTML becomes text, and plain text stays") {
  CHECK(text::html_to_text("<ul><li>甲 &amp; 乙<li>丙&#x4E01;&hellip;</ul>") == "甲 & 乙\n丙丁…");
  CHECK(text::html_to_text("<pre>if a:\n  b()</pre>") == "if a:\n  b()");
  CHECK(text::html_to_text("<img alt=\"<b>\" src=a.png>甲<mp-card id=1></mp-card>") == "甲");
  CHECK(text::html_to_text("<p>写信给<li@mail.example>，读<Dune></p>") ==
        "写信给<li@mail.example>，读<Dune>");
  CHECK(text::html_to_text("<div><a href=\"#\">12</a></div><div>代码<a href=\"#\">600</a></div>") ==
        "代码600");
  for (const std::string plain :
       {"", "1<2 且 3>2", "if a<b and c>d", "List<String>", "Q&A; &#;", " 甲\n\n乙 "}) {
    CHECK(text::html_to_text(plain) == plain);
  }
}

TEST_CASE("a tag may quote a few others, and a chain of quotes is no tag") {
  CHECK(text::html_to_text(R"(<p title="<b>一</b>">正文</p>)") == "正文");
  std::string chain = "<p";
  for (int count = 0; count < 100; ++count) chain += R"( b="<1")";
  CHECK(text::find_markup(chain + ">").empty());
}

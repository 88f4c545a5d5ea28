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

TEST_CASE("raised and lowered figures stay apart from their number") {
  CHECK(text::html_to_text("2<sup><b>10</b></sup>字节，10<sup>-3</sup>米，101<sub>2</sub>") ==
        "2^10字节，10^-3米，101_2");
  CHECK(text::html_to_text("原价<s>100</s>80元，<del>100</del><ins>80</ins>，80<s>100</s>") ==
        "原价100 80元，100 80，80 100");
  CHECK(text::html_to_text("<i style='text-decoration:line-through'>100</i>8<i>0</i>") == "100 80");
  CHECK(text::html_to_text("H<sub>2</sub>O, the 3<sup>rd</sup>, 2020<sup>[4]</sup>") ==
        "H2O, the 3rd, 2020[4]");
}

TEST_CASE("what a browser hides is dropped, unless it is the article") {
  CHECK(text::html_to_text("甲<div style='color:red; DISPLAY: none'><div>广</div>告</div>乙") == "甲乙");
  CHECK(text::html_to_text("甲<audio src=a.mp3>无法播放</audio><i hidden=\"\">广告</i>") == "甲");
  CHECK(text::html_to_text("<p class=\"a hidden b\" style=\"overflow:hidden\">甲</p>乙") == "甲\n乙");
  CHECK(text::html_to_text("<p>甲</p><p hidden>乙<p>丙</p>") == "甲\n乙\n丙");
  CHECK(text::html_to_text("<div style=\"visibility: hidden;\">全文</div>") == "全文");
  const std::string rest(700, 'a');
  CHECK(text::html_to_text("<p>甲</p><div style=\"display:none\">" + rest + "</div>") == "甲\n" + rest);
}

TEST_CASE("a publishing system's own wrapper goes") {
  for (const std::string wrapped :
       {"<ZoomText>甲</ZoomText>", " <![CDATA[甲]]>", "<p><story-body>甲</story-body></p>"})
    CHECK(text::html_to_text(wrapped) == "甲");
  CHECK(text::html_to_text("写成<name>甲</name>即可") == "写成<name>甲</name>即可");
}

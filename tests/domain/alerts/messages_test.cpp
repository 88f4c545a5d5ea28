#include <re2/re2.h>

#include <catch2/catch.hpp>
#include <random>

#include "domain/alerts/chat.hpp"
#include "domain/alerts/inert.hpp"
#include "domain/alerts/wording.hpp"
#include "domain/text/utf8.hpp"

using namespace winnow;
using namespace winnow::alerts;
using Catch::Contains;

namespace {

constexpr std::int64_t moment_ms = 1'700'000'000'000;

SendResult answered(Channel channel, int status, const std::string& body, const http::Headers& headers = {}) {
  return read_chat_response({channel, "https://bot.example/send?key=abcdef123456", "SECtest"},
                            {status, headers, body}, moment_ms);
}

}  // namespace

TEST_CASE("outside text can hold no mention, link or markup") {
  CHECK(inert("@all <at user_id=\"all\">") == "＠all ＜at user_id=\"all\"＞");
  CHECK(inert("[win](https://a.example/x)") == "［win］(https：／／a[.]example／x)");
  CHECK(inert("a。com b.中国 10.0.0.1 mailto:x") == "a。 com b[.]中国 10.0[.]0[.]1 mailto：x");
  CHECK(inert(" one\r\n\u2028Bcc:\ttwo\u200b\u00ad ") == "one Bcc: two");
  CHECK(inert("news_spider-2 at 09:30, 3.5年。好...") == "news_spider-2 at 09:30, 3.5年。好...");
  CHECK(inert("一二三四五", 3) == "一二三…");

  std::mt19937 random(3);
  const std::vector<std::string> parts{"a", "7", ".", ":",  "/",      "@",   "<",
                                       "[", "]", "(", "\n", "\u200b", "\xff"};
  const RE2 active(R"([@</\n]|\]\(|\.[a-z]|[a-z]:\S|\d\.\d+\.\d)");
  for (int round = 0; round < 3'000; ++round) {
    std::string text;
    for (int count = 0; count < 8; ++count) text += parts[random() % parts.size()];
    const std::string shown = inert(text);
    CAPTURE(text, shown);
    REQUIRE((text::is_valid_utf8(shown) && !RE2::PartialMatch(shown, active)));
  }
}

TEST_CASE("each service gets its own signature") {
  const Message message{.text = "hi & <you>"};
  CHECK(chat_request({Channel::dingtalk, "https://bot.example/send?access_token=T", "SECtest"}, message,
                     moment_ms)
            .url ==
        "https://bot.example/send?access_token=T&timestamp=1700000000000"
        "&sign=aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g%3D");
  CHECK(chat_request({Channel::feishu, "https://bot.example/T", "SECtest"}, message, moment_ms).body ==
        R"({"timestamp":"1700000000","sign":"G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=",)"
        R"("msg_type":"text","content":{"text":"hi & <you>"}})");
  CHECK(chat_request({Channel::dingtalk, "https://bot.example/T"}, message, moment_ms).url ==
        "https://bot.example/T");
  CHECK_THAT(chat_request({Channel::slack, "https://bot.example/T"}, message, moment_ms).body,
             Contains("hi &amp; &lt;you&gt;"));
}

TEST_CASE("answers are sorted into sent, retry and give up") {
  using enum Channel;
  CHECK(answered(dingtalk, 200, R"({"errcode":0})").result == SendResult::sent);
  CHECK(answered(dingtalk, 200, R"({"errcode":-1})").result == SendResult::retry);
  CHECK(answered(dingtalk, 200, R"({"errcode":410100})").wait_ms == 600'000);
  CHECK(answered(dingtalk, 200, R"({"errcode":310000})").result == SendResult::give_up);
  CHECK(answered(dingtalk, 200, "<html>Log in to the network</html>").result == SendResult::retry);
  CHECK(answered(wecom, 200, R"({"errcode":45009})").result == SendResult::retry);
  CHECK(answered(wecom, 200, R"({"errcode":93000})").result == SendResult::give_up);
  CHECK(answered(feishu, 200, R"({"code":0,"StatusCode":1})").result == SendResult::sent);
  CHECK(answered(feishu, 200, R"({"code":19021,"StatusCode":0})").result == SendResult::give_up);
  CHECK(answered(feishu, 400, R"({"code":11232})").result == SendResult::retry);
  CHECK(answered(feishu, 400, R"({"code":9499,"msg":"too many request"})").result == SendResult::retry);
  CHECK(answered(feishu, 400, R"({"code":9499,"msg":"Bad Request"})").result == SendResult::give_up);
  CHECK(answered(slack, 200, "ok").result == SendResult::sent);
  CHECK(answered(slack, 410, "channel_is_archived").error == "HTTP 410: channel_is_archived");
  CHECK(answered(slack, 429, "", {{"Retry-After", "30"}}).wait_ms == 30'000);
  CHECK(answered(webhook, 204, "").result == SendResult::sent);
  CHECK(answered(webhook, 302, "").result == SendResult::give_up);
  CHECK(answered(webhook, 503, "inner details").error == "HTTP 503");
  CHECK(answered(wecom, 200, R"({"errcode":93000,"errmsg":"bad abcdef123456 SECtest"})").error ==
        "error 93000: bad *** ***");
}

TEST_CASE("waiting alerts make one message, and each digest its own") {
  const std::vector<Notice> waiting{{1, 0, "digest", "Digest for a"},
                                    {2, 7, "open", "Site x", "details", "http://winnow/x"},
                                    {3, 7, "open", "Site x", "details", "http://winnow/x"},
                                    {4, 5, "over", "Site y"},
                                    {5, 0, "digest", "Digest for b"}};
  const Message alerts = next_message(waiting, {}, 2'048);
  CHECK(alerts.settles == std::vector<std::int64_t>{2, 3, 4});
  CHECK(alerts.text == "[Winnow] Alerts: 1 new, 1 ended\n\nSite x\ndetails\nhttp://winnow/x\n\nSite y");
  const Message digest = next_message(std::array{waiting[0], waiting[4]}, {}, 2'048);
  CHECK(digest.settles == std::vector<std::int64_t>{1});
  CHECK(digest.text == "[Winnow] Digest for a");
}

TEST_CASE("a message fits its service, keeps its link, and counts what it leaves out") {
  const Style style{GENERATE(Language::en, Language::zh)};
  const Wording wording(style, *gate::TimeZone::named("Asia/Shanghai"), "https://winnow.example");
  std::string long_text;
  for (int count = 0; count < 300; ++count) long_text += "𠮷";
  const std::vector<Example> examples(5, {long_text, long_text, long_text});
  for (const int count : {1, 2, 5, 400}) {
    std::vector<Notice> waiting;
    for (int id = 1; id <= count; ++id) {
      const Alert alert{.id = id,
                        .by = "site",
                        .name = "新闻 " + std::to_string(id),
                        .state = State::open,
                        .jump = {moment_ms, 100, 60, 0.02}};
      waiting.push_back(wording.of_alert(alert, examples));
    }
    const Message message = next_message(waiting, style, 2'048);
    CAPTURE(message.text);
    CHECK(message.text.size() <= 2'048);
    CHECK(text::is_valid_utf8(message.text));
    CHECK_THAT(message.text, Contains("60%") && Contains("2023-11-15 06:13") &&
                                 Contains("https://winnow.example/#/anomalies?site=%E6%96%B0%E9%97%BB%201&"));
    CHECK(text::contains(message.text, style.pick("more, in the console", "另有")) == (count == 400));
    CHECK(std::ssize(message.settles) == count);
  }
}

#include <catch2/catch.hpp>

#include "tests/infra/rules/judging.hpp"

namespace winnow::test {

TEST_CASE("a block page, a notice or a preview is quarantined and has no key") {
  const auto [body, rule] = GENERATE(table<std::string, std::string>({
      {"环境异常\n当前环境异常，完成验证后即可继续访问。\n去验证\n： ， 。 视频 小程序 赞 ，轻点两下取消赞 "
       "在看 ，轻点两下取消在看",
       "body-block-page"},
      {"<p>此内容因违规无法查看</p>", "body-block-page"},
      {"抱歉，您访问的页面不存在或已被删除。", "body-block-page"},
      {"抱歉，此微博已被作者删除。查看帮助", "body-block-page"},
      {"您的访问过于频繁，请稍后再试", "body-block-page"},
      {"Just a moment...\nChecking your browser before accessing news.example.\nRay 8f2a", "body-block-page"},
      {story + "馆长说...展开全文c", "body-preview"},
      {story + "馆长说…… [阅读全文]", "body-preview"},
      {story + "馆长说……\n展开全文", "body-preview"},
      {story + "\n登录后查看全文 >>", "body-preview"},
      {"The library will stay open until... Read More »", "body-preview"},
  }));
  const gate::Judgement judgement = judge({{"content", body}});
  CHECK_THAT(findings_of(judgement), Catch::Contains(rule + ":quarantine"));
  CHECK(judgement.deduplication_key.empty());
}

TEST_CASE("a text that only mentions such words passes") {
  const std::string body = GENERATE(
      as<std::string>(), story + "有读者反映，预约页面提示“当前环境异常，完成验证后即可继续访问”。",
      "点开一看该内容已被发布者删除", "“该内容已被发布者删除”",
      "该内容已被发布者删除，这是今早点开那篇文章看到的，到底发生了什么？", "环境异常导致湖里的鱼大量死亡",
      "Just a moment of peace", story + "该网站要求读者登录后查看全文。",
      story + "页面上写着“登录后查看全文”", story + "以下是公告全文", story + "\n阅读全文");
  CAPTURE(body);
  CHECK(judge({{"content", body}}).accepted());
}

TEST_CASE("a whole article that ends in another's teaser is only flagged") {
  std::string long_story;
  for (int count = 0; count < 20; ++count) long_story += story;
  for (const std::string& body :
       {story + "\n相关阅读：公交线路将调整…阅读全文", story + "\n【延伸阅读】\n公交线路将调整…阅读全文",
        long_story + "\n公交线路将调整…阅读全文"})
    CHECK(findings_in("content", body) == "body-preview:flag");
  CHECK_FALSE(judge({{"content", long_story + "\n登录后查看全文"}}).accepted());
}

TEST_CASE("a placeholder is no key, and tracking parameters are no part of one") {
  const auto key = [](const std::string& url) { return judge({{"url", url}}).deduplication_key; };
  for (const char* url : {"无", "暂无链接", "null", "None", "N/A", "-", "#", "http://", "undefined",
                          "about:blank", "javascript:void(0);", "https://null"}) {
    CAPTURE(url);
    CHECK(key(url).empty());
  }
  CHECK_FALSE(key("/news/1.html").empty());
  const std::string page = "https://news.example/read";
  CHECK(key(page + "?utm_source=a&spm=1.2") == key(page));
  CHECK(key(page + "?UTM_Source=a&id=1&fbclid=x#top") == key(page + "?id=1#top"));
  CHECK(key(page + "?id=1") != key(page + "?id=2"));
  CHECK(key(page + "?from=20") != key(page));
}

}  // namespace winnow::test

#include <catch2/catch.hpp>
#include <random>

#include "domain/records/submission.hpp"
#include "tests/infra/rules/judging.hpp"

using namespace winnow;
using namespace winnow::test;
using gate::Verdict;
using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("a clean record passes, and gains its insert time") {
  const auto judgement = judge({{"extra", 5}});
  CHECK(judgement.verdict == Verdict::pass);
  CHECK(judgement.findings.empty());
  CHECK(judgement.originals.empty());
  CHECK(judgement.record.at("insert_time") == "2025-03-10 09:00:00");
  CHECK(judgement.record.at("extra") == 5);
  CHECK(judgement.domain == "news.example");
}

TEST_CASE("required fields") {
  for (const std::string field :
       {"title", "content", "site_id", "site_name", "publish_time", "gather_time", "collector_id"}) {
    CAPTURE(field);
    CHECK(findings_of(judge({{field, nullptr}})) == "required:quarantine");
    CHECK(findings_in(field, " \u3000\n") == "required:quarantine");
  }
  CHECK(judge({{"content", "<div>&nbsp;<br></div>"}}).findings.back().message.english() ==
        "is empty once cleaned");
  CHECK(findings_of(judge({{"title", ""}, {"content", "<p>没有标题</p>"}})) == "required:quarantine");
  CHECK(judge({{"data_type", "comment"}, {"title", nullptr}, {"site_id", nullptr}}).verdict == Verdict::pass);
  CHECK(judge({{"data_type", "microblog"}, {"content", ""}}).verdict == Verdict::quarantined);
  CHECK(findings_of(judge({{"data_type", "podcast"}})) == "unknown-type:quarantine");
}

TEST_CASE("a type is known in any letter case, and by its label") {
  for (const std::string written : {" News", "新闻"}) {
    const auto judgement = judge({{"data_type", written}});
    CHECK(judgement.type == "news");
    CHECK(judgement.record.at("data_type") == "news");
  }
}

TEST_CASE("values of other JSON types") {
  CHECK(judge({{"site_id", 12}}).verdict == Verdict::pass);
  CHECK(judge({{"content", boost::json::array{"图书馆。", "夜间开放。"}}}).record.at("content") ==
        "图书馆。\n夜间开放。");
  CHECK(findings_of(judge({{"title", boost::json::object{{"zh", headline}}}})) == "field-type:quarantine");
  CHECK(judge({{"publish_time", 1741514400}}).record.at("publish_time") == "2025-03-09 18:00:00");
  CHECK(judge({{"publish_time", 1741514400.25}}).record.at("publish_time") == "2025-03-09 18:00:00");
}

TEST_CASE("a title loses what the site added") {
  for (const std::string added :
       {"_江城新闻网", " - 江城在线", "_国内新闻_江城日报", " | 读书之家", "-江城政府门户",
        " - 图书馆,夜间,周末 - Books.com", "|图书馆|阅读|夜间", "|图书馆", " 2025-03-09 18:00",
        "（2025年3月9日 18:00:05）", "_江城网 2025/3/9 18:00", " \n", "\u200b", "<script>track()</script>",
        "&nbsp;", "\x1b[0m"}) {
    CAPTURE(added);
    const auto judgement = judge({{"title", headline + added}});
    CHECK(judgement.verdict == Verdict::fixed);
    CHECK(gate::field_text(judgement.record, "title") == headline);
    CHECK(gate::field_text(judgement.originals, "title") == headline + added);
  }
  CHECK(repaired("title", "图书馆&ldquo;夜读&#8221;&amp;amp;\t\t展览") == "图书馆“夜读”& 展览");
}

TEST_CASE("a title keeps what is its own") {
  for (const std::string title :
       {"图书馆3月15日起夜间开放", "图书馆失窃案告破 | 两人落网", "图书馆改造完成-接入物联网",
        "独家|图书馆要办读书网", "专访｜江城在线", "三座新馆哪家强：东城|西城|南城",
        "图书馆启用Wi-Fi和Type-C", "图书馆借阅量增长5%-8%", "图书馆——城市的客厅",
        "图书馆闭馆至 2025-03-12 18:00", "AT&T;与R&D图书馆", "<围城>进了图书馆", "Access to the library",
        "图书馆故事会第12期|12", "图书馆\u3000夜间开放"}) {
    CAPTURE(title);
    CHECK(findings_in("title", title).empty());
  }
}

TEST_CASE("a doubtful title is flagged and left alone") {
  for (const auto& [title, finding] : Pairs{{"图书馆每日简报 2025-03-09", "title-date:flag"},
                                            {"图书馆 var n = 1;", "title-code:flag"},
                                            {"404 Not Found", "title-format:flag"},
                                            {"{{ article.title }}", "title-format:flag"},
                                            {headline + "\uFFFD", "title-garbled:flag"}}) {
    CHECK(findings_in("title", title) == finding);
  }
}

TEST_CASE("garbled text") {
  for (const std::string title :
       {"鑰佸煄鍥句功棣嗗懆鏈", "è€\u0081åŸŽå›¾ä¹¦é¦†", "ÀÏ³ÇÍ¼Êé¹ÝÖÜÄ©", "åœ°é“\uFFFDä¸‰å\uFFFD·çº¿",
        "图书馆锟斤拷锟斤拷开放", "\uFFFD\uFFFDͼ\uFFFD\uFFFD\uFFFD", "Р‘РёР±Р»РёРѕС‚РµРєР°"}) {
    CAPTURE(title);
    CHECK(findings_in("title", title) == "title-garbled:quarantine");
  }
  CHECK(findings_in("title", "The libraryâ€™s cafÃ©") == "title-garbled:flag");
  CHECK(findings_in("content", story + story + "\uFFFD\uFFFD\uFFFD\uFFFD") == "body-garbled:flag");
  for (const std::string title :
       {"L’été à la bibliothèque", "Він відкрив бібліотеку", "NÃO É SÓ UMA BIBLIOTECA",
        "圖書館週末恢復夜間開放", "図書館の夜間開館", "饕餮盛宴：耄耋老人的鐘鼎之家", "好烫烫烫"}) {
    CAPTURE(title);
    CHECK(findings_in("title", title).empty());
  }
}

TEST_CASE("a body loses markup, escapes and boilerplate") {
  for (const auto& [written, wanted] :
       Pairs{{"<style>p{margin:0}</style>\n <P class='a>b'>" + story +
                  "</P><!-- x --><script>if(a<b)c()</script>",
              story},
             {"<p>甲<b>乙</b></p><p>丙<br/>丁</p><table><tr><td>1</td><td>2</td></tr></table>",
              "甲乙\n丙\n丁\n1 2"},
             {"&lt;p&gt;" + story + "&lt;/p&gt;", story},
             {"<p>写法：<code>&lt;br&gt;</code></p>", "写法：＜br>"},
             {"甲。\\n\\u4e59\\ud83d\\ude00", "甲。\n乙😀"},
             {"甲\r\n\r\n \r\n\r\n\u3000乙", "甲\r\n\r\n\u3000乙"},
             {"【点击上方蓝字 关注我们】\n" + story + "\n▼ 阅读全文 >>\n", story},
             {story + "返回顶部，打开app", story},
             {story + "\n扫一扫\n读者反响热烈。", story + "\n读者反响热烈。"}}) {
    CHECK(repaired("content", written) == wanted);
  }
}

TEST_CASE("prose that mentions such things stays") {
  for (const std::string more :
       {"读者扫码即可借书。", "无须打开APP", "先办证。扫一扫。", "\n“扫码？”", "\n1. 打开APP", "\n\n第二段。",
        "若a<b且c>d，用vector<int>或<div>。", "文件在C:\\new\\books。", "见?a=1&copy=2&notice;"}) {
    CAPTURE(more);
    CHECK(findings_in("content", story + more).empty());
  }
}

TEST_CASE("a doubtful body is flagged and left alone") {
  const std::string recipe =
      "面粉加水揉成团，醒发半小时后擀成薄片。锅里刷一层油，小火烙到两面金黄，趁热撒上芝麻和椒盐，切成小块装盘"
      "，配一碗热粥就是一顿早饭。";
  for (const auto& [body, finding] : Pairs{{story + "\n未经许可，不得转载。", "body-copyright:flag"},
                                           {story + "document.write(ad);", "body-code:flag"},
                                           {story + "馆长说...展开全文 转发评论", "body-cut-short:flag"},
                                           {story + "换行符写作\\n。", "body-escapes:flag"},
                                           {recipe, "body-mismatch:flag"}}) {
    CHECK(findings_in("content", body) == finding);
    CHECK(judge({{"content", body}}).verdict == Verdict::pass);
  }
}

TEST_CASE("a finding points into the field as it arrived") {
  const std::string body = "<p>" + story + "</p><p>严禁转载</p>";
  const auto finding = judge({{"content", body}}).findings.back();
  REQUIRE(finding.span);
  CHECK(finding.span->of(body) == "严禁转载");
  CHECK(gate::finding_from_json(to_json(finding)) == finding);
}

TEST_CASE("times are read as sites write them") {
  for (const std::string written : {"2025年3月9日 18:05",
                                    "2025/03/09 18:05:00.123",
                                    "２０２５．３．９　１８：０５",
                                    "2025年03月09日 星期日 下午6时5分",
                                    "发布时间：25-03-09 18:05",
                                    "FM974 2025-03-09 18:05 来源：本站",
                                    "江城在线03月09日18:05 来自网页",
                                    "2025-03-0918:05",
                                    "2025-03-09T10:05:00Z",
                                    "2025-03-09T05:05-05:00",
                                    "/Date(1741514700000+0800)/",
                                    "1741514700000",
                                    "202503091805",
                                    "Sun, 09 Mar 2025 10:05:00 GMT",
                                    "Sun Mar 09 18:05:00 +0800 2025",
                                    "Sun Mar 09 18:05:00 CST 2025",
                                    "March 9th, 2025 at 6:05 p.m.",
                                    "6:05 PM, 9 March 2025",
                                    "昨天 18:05",
                                    "03-09 18:05",
                                    "2025-03-09 18:05-19:00"}) {
    CAPTURE(written);
    CHECK(repaired("publish_time", written) == "2025-03-09 18:05:00");
  }
  for (const auto& [written, wanted] : Pairs{{"20分钟前", "2025-03-10 07:40:00"},
                                             {"半小时前", "2025-03-10 07:30:00"},
                                             {"2 days ago", "2025-03-08 08:00:00"},
                                             {"刚刚", "2025-03-10 08:00:00"},
                                             {"11月5日 10:00", "2024-11-05 10:00:00"},
                                             {"3月10日 23:00", "2024-03-10 23:00:00"},
                                             {"2月29日", "2024-02-29 00:00:00"},
                                             {"25/02/2025", "2025-02-25 00:00:00"},
                                             {"02/02/2025 9:00", "2025-02-02 09:00:00"}}) {
    CHECK(repaired("publish_time", written) == wanted);
  }
}

TEST_CASE("a time is never guessed") {
  for (const std::string written :
       {"01/02/2025 10:00", "01/02/25", "2025-02-29 10:00:00", "2025-03-09 25:00", "2025-03-091", "体育",
        "今日头条", "3个月前", "2025-03", "45725.75", "1970-01-01 08:00:00", "2025-03-09 10:00 IST",
        "2025-03-01 至 2025-03-08", "9999999999", "1800-01-01 00:10 +14:00"}) {
    CAPTURE(written);
    CHECK(findings_in("publish_time", written) == "time-format:quarantine");
  }
  CHECK(findings_in("publish_time", "2025-03-10 08:00:01") == "published-after-gathered:quarantine");
  CHECK(judge({{"publish_time", "1小时前"}, {"gather_time", nullptr}}).record.at("publish_time") ==
        "1小时前");
}

TEST_CASE("a job has one rule") {
  const auto verdict = [](const std::string& description) {
    return default_gate().judge({{"description", description}}, {.type = "job"}).verdict;
  };
  CHECK(verdict("<p>&nbsp;</p><p>招人                    面议</p>") == Verdict::quarantined);
  CHECK(verdict("") == Verdict::quarantined);
  CHECK(verdict("  一二三四五六七八九十一二三四五六七八九  ") == Verdict::quarantined);
  CHECK(verdict("一二三四五六七八九十一二三四五六七八九十") == Verdict::pass);
  CHECK(verdict("<p>一二三四五六七八九十一二三四五六七八九十</p>") == Verdict::pass);
}

TEST_CASE("judging a repaired record changes nothing more") {
  const auto gate = gate_with(
      "rules:\n- {id: delete-keywords, keywords: [广告], patterns: ['#\\d+']}\n- {id: delete-lines, "
      "keywords: [热线]}\n");
  const std::vector<std::string> pieces{
      headline, story,    "<p>",   "</p>",   "<",      ">",          "br",     "&",        "amp;",
      "lt;",    "gt;",    "#",     "38;",    "\\",     "n",          "u003c",  "\n",       "\r\n",
      " ",      "\u200b", "。",    "广",     "告",     "热线",       "打开",   "APP",      "扫码",
      "_",      "|",      " - ",   "江城网", "图书馆", "2025-03-09", " 18:00", "<script>", "</script>",
      "<!--",   "-->",    "<pre>", "\"",     "锟斤拷", "昨天",       "5",      "小时前"};
  std::mt19937 random(20250310);
  for (int round = 0; round < 5000; ++round) {
    boost::json::object changes;
    for (const std::string field : {"title", "content", "publish_time"}) {
      std::string text = field == "title" ? headline : "";
      for (auto count = random() % 14; count > 0; --count) text += pieces[random() % pieces.size()];
      changes[field] = text;
    }
    CAPTURE(boost::json::serialize(changes));
    const auto first = judge(changes, gate);
    const auto second = gate.judge(first.record, {});
    REQUIRE(second.originals.empty());
    REQUIRE(second.accepted() == first.accepted());
    const auto original = records::overlaid(first.record, first.originals);
    for (const auto& [field, value] : changes) REQUIRE(original.at(field) == value);
  }
}

TEST_CASE("a gather time with no clock is the whole day") {
  const auto published = [](const char* written, const char* gathered = "2025-03-10") {
    const auto judgement = judge({{"publish_time", written}, {"gather_time", gathered}});
    return judgement.accepted() ? gate::field_text(judgement.record, "publish_time") : "quarantined";
  };
  CHECK(published("2025-03-10 09:30") == "2025-03-10 09:30:00");
  CHECK(published("2025-03-10 09:30", "2025-03-10 00:00:00") == "2025-03-10 09:30:00");
  CHECK(published("3月10日 18:00") == "2025-03-10 18:00:00");
  CHECK(published("2025-03-11 09:30") == "quarantined");
  CHECK(published("2天前") == "2025-03-08 00:00:00");
  CHECK(published("3小时前") == "quarantined");
  CHECK(published("3小时前", "2025-03-10 00:00:00") == "2025-03-09 21:00:00");
}

TEST_CASE("a zone before the date counts") {
  CHECK(repaired("publish_time", "UTC 2025-03-09 10:11") == "2025-03-09 18:11:00");
  CHECK(repaired("publish_time", "GMT 2025-03-09 10:11") == "2025-03-09 18:11:00");
}

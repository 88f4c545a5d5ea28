#include <catch2/catch.hpp>
#include <random>

#include "domain/jobs/postings/segmenter.hpp"
#include "domain/text/utf8.hpp"
#include "tests/domain/jobs/postings/support.hpp"

using namespace winnow;
using namespace winnow::test;

TEST_CASE("every way of saving a description gives the same sections") {
  const std::string text = GENERATE(
      "岗位职责：\n1、维护门店系统；\n2、编写周报。\n任职要求：\n1、熟悉SQL；\n2、工作认真。",
      "岗位职责1.维护门店系统2.编写周报任职要求1.熟悉SQL2.工作认真",
      "岗 位 职 责： (1)维护⻔店系统 (2)编写周报 任 职 资 格： ①熟悉ＳＱＬ ②⼯作认真",
      "<h2>工作内容</h2><ul><li>维护门店系统</li><li>编写周报</li></ul><b>要求：</"
      "b><p>熟悉SQL<br>工作认真&nbsp;</p>",
      "&lt;p&gt;职责：维护门店系统；编写周报&lt;/p&gt;&lt;p&gt;要求：熟悉SQL；工作认真&lt;/p&gt;",
      "岗位职责：\\n- 维护门店系统\\n- 编写周报\\r\\n任职要求：\\n- 熟悉SQL\\n- 工作认真",
      "['岗位职责', '1、维护门店系统', '2、编写周报', '任职要求', '1、熟悉', 'SQL', '2、工作认真']",
      "## 你将负责\n* 维护**门店**系统\n* 编写周报\n## 我们希望你\n* 熟悉`SQL`\n* 工作认真",
      "📌工作内容\n✅维护门店系统\n✅编写周报\n📌岗位要求\n1️⃣熟悉SQL\n2️⃣工作认真",
      "一、岗位职责\n\uF06C维护门店系统\n\uF06C编写周报\n二、应聘条件\n（一）熟悉SQL\n（二）工作认真",
      "岗位职来自责：1、维护门来自店系统；2、编写周报。任职要求：1、熟悉SQL；2、工作认真。",
      "1. 维护门店系统\n2. 编写周报\n1. 熟悉SQL\n2. 工作认真\n\n职能类别：\n运维\n关键字：\n门店\n微信分享",
      "我们是一家连锁企业。【职责】维护门店系统；编写周报。【要求】熟悉SQL；工作认真。福利：五险一金，包住"
      "。");
  const Job job = described(text);
  CAPTURE(text);
  CHECK(job.description == "1. 维护门店系统\n2. 编写周报");
  CHECK(job.requirement == "1. 熟悉SQL\n2. 工作认真");
  CHECK(job.bonus.empty());
}

TEST_CASE("figures, versions and code are never cut or changed") {
  const std::string item = GENERATE(
      "2.5年以上测试经验", "熟悉Vue.js和ASP.NET", "熟悉HTML5、CSS3、响应式布局", "掌握Python 3.11和Redis 6.2",
      "985、211院校毕业", "熟悉c\\c++和java\\node", "理解List<String>与a<b", "能在9:30-18:00到岗",
      ".NET基础扎实", "有从0到1的经验", "能接受周一、周三值班", "能处理来自客户的投诉", "熟悉C# 和 F#");
  for (const std::string gap : {"\n", "；", ""}) {
    const Job job = described("任职要求：1、身体健康" + gap + "2、" + item + gap + "3、为人正直");
    CHECK(job.requirement == "1. 身体健康\n2. " + item + "\n3. 为人正直");
  }
  CHECK(described("任职要求：\n1.3年以上经验\n2.会开车").requirement == "1. 3年以上经验\n2. 会开车");
  CHECK(described("任职要求：1.5年以上经验，会开车").requirement == "1.5年以上经验，会开车");
}

TEST_CASE("an item is one segment, however many sentences it has") {
  const auto segments = prepared({.description = "职责：1、接待访客。登记证件。2、收发快递。"}).segments;
  REQUIRE(segments.size() == 3);
  CHECK(segments[0].is_heading);
  CHECK(segments[1].text == "接待访客。登记证件。");
}

TEST_CASE("sub-items keep their place") {
  CHECK(described("岗位职责：\n1、门店管理：\na.安排班次\nb.盘点库存\n2、处理客诉").description ==
        "1. 门店管理：\n   (1) 安排班次\n   (2) 盘点库存\n2. 处理客诉");
}

TEST_CASE("lines that the page broke are mended") {
  CHECK(described("岗位职责：\n1、整理合同；\n2、对接供应商，核对每月的采\n购账单。\n3、归档发票。")
            .description == "1. 整理合同\n2. 对接供应商，核对每月的采购账单\n3. 归档发票");
}

TEST_CASE("without headings, wording parts duties from requirements and benefits") {
  const Job job = described("烘焙坊招聘学徒，负责称料和整形，要求手脚勤快，有健康证，月薪4000，包吃包住。");
  CHECK(job.description == "负责称料和整形");
  CHECK(job.requirement == "要求手脚勤快，有健康证");
}

TEST_CASE("a bonus under a heading or a label ends with it") {
  const Job headed =
      described("任职要求：1、会做账；2、有税务经验。具备以下条件者优先：1、持中级证书；2、懂英语。");
  CHECK(headed.requirement == "1. 会做账\n2. 有税务经验");
  CHECK(headed.bonus == "1. 持中级证书\n2. 懂英语");
  const Job labelled = described("任职要求：1、会做账；2、加分项：懂英语；3、能出差。");
  CHECK(labelled.requirement == "1. 会做账\n2. 能出差");
  CHECK(labelled.bonus == "懂英语");
}

TEST_CASE("a heading takes no item with it, and a mention is no heading") {
  const Job job = described("岗位职责：①根据岗位要求筛选简历②安排面试【加分项】做过校招");
  CHECK(job.description == "1. 根据岗位要求筛选简历\n2. 安排面试");
  CHECK(job.bonus == "做过校招");
}

TEST_CASE("benefits that are someone's work stay among the duties") {
  CHECK(described("岗位职责：1、负责薪酬福利：核算工资、缴纳五险一金；2、组织年度体检。加分项：无")
            .description == "1. 负责薪酬福利：核算工资、缴纳五险一金\n2. 组织年度体检");
  CHECK(described("岗位职责：组织员工的年度体检。加分项：无").bonus.empty());
}

TEST_CASE("a heading that is swapped or repeated gives way to its list") {
  const std::string duties = "1、负责门店排班；2、制定陈列方案；3、跟进顾客投诉。";
  const std::string needs = "1、大专以上学历；2、熟悉Excel；3、有零售工作经验。";
  for (const std::string& text :
       {"岗位职责：" + needs + "任职要求：" + duties, "岗位要求：" + duties + "任职资格：" + needs,
        "岗位职责：" + duties + "岗位职责：" + needs}) {
    CAPTURE(text);
    CHECK(described(text).description == "1. 负责门店排班\n2. 制定陈列方案\n3. 跟进顾客投诉");
    CHECK(described(text).requirement == "1. 大专以上学历\n2. 熟悉Excel\n3. 有零售工作经验");
  }
}

TEST_CASE("a heading is found after a chapter's number, and at the end of an item") {
  for (const char* text : {"一、岗位职责负责门店排班。二、任职要求熟悉排班软件。",
                           "岗位职责：1.负责门店排班技能要求：1.熟悉排班软件"}) {
    CAPTURE(text);
    CHECK(described(text).description == "负责门店排班");
    CHECK(described(text).requirement == "熟悉排班软件");
  }
}

TEST_CASE("prose above a list of duties is no duty") {
  const Job job =
      described("青禾的门店遍布华东各地。这是一片施展才华的舞台。\n1、负责门店排班；\n2、跟进顾客投诉。");
  CHECK(job.description == "1. 负责门店排班\n2. 跟进顾客投诉");
}

TEST_CASE("a lone list may hold a duty and then the requirements") {
  const Job job = described("1、负责门店排班；2、大专以上学历；3、熟悉Excel。");
  CHECK(job.description == "负责门店排班");
  CHECK(job.requirement == "1. 大专以上学历\n2. 熟悉Excel");
}

TEST_CASE("commas between nouns do not make a plus a requirement") {
  const auto bonus_of = [](const std::string& item) {
    return described("任职要求：1、身体健康；2、" + item).bonus;
  };
  CHECK(bonus_of("有仓储，运输，报关经验者优先") == "有仓储，运输，报关经验者优先");
  CHECK(bonus_of("有仓储经验，报关经验者优先").empty());
  CHECK(bonus_of("有驾照，会开叉车者优先").empty());
  for (const char* plus : {"本科以上学历优先", "会开叉车（加分项）", "有某一类经验者优先：仓储/运输",
                           "最好会开叉车", "有仓储经验，或会开叉车者优先"})
    CHECK(bonus_of(plus) == plus);
}

TEST_CASE("a list may end with a word on applying, or go on with conditional pluses") {
  const Job job = described(
      "岗位职责：1、清点到货。\n任职要求：\n1、身体健康；\n2、有意者请联系王经理。\n如果你有以下经历，将大大"
      "加分：\n开过叉车");
  CHECK(job.requirement == "身体健康");
  CHECK(job.bonus == "开过叉车");
}

TEST_CASE("English postings are sectioned too") {
  const Job job = described(
      "We are a family bakery founded in 1990.\nKey responsibilities:\n• Prepare dough for\nthe morning "
      "shift.\n"
      "• Clean the ovens.\nWhat you bring\n• Two years in a kitchen.\nNice to have\n• A driving licence.");
  CHECK(job.description == "1. Prepare dough for the morning shift\n2. Clean the ovens");
  CHECK(job.requirement == "Two years in a kitchen");
  CHECK(job.bonus == "A driving licence");
}

TEST_CASE("a description past the limits is cut, and flagged") {
  const std::string unit =
      GENERATE("负责", "1、整理货架；", "<b>", "- ", "任职要求：", "a\n", "（", "来自 ", "1.");
  std::string text = "岗位职责：清点到货并上架。";
  while (text.size() <= postings::max_description_bytes) text += unit;
  const PreparedPosting posting = prepared({.job_title = "理货员", .description = text});
  CHECK(posting.segments.size() <= postings::max_segments);
  const Job job = assemble_job(posting, read_builtin(posting, starter()), starter(), {});
  CHECK(text::contains(job.description, "清点到货并上架"));
  REQUIRE(job.flags.size() == 1);
  CHECK(job.flags[0].field == "description");
}

TEST_CASE("any layout of known items gives those items back") {
  const std::vector<std::string> duties = {"负责维护Node.js网关", "跟进供应商的交货进度",
                                           "编写每周的销售报表", "协助主管组织月度盘点",
                                           "处理客户的退换货申请"};
  const std::vector<std::string> needs = {"具备3.5年以上经验", "熟悉MySQL 8.0的调优", "本科及以上学历",
                                          "有较强的沟通能力", "熟练使用办公软件"};
  const std::vector<std::pair<std::string, std::string>> markers = {
      {"", "、"}, {"", ". "}, {"", "）"}, {"（", "）"}};
  const std::vector<std::string> gaps = {"\n", "；", "；\r\n", "。 ", " ", "", "<br/>"};
  std::mt19937 random(7);
  const auto pick = [&](const auto& options) { return options[random() % options.size()]; };
  for (int round = 0; round < 500; ++round) {
    const auto marker = pick(markers);
    const std::string gap = pick(gaps);
    const bool headed = random() % 2 == 0;
    std::string text;
    const auto add_list = [&](const std::string& heading, std::vector<std::string> items) {
      std::ranges::shuffle(items, random);
      items.resize(2 + random() % 4);
      std::string expected;
      if (headed) text += heading;
      for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string number = std::to_string(index + 1);
        text += marker.first + number + marker.second + items[index] + gap;
        expected += (index > 0 ? "\n" : "") + number + ". " + items[index];
      }
      return expected;
    };
    const std::string expected_duties = add_list("工作职责：", duties);
    const std::string expected_needs = add_list("任职资格：", needs);
    const Job job = described(text);
    CAPTURE(text);
    REQUIRE(job.description == expected_duties);
    REQUIRE(job.requirement == expected_needs);
  }
}

TEST_CASE("any bytes give a job that every database can store") {
  const std::vector<std::string> pieces = {"1",        "2",
                                           "、",       ".",
                                           "（",       "）",
                                           "(",        ")",
                                           "：",       "\n",
                                           " ",        "-",
                                           "•",        "一",
                                           "a",        "l",
                                           "任职要求", "岗位职责",
                                           "加分项",   "福利",
                                           "负责",     "来自",
                                           "关于",     "<p>",
                                           "&amp;",    "['",
                                           "']",       "\\n",
                                           "【",       "】",
                                           "？",       "万",
                                           "k",        "年",
                                           "本科",     "北京",
                                           "有限公司", "集团",
                                           "分公司",   "科技",
                                           "\xFF",     "\xE5\xB2",
                                           "\x01",     "😀",
                                           "⼯",       std::string(1, '\0')};
  std::mt19937 random(11);
  const auto noise = [&](std::size_t most) {
    std::string text;
    for (std::size_t count = random() % most; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 3'000; ++round) {
    const RawPosting raw{noise(6), noise(6), noise(6), noise(6), noise(6), noise(6), noise(60), noise(4)};
    const Job job = cleaned(raw);
    CAPTURE(raw.job_title, raw.company, raw.description);
    const std::string all = job.title + job.description + job.requirement + job.bonus + job.company.raw +
                            job.company.short_name + job.source_url;
    REQUIRE(text::storable(all) == all);
    REQUIRE_FALSE(text::contains(all, "\x01"));
    REQUIRE_FALSE(job.title.empty());
    REQUIRE(job.company.raw.empty() == job.company.short_name.empty());
  }
}

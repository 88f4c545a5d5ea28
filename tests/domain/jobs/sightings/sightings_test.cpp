#include <catch2/catch.hpp>
#include <random>

#include "domain/jobs/sightings/index.hpp"
#include "domain/jobs/sightings/refresh.hpp"
#include "domain/jobs/sightings/vacancy.hpp"

using namespace winnow;
using namespace winnow::sightings;
using Kind = Kinship::Kind;

namespace {

const Dictionaries& starter() {
  static const Dictionaries dictionaries(starter_entries());
  return dictionaries;
}

RawPosting original() {
  return {.job_title = "Java开发工程师",
          .salary = "15-25K",
          .location = "杭州-滨江区",
          .company = "杭州澄江网络科技有限公司",
          .description =
              "岗位职责：\n1、负责支付团队清结算系统的设计、开发和上线；\n2、排查线上故障，持续改进接口的响应"
              "速度；\n"
              "3、与产品经理一起梳理需求，编写技术方案；\n4、指导新同事，参加代码评审。\n任职要求：\n"
              "1、本科及以上学历，3年以上后端开发经验；\n2、熟悉Java、Spring Boot和常见的消息队列；\n"
              "3、了解MySQL的索引和事务，做过分库分表；\n4、表达清楚，愿意把问题追查到底。"};
}

RawPosting edited(std::initializer_list<std::pair<std::string, std::string>> edits) {
  RawPosting raw = original();
  for (const auto& [from, to] : edits) {
    bool is_found = false;
    for (std::string* column : {&raw.job_title, &raw.salary, &raw.location, &raw.company, &raw.description}) {
      for (std::size_t at = 0; (at = column->find(from, at)) != std::string::npos; at += to.size()) {
        column->replace(at, from.size(), to);
        is_found = true;
      }
    }
    REQUIRE(is_found);
  }
  return raw;
}

Sighting sighted(const RawPosting& raw, Moment seen = {1, 1}) {
  Sighting sighting = sighting_of(raw, "");
  sighting.seen = seen;
  sighting.posting = raw;
  sighting.describe(prepare_posting(raw, starter(), {}), raw.location, starter());
  return sighting;
}

Kind kinship_with(const RawPosting& raw, bool share_a_link = false) {
  const Likeness stored = likeness_in(to_text(*sighted(original()).likeness));
  CHECK(kinship_of(stored, *sighted(raw).likeness, share_a_link) ==
        kinship_of(*sighted(raw).likeness, stored, share_a_link));
  return kinship_of(stored, *sighted(raw).likeness, share_a_link).kind;
}

}  // namespace

TEST_CASE("a posting is the same however a site spells and decorates it") {
  const RawPosting raw = GENERATE(
      edited(
          {{"15-25K", "1.5万-2.5万"}, {"杭州-滨江区", "杭州市"}, {"杭州澄江网络科技有限公司", "澄江网络"}}),
      edited({{"\n1、", "<br>● "},
              {"\n2、", "<br>● "},
              {"\n3、", "<br>● "},
              {"\n4、", "<br>● "},
              {"任职要求", "【岗位要求】"}}),
      edited({{"\n", ""}, {"，", ","}}), edited({{"Java开发工程师", "【急招】JAVA 开发工程师（双休）"}}),
      edited({{"持续改进", "不断提升"}, {"到底。", "到底。\n5、有电商经验者优先。"}}),
      edited(
          {{"到底。", "到底。\n福利待遇：\n五险一金，带薪年假，每年两次团建，节日礼品，免费三餐和下午茶。"}}),
      edited({{"Java开发工程师", "Java开发（清结算方向）"}}),
      edited({{"Java开发工程师", "Java研发工程师招聘"}}),
      edited({{"Java开发工程师", "杭州Java开发工程师 15-25K（2名）(职位编号：10234)"}}),
      edited({{"杭州澄江网络科技有限公司", ""}}));
  CAPTURE(raw.job_title, raw.company, raw.description);
  CHECK(kinship_with(raw) == Kind::same);
}

TEST_CASE("another city, level, team or employer is another job") {
  const RawPosting raw = GENERATE(
      edited({{"杭州-滨江区", "宁波"}}), edited({{"Java开发工程师", "高级Java开发工程师"}}),
      edited({{"Java开发工程师", "Java开发工程师（夜班）"}}), edited({{"Java开发工程师", "Go开发工程师"}}),
      edited({{"Java开发工程师", "JavaScript开发工程师"}}), edited({{"Java开发工程师", "Java开发工程师 II"}}),
      edited({{"Java开发工程师", "Java开发工程师（游戏）"}}), edited({{"支付团队", "风控部"}}),
      edited({{"杭州澄江", "深圳澄江"}}), edited({{"支付团队", "风控团队"}}),
      edited({{"澄江网络", "云帆信息"}}));
  CAPTURE(raw.job_title, raw.location, raw.company);
  CHECK(kinship_with(raw) == Kind::different);
}

TEST_CASE("no two of a chain's numbered branches are taken for one") {
  constexpr std::size_t branches = 20'000;
  std::set<std::vector<std::uint64_t>> marks;
  for (std::size_t branch = 1; branch <= branches; ++branch) {
    const PreparedPosting posting{.title = "店员",
                                  .segments = {{"在第" + std::to_string(branch) + "号店收银"}}};
    marks.insert(likeness_of(posting, "", starter()).marks);
  }
  CHECK(marks.size() == branches);
}

TEST_CASE("in doubt a person is asked, unless both have one link") {
  const RawPosting raw =
      GENERATE(edited({{"3年以上", "8年以上"}}), edited({{"杭州澄江网络科技有限公司", "某知名互联网公司"}}));
  CHECK(kinship_with(raw) == Kind::likely);
  CHECK(kinship_with(raw, true) == Kind::same);
}

TEST_CASE("a role with other years and other pay may be another level") {
  RawPosting senior = edited({{"15-25K", "30-45K"}, {"持续改进", "不断提升"}});
  CHECK(kinship_with(senior) == Kind::same);
  senior.experience = "5-10年";
  CHECK(kinship_with(senior) == Kind::likely);
}

TEST_CASE("a broad title does not join two that refine it differently") {
  Index index;
  std::vector<std::int64_t> vacancies;
  for (const char* title : {"开发工程师", "结算开发工程师", "接口开发工程师"}) {
    const Sighting sighting = sighted(edited({{"Java开发工程师", title}}));
    vacancies.push_back(index.file(sighting, keys_of(sighting), std::ssize(vacancies) + 1).vacancy);
  }
  CHECK(vacancies == std::vector<std::int64_t>{1, 1, 3});
}

TEST_CASE("the stored form of a likeness does not change") {
  CHECK(to_text(likeness_of(
            {.title = "会计", .segments = {{"负责第3号门店的日常账务处理"}}, .company = {"青禾"}}, "",
            starter())) == "i_WfOd>bW< 0000000000000000 40?jQXjahK3R KShOYGBnN9lbS`Un0`06 会计 会计 青禾");
  CHECK(key_of({"a"}) == 5125531896462422376);
}

TEST_CASE("a link loses what differs between visits, and keeps what names the posting") {
  const auto [url, link] = GENERATE(table<std::string, std::string>({
      {"https://Jobs.example.com/hz/1234567.html?s=01&t=0#top", "https://jobs.example.com/hz/1234567.html"},
      {"https://example.com/job.html?id=7&lid=x&securityId=y&utm_source=z",
       "https://example.com/job.html?id=7"},
      {"https://example.com/#/job/7", "https://example.com/#/job/7"},
      {"https://example.com/position_detail_v2.html?id=7",
       "https://example.com/position_detail_v2.html?id=7"},
      {"javascript:alert(1)", ""},
      {"无", ""},
  }));
  CHECK(link_of(url) == link);
}

TEST_CASE("a notice closes a posting, and a posting that speaks of one does not") {
  for (const char* notice :
       {"该职位已下线", "抱歉，您查看的职位已经关闭。", "<p>职位已过期</p>", "已停止招聘",
        "该职位已被发布者关闭", "招聘已截止", "此職缺已關閉", "This job has expired"})
    CHECK(says_closed({.description = notice}));
  CHECK(says_closed({.job_title = "会计（已下线）"}));
  for (const char* sentence :
       {"如该职位已关闭，请投递其他岗位。", "负责清理已下线的职位。", "职位已下线的，须当天通知客户。",
        "本岗位不存在任何收费。", "（本岗位暂停招聘应届生）"})
    CHECK_FALSE(says_closed({.description = original().description + '\n' + sentence}));
}

TEST_CASE("a vacancy ends the same in whatever order its sightings come") {
  std::mt19937 random(GENERATE(range(0U, 50U)));
  std::vector<Sighting> sightings(6);
  for (std::int64_t row = 0; Sighting & each : sightings) {
    each.seen = {static_cast<std::int64_t>(1 + random() % 4), ++row};
    each.is_closed = random() % 3 == 0;
  }
  const auto result = [&] {
    Vacancy vacancy;
    for (const Sighting& each : sightings) vacancy.see(each, 0);
    return vacancy;
  };
  const Vacancy first = result();
  CHECK((first.unlisted == Unlisted::closed) == std::ranges::max(sightings, {}, &Sighting::seen).is_closed);
  std::ranges::shuffle(sightings, random);
  CHECK(result() == first);
}

TEST_CASE("a posting is found behind many others of its title and employer") {
  Index index;
  const auto file = [&](const RawPosting& raw, std::int64_t new_id) {
    const Sighting sighting = sighted(raw);
    return index.file(sighting, keys_of(sighting), new_id).vacancy;
  };
  CHECK(file(original(), 1) == 1);
  for (std::int64_t id = 2; id < 100; ++id) {
    RawPosting other = original();
    other.description =
        "岗位职责：负责第" + std::to_string(id) + "号仓库管理系统的维护。任职要求：做事细心。";
    REQUIRE(file(other, id) == id);
  }
  CHECK(file(original(), 100) == 1);
  CHECK(file(edited({{"\n", " "}}), 101) == 1);
  for (const auto& [key, vacancies] : index.vacancies) CHECK(vacancies.size() <= 32);
}

TEST_CASE("a refresh keeps the sections that an engine chose, and what the row does not state") {
  const Job stored{.title = "旧标题",
                   .description = "指导新同事",
                   .bonus = "表达清楚，愿意把问题追查到底",
                   .source_url = "https://a.example/1"};
  const Job job =
      refreshed(stored, sighted(edited({{"15-25K", ""}, {"持续改进", "不断提升"}})), true, starter());
  CHECK(job.title == "Java开发工程师");
  CHECK_THAT(job.description, Catch::Contains("不断提升"));
  CHECK(job.bonus == stored.bonus);
  CHECK(job.source_url == stored.source_url);
  CHECK_FALSE(job.salary);

  const Sighting teaser =
      sighted({.salary = "4-6万", .description = "岗位职责：\n1、排查线上故障...登录查看完整内容"});
  const Job kept = refreshed(job, teaser, true, starter());
  CHECK((kept.description == job.description && kept.requirement == job.requirement));
  CHECK(kept.flags.at(0).field == "salary");
}

TEST_CASE("another job that has closed on the same page closes nothing else") {
  Index index;
  RawPosting open = original();
  RawPosting full = edited({{"Java开发工程师", "架构师（已招满）"}});
  open.detail_url = full.detail_url = "https://example.com/careers";
  Sighting closed = sighted(full);
  closed.is_closed = true;
  index.file(sighted(open), keys_of(sighted(open)), 1);
  CHECK(index.file(closed, keys_of(closed), 2).vacancy == 2);
}

TEST_CASE("any of a vacancy's rows that is set waiting again renews it") {
  Vacancy vacancy;
  Sighting first{.seen = {1, 1}};
  vacancy.see(first, 0);
  vacancy.see({.seen = {2, 2}}, 0);
  first.is_again = true;
  CHECK_FALSE(vacancy.see(first, 9));
  CHECK(vacancy.last_seen == Moment{9, 2});
}

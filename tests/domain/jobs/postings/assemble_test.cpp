#include <catch2/catch.hpp>

#include "domain/errors.hpp"
#include "tests/domain/jobs/postings/support.hpp"

using namespace winnow;
using namespace winnow::test;
using Strings = std::vector<std::string>;

namespace {

Job assembled(RawPosting raw, const Reading& reading) {
  return assemble_job(prepared(std::move(raw)), reading, starter(), {});
}

}  // namespace

TEST_CASE("ids must be leaves of the dictionaries") {
  const TreeEntry& leaf = *starter().category_leaves().front();
  const std::int64_t industry = starter().industry_leaves().front()->id;
  const Job right = assembled({}, {.category_id = leaf.id, .industry_id = industry});
  CHECK(right.category_id == leaf.id);
  CHECK(right.industry_id == industry);
  CHECK_FALSE(right.category_is_fallback);
  for (const std::int64_t id : {*leaf.parent_id, std::int64_t{-5}}) {
    const Job wrong = assembled({}, {.category_id = id, .industry_id = -5});
    CHECK(wrong.category_id == starter().other_category());
    CHECK(wrong.category_is_fallback);
    CHECK_FALSE(wrong.industry_id);
  }
}

TEST_CASE("in a tree with no other category, a job that fits none gets the nearest, with a flag") {
  const Dictionaries narrow({.categories = {{1, "会计", {}, 1}, {2, "Java开发", {}, 1}}});
  const Job faint = assemble_job({.title = "综合岗", .segments = {{"整理凭证，处理账务"}}}, {}, narrow, {});
  CHECK(faint.category_id == 1);
  const Job lost = assemble_job({.title = "合伙创业"}, {}, narrow, {});
  CHECK(lost.category_is_fallback);
  REQUIRE(lost.flags.size() == 1);
  CHECK(lost.flags[0].field == "category");
  CHECK(assemble_job({.title = "会计"}, {.category_id = 1}, narrow, {}).flags.empty());
}

TEST_CASE("the reading places segments, whatever the length of its list") {
  using enum Section;
  const Job swapped = assembled({}, {.sections = {bonus, requirements, bonus, duties, bonus, bonus}});
  CHECK(swapped.description == "做事仔细，会用扫码枪");
  CHECK(swapped.requirement == "清点到货并上架");
  CHECK(swapped.bonus.empty());
  CHECK(assembled({}, {.sections = {other, duties}}).requirement == "做事仔细，会用扫码枪");
}

TEST_CASE("tags are cleaned, made unique and limited") {
  const Job job =
      assembled({}, {.tags = {"盘点", " 盘点\n", "", "null", std::string(31, 'x'), "a", "b", "c", "d", "e"},
                     .skill_tags = {"Spring Boot", "springboot", "S\x01QL"}});
  CHECK(job.tags == Strings{"盘点", "a", "b", "c", "d"});
  CHECK(job.skill_tags == Strings{"Spring Boot", "SQL"});
}

TEST_CASE("an engine fills only what code could not read") {
  const Reading reading{.title = "理货专员",
                        .salary = "6-9万/年",
                        .cities = {"无锡", "无锡市", "月球"},
                        .education = 3,
                        .min_experience = 7};
  const std::string description = "岗位职责：在无锡仓库理货。其他：我们想找硕士，有7年以上经验。";
  const Job read = assembled({"理货员", "5-6K", "宁波", "", "1年", "大专", description}, reading);
  CHECK(read.title == "理货员");
  CHECK(read.salary->text == "5-6K");
  CHECK(read.region_codes == Strings{"330200"});
  CHECK(read.education == 1);
  CHECK(read.min_experience == 1);

  const RawPosting obscure{"", "6-9万", "太湖边", "", "资深", "见描述", description};
  const Job helped = assembled(obscure, reading);
  CHECK(helped.title == "理货专员");
  CHECK(helped.salary->text == "5-7.5K");
  CHECK(helped.region_codes == Strings{"320200"});
  CHECK(helped.education == 3);
  CHECK(helped.min_experience == 7);
  CHECK(helped.flags.empty());

  CHECK(assembled(obscure, {.salary = "很高", .education = 9, .min_experience = -1}).flags.size() == 4);
  CHECK_FALSE(assembled({}, reading).salary);
  CHECK_FALSE(assembled({.salary = "\uE031-\uE032K"}, reading).salary);
}

TEST_CASE("an engine's salary must be one that code finds in the posting") {
  const auto [column, line, offered, stored] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"$3000", "", "21K", ""},
          {"$3000", "", "3K", ""},
          {"美元，3000-4000", "", "3-4K", ""},
          {"80元/单", "", "21K", ""},
          {"300", "", "300元/天", ""},
          {"详见描述", "", "21K", ""},
          {"详见描述", "", "面议", ""},
          {"详见描述", "仓库面积21000", "21K", ""},
          {"详见描述", "薪资：8000-9000元，包住", "8-10K", ""},
          {"详见描述", "薪资：8,000-9,000元，包住", "8-9K", "8-9K"},
          {"详见描述", "薪资面议", "面议", "面议"},
          {"七八千", "", "7-8K", "7-8K"},
          {"八千到一万二", "", "8-12K", "8-12K"},
          {"5-8万", "", "50-80K", "50-80K"},
          {"5-8万", "", "4-7K", "4.2-6.7K"},
          {"5-8万", "", "5-8K", ""},
          {"底薪4000，综合8000-12000", "", "8-12K", "8-12K"},
      }));
  CAPTURE(column, line, offered);
  const Job job = assembled({.salary = column, .description = "岗位职责：清点到货并上架。\n" + line},
                            {.salary = offered});
  CHECK(job.salary.value_or(Salary{}).text == stored);
  CHECK(job.flags.size() == (stored.empty() ? 1 : 0));
}

TEST_CASE("an engine's city must be in the posting, and in the province that it names") {
  const auto cities = [](const std::string& location, const std::string& line, const Strings& offered) {
    const Job job =
        assembled({.location = location, .description = "岗位职责：" + line}, {.cities = offered});
    CHECK(job.flags.empty() != job.region_codes.empty());
    return job.region_codes;
  };
  CHECK(cities("河北", "清点到货", {"拉萨", "保定"}).empty());
  CHECK(cities("新加坡", "清点到货", {"拉萨"}).empty());
  CHECK(cities("河北", "管理保定仓库并向北京总部汇报", {"北京", "保定"}) == Strings{"130600"});
  CHECK(cities("见描述", "驻北京办公室或者去广州分部", {"北京", "广州"}) == Strings{"110000", "440100"});
  CHECK(cities("见描述", "管理南京东路的门店", {"南京"}).empty());
}

TEST_CASE("an engine's degree and years must be stated, and not as a mere preference") {
  const RawPosting raw{.experience = "若干",
                       .education = "见描述",
                       .description = "任职要求：做事仔细，博士优先。公司成立15年。"};
  const Job job = assembled(raw, {.education = 4, .min_experience = 15});
  CHECK(job.education == 0);
  CHECK(job.min_experience == 0);
  CHECK(job.flags.size() == 2);
  const RawPosting open{
      .experience = "若干", .education = "见描述", .description = "任职要求：学历不限，经验不限。"};
  CHECK(assembled(open, {.education = 0, .min_experience = 0}).flags.empty());
}

TEST_CASE("an engine's title must be a job's name in the posting's own words") {
  const auto title = [](const std::string& offered) {
    return assembled({.description = "岗位职责：用Java开发订单系统。加微信领红包。"}, {.title = offered})
        .title;
  };
  for (const std::string offered : {"Java开发工程师", "订单系统开发", "开发工程师（Java）"})
    CHECK(title(offered) == offered);
  for (const std::string offered : {"加微信领红包 http://x.example", "加微信领红包", "Python开发工程师",
                                    "开发总监", "高级Java工程师", "工程师", "Java工程师（年薪百万）"}) {
    CAPTURE(offered);
    CHECK(title(offered) == title(""));
  }
}

TEST_CASE("an engine's short name must be able to name the employer") {
  const auto short_name = [](const std::string& raw, const std::string& offered) {
    return assembled({.company = raw}, {.company_short_name = offered}).company.short_name;
  };
  const std::string raw = "苏州云帆物流有限公司";
  for (const std::string offered : {"", "苏州", "物流", "有限公司", "某物流公司", "云", "云帆", "帆帆快运",
                                    "见 https://example.com", raw.c_str()}) {
    CHECK(short_name(raw, offered) == "云帆物流");
  }
  CHECK(short_name(raw, "苏州云帆物流") == "苏州云帆物流");
  CHECK(short_name("杭州澜序科技有限公司", "澜序") == "澜序");
  CHECK(short_name("宁德时代新能源科技股份有限公司", "宁德时代") == "宁德时代");
  CHECK(short_name("北京华信为民科技有限公司", "华为") == "华信为民");
  CHECK(short_name("深圳华为云途科技有限公司", "华为") == "华为云途");
  CHECK(short_name("北京东方远景科技有限公司", "京东") == "东方远景");
  CHECK(short_name("某头部物流公司", "云帆物流") == "某头部物流公司");
  CHECK(short_name("", "云帆物流").empty());
}

TEST_CASE("text keeps within its column, and a URL is whole or absent") {
  const std::string huge(3'000, 'x');
  const Job job =
      assembled({.job_title = huge, .company = huge, .detail_url = "https://example.com/" + huge}, {});
  CHECK(job.title.size() == job_limits::title);
  CHECK(job.company.raw.size() == job_limits::company_name);
  CHECK(job.source_url.empty());
  CHECK(job.flags.size() == 1);
  CHECK(assembled({.detail_url = "JavaScript:void(0)"}, {}).source_url.empty());
  CHECK(assembled({.detail_url = " https://example.com/1?a=1&copy=2 "}, {}).source_url ==
        "https://example.com/1?a=1&copy=2");
}

TEST_CASE("other people's degrees and years, and refused ones, are no minimums") {
  const auto needed = [](const std::string& item) {
    const PreparedPosting posting = prepare_posting({.description = "任职要求：1、做事细心；2、" + item},
                                                    Dictionaries(starter_entries()), {});
    return std::pair(posting.education, posting.min_experience);
  };
  for (const char* item : {"团队成员均为硕士以上学历", "能带教硕士研究生", "直属领导有10年以上经验"})
    CHECK(needed(item) == std::pair(0, 0));
  CHECK(needed("不接受专科学历，本科及以上") == needed("本科及以上"));
}

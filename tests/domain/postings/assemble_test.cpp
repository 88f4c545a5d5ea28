#include <catch2/catch.hpp>

#include "domain/errors.hpp"
#include "tests/domain/postings/support.hpp"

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

TEST_CASE("a tree with no other category is a settings error") {
  const Dictionaries narrow({.categories = {{1, "技术", {}, 1}, {2, "后端", 1, 2}, {3, "Java", 2, 3}}});
  CHECK_THROWS_AS(assemble_job(prepared({}), {}, narrow, {}), UsageError);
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
  const Reading reading{.title = "仓管",
                        .salary = "6-9万/年",
                        .cities = {"无锡", "无锡市", "月球"},
                        .education = 3,
                        .min_experience = 7};
  const Job read = assembled({"理货员", "5-6K", "宁波", "", "1年", "大专"}, reading);
  CHECK(read.title == "理货员");
  CHECK(read.salary->text == "5-6K");
  CHECK(read.region_codes == Strings{"330200"});
  CHECK(read.education == 1);
  CHECK(read.min_experience == 1);

  const RawPosting obscure{"", "6-9万", "太湖边", "", "资深", "读完研"};
  const Job helped = assembled(obscure, reading);
  CHECK(helped.title == "仓管");
  CHECK(helped.salary->text == "5-7.5K");
  CHECK(helped.region_codes == Strings{"320200"});
  CHECK(helped.education == 3);
  CHECK(helped.min_experience == 7);
  CHECK(helped.flags.empty());

  const Job unhelped = assembled(obscure, {.salary = "很高", .education = 9, .min_experience = -1});
  CHECK(unhelped.education == 0);
  CHECK(unhelped.min_experience == 0);
  CHECK(unhelped.flags.size() == 4);
  CHECK_FALSE(assembled({}, reading).salary);
  CHECK_FALSE(assembled({.salary = "\uE031-\uE032K"}, reading).salary);
}

TEST_CASE("an engine's short name must be able to name the employer") {
  const auto short_name = [](const std::string& raw, const std::string& offered) {
    return assembled({.company = raw}, {.company_short_name = offered}).company.short_name;
  };
  const std::string raw = "苏州云帆物流有限公司";
  CHECK(short_name(raw, "帆帆快运") == "帆帆快运");
  for (const std::string offered :
       {"", "苏州", "物流", "有限公司", "某物流公司", "云", "见 https://example.com", raw.c_str()}) {
    CHECK(short_name(raw, offered) == "云帆物流");
  }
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

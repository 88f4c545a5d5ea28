#include "tests/domain/jobs/questions/fixture.hpp"

using namespace winnow;
using namespace winnow::test;
using Catch::Contains;
using Ids = std::vector<std::int64_t>;

namespace {

struct ThreeJobs : Asking {
  ThreeJobs() {
    pack = {
        topics.skills->question(Job{.title = "后端开发",
                                    .category_id = 3,
                                    .description = "1. 开发订单系统，解决性能瓶颈",
                                    .requirement = "1. 熟悉Java和MySQL",
                                    .skill_tags = {"Git"}}),
        topics.skills->question(Job{
            .title = "会计", .category_id = 7, .description = "1. 编制报表", .requirement = "1. 会用Excel"}),
        topics.skills->question(
            Job{.title = "中间件开发", .category_id = 3, .description = "1. 维护Redis和Kafka集群"})};
  }
};

struct TwoCompanies : Asking {
  TwoCompanies() { pack = {topics.companies->question("澜序科技"), topics.companies->question("岱岳食品")}; }

  CompanyProfile profile(const std::string& fields) const {
    const auto reply = reply_of(R"({"id":1,"asked":"澜序科技","valid":true,"city":"杭州",)" + fields + "}");
    return checked<outcome::CompanyAnswered>(0, reply).profile.value();
  }
};

std::string repeated(int count) {
  std::string text;
  while (count-- > 0) text += "长";
  return text;
}

}  // namespace

TEST_CASE_METHOD(ThreeJobs, "a skill request lists each pool once, and of each job only what bears on it") {
  CHECK(request().user ==
        "3 jobs\npool: Java,MySQL,Redis,性能调优,Kafka\n#1 后端开发|Java,MySQL,Git|解决性能瓶颈\n#3 "
        "中间件开发|Redis,Kafka|\n"
        "pool: Excel,纳税申报\n#2 会计|Excel|\n");
}

TEST_CASE_METHOD(ThreeJobs, "skills come only from the job's own pool") {
  const auto reply =
      reply_of(R"({"id":1,"skills":["mysql","性能调优","Java","Java","Excel","Rust"]},{"id":2,"skills":[]})");
  CHECK(checked<outcome::SkillsMatched>(0, reply).skill_ids == Ids{1, 2, 4});
  CHECK(checked<outcome::SkillsMatched>(1, reply).skill_ids.empty());
  CHECK_THAT(fate_of(2, reply), Contains("no answer"));
  CHECK_THAT(fate_of(0, reply_of(R"({"id":1,"tags":["Java"]})")), Contains("no \"skills\" field"));
  CHECK(checked<outcome::SkillsMatched>(0, R"({"1":["Java","MySQL"],"2":["Excel"]})").skill_ids == Ids{1, 2});
}

TEST_CASE_METHOD(ThreeJobs, "skills that belong to another job are rejected") {
  const auto verdicts = split(reply_of(
      R"({"id":1,"skills":["Redis","Kafka"]},{"id":2,"skills":["Java","MySQL"]},{"id":3,"skills":["Java","性能调优"]})"));
  CHECK_THAT(fate(verdicts[0]), Contains("another job"));
  CHECK_THAT(fate(verdicts[1]), Contains("not in this job's pool"));
  CHECK_THAT(fate(verdicts[2]), Contains("another job"));
}

TEST_CASE_METHOD(TwoCompanies, "every field of a company is read") {
  const auto company = profile(
      R"("name":"杭州澜序科技有限公司","type":"民营企业","industry":2,"tags":["支付","风控"],"summary":"做支付。",
         "description":"第一行\n第二行\t完","founded":2012,"address":"滨江区1号","scale":"100-499人",
         "website":"https://example.com/a?b=1","financing":"A轮","valuation":"2亿元","news":["获得融资，扩建团队"])");
  CHECK(company.name == "杭州澜序科技有限公司");
  CHECK(company.region_code == "330100");
  CHECK(company.company_type == "民营企业");
  CHECK(company.industry_id == 2);
  CHECK(company.tags == std::vector<std::string>{"支付", "风控"});
  CHECK(company.summary == "做支付。");
  CHECK(company.description == "第一行 第二行 完");
  CHECK(company.founded_year == "2012");
  CHECK(company.address == "滨江区1号");
  CHECK(company.scale == "100-499人");
  CHECK(company.website == "https://example.com/a?b=1");
  CHECK(company.financing_stage == "A轮");
  CHECK(company.latest_valuation == "2亿元");
  CHECK(company.news == std::vector<std::string>{"获得融资，扩建团队"});
}

TEST_CASE_METHOD(TwoCompanies, "a company's limits are enforced, and what is doubtful stays unknown") {
  const auto text = '"' + repeated(600) + '"';
  const auto company = profile(R"("name":)" + text + R"(,"summary":)" + text + R"(,"description":)" + text +
                               R"(,"news":[)" + text + R"(,"b","c","d"],"tags":["a","b","c","d","e","f"],
                               "industry":1,"founded":"很早","scale":"未知","valuation":"null")");
  CHECK(company.summary == repeated(100));
  CHECK(company.description == repeated(500));
  CHECK(company.news == std::vector<std::string>{repeated(50), "b", "c"});
  CHECK(company.tags.size() == 5);
  CHECK_FALSE(company.industry_id);
  CHECK((company.name + company.founded_year + company.scale + company.latest_valuation).empty());
}

TEST_CASE_METHOD(TwoCompanies, "news that comes as objects is read by its titles") {
  CHECK(profile(R"("news":[{"date":"2024","title":"获得融资"},{"when":"去年"}])").news ==
        std::vector<std::string>{"获得融资"});
}

TEST_CASE_METHOD(TwoCompanies, "a website must be an http or https URL") {
  const std::string address =
      GENERATE("javascript:alert(1)", "www.example.com", "ftp://example.com", "https://",
               "https://a.com@b.com", "https://example.com/<b>", "https://example.com 或 b.cn");
  CHECK(profile(R"("website":")" + address + '"').website.empty());
}

TEST_CASE_METHOD(TwoCompanies, "unknown to the model is an answer, and an error is not") {
  CHECK_FALSE(checked<outcome::CompanyAnswered>(
                  1, reply_of(R"({"id":2,"asked":"岱岳食品","valid":false,"name":"x"})"))
                  .profile);
  CHECK_THAT(fate_of(1, reply_of(R"({"id":2,"asked":"澜序科技","valid":false})")),
             Contains("another company"));
  CHECK_THAT(fate_of(1, reply_of(R"({"id":2,"asked":"岱岳食品"})")),
             Contains("whether the company is known"));
  CHECK_THAT(fate_of(1, reply_of(R"({"id":2,"asked":"岱岳食品","valid":true,"name":null})")),
             Contains("nothing is said"));
  CHECK_THAT(fate_of(1, reply_of(R"({"id":2,"valid":false})")), Contains("does not repeat"));
}

TEST_CASE_METHOD(Asking, "an excerpt reaches the end of a long list, and halves no name") {
  const Job job{.title = "后端开发",
                .category_id = 3,
                .requirement = "熟悉Elasticsearch、ClickHouse、Prometheus、系统性能优化"};
  CHECK_THAT(topics.skills->question(job).text(), Catch::Contains("Prometheus、系统性能优化"));
}

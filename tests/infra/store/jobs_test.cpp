#include "infra/store/jobs/company_merges.hpp"
#include "infra/store/jobs/dictionary_replacement.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "tests/support/store_fixture.hpp"

using namespace winnow;
using Catch::Contains;
using test::extracted;
using test::Store;

namespace {

std::int64_t company_of(Store& test, const std::string& raw, const std::string& short_name,
                        Decider engine = Decider::builtin) {
  outcome::Extracted posting = extracted("", engine);
  posting.job.company = {raw, short_name};
  return test.one("SELECT company_id FROM bg_job WHERE source_id = " +
                  std::to_string(test.finish_posting(posting)));
}

void reprocess(Store& test, std::int64_t id, auto result) {
  REQUIRE(store::reopen_postings(test.db, {&id, 1}) == 1);
  REQUIRE_FALSE(store::load_postings(test.db, {&id, 1}).at(id).is_written);
  test.commit(test.claim(1).at(0), std::move(result));
}

outcome::CompanyAnswered known_company() {
  return {"澄江科技",
          CompanyProfile{.name = "杭州澄江科技有限公司", .tags = {"物流"}, .summary = "做仓储软件"},
          "some-model"};
}

}  // namespace

TEST_CASE("a job commits with its company, relations and numeric salary, under the user's own names") {
  Store test(EACH_DIALECT,
             {{"bg_job", "job"}, {"bg_job.min_experience", "years"}, {"app_job_data.id", "row_id"}});
  outcome::Extracted posting = extracted();
  posting.job.min_experience = 3;
  test.finish_posting(posting);
  CHECK(test.count(
            "job WHERE years = 3 AND salary = '10-20K' AND bonus IS NULL AND status = 0 AND source_id = 1") ==
        1);
  CHECK(test.one<std::string>("SELECT tags FROM job") == R"(["服务开发","团队协作"])");
  CHECK(test.count(
            "job JOIN bg_company c ON c.id = company_id WHERE short_name = '澄江科技' AND c.status = 0") ==
        1);
  CHECK(test.count("job JOIN bg_job_region_relation ON job_id = job.id") == 2);
  CHECK(test.count("job JOIN bg_job_skill_tag_relation ON job_id = job.id") == 2);
  CHECK(test.count(
            "winnow_posting WHERE salary_max = 20000 AND salary_period = 'month' AND salary_months = 13") ==
        1);
}

TEST_CASE("another program's job and ids are respected") {
  Store test(EACH_DIALECT);
  test.finish_posting(extracted());
  const std::string next_id = std::to_string(test.ids.take() + 1);
  test.run("INSERT INTO bg_job (id, title, category_id, source_id) VALUES (" + next_id +
           ", '旧程序写的', 1, 3)");
  test.finish_posting(extracted());
  CHECK(test.count("bg_job") == 3);

  const std::int64_t id = test.finish_posting(extracted());
  CHECK(store::load_postings(test.db, {&id, 1}).at(id).is_written);
  CHECK(test.one<std::string>("SELECT title FROM bg_job WHERE source_id = 3") == "旧程序写的");
  CHECK(test.clean_status(3) == 2);
}

TEST_CASE("a raw name keeps its company until a person decides otherwise") {
  Store test(EACH_DIALECT);
  test.run("INSERT INTO bg_company (id, short_name) VALUES (500, '𠮷野家')");
  CHECK(company_of(test, "𠮷野家餐饮", "𠮷野家") == 500);
  CHECK(company_of(test, "𡘙野家餐饮", "𡘙野家") > 500);
  CHECK(company_of(test, "ＡＣＭＥ 中国", "ACME") == company_of(test, "Acme Ltd", "acme"));
  CHECK(company_of(test, "", "") == 0);

  const std::int64_t first = company_of(test, "澄江在线网络公司", "澄江在线网络");
  CHECK(company_of(test, "澄江在线网络公司", "澄江在线") == first);
  CHECK(company_of(test, "澄江在线网络公司", "澄江", Decider::model) == first);

  test.run(
      "UPDATE winnow_company_name SET company_id = 500, decided_by = 'person' WHERE name = "
      "'澄江在线网络公司'");
  CHECK(company_of(test, "澄江在线网络公司", "澄江", Decider::model) == 500);
  test.run("DELETE FROM bg_company WHERE id = 500");
  CHECK(company_of(test, "𠮷野家餐饮", "𠮷野家") > 500);
}

TEST_CASE("reprocessing keeps a job's id, its status and a person's edits") {
  Store test(EACH_DIALECT);
  test.finish_posting(extracted());
  const std::string id = test.one<std::string>("SELECT id FROM bg_job");
  test.run("UPDATE bg_job SET title = '改过的标题', status = 1, tags = '[\"服务开发\", \"团队协作\"]'");
  test.run("DELETE FROM bg_job_skill_tag_relation WHERE skill_tag_id = 3");
  outcome::Extracted better = extracted("澄江", Decider::model);
  better.job.description = "1. 更好的职责";
  better.job.tags = {"架构设计"};
  better.job.region_codes = {"310000"};
  for (const char* title : {"改过的标题", "模型的标题"}) {
    better.job.title = title;
    reprocess(test, 1, better);
    CHECK(test.count("bg_job WHERE id = " + id + " AND title = '改过的标题' AND status = 1") == 1);
  }
  CHECK(test.count("bg_job WHERE description = '1. 更好的职责' AND tags = '[\"架构设计\"]'") == 1);
  CHECK(test.one<std::string>("SELECT MIN(region_code) FROM bg_job_region_relation") == "310000");
  CHECK(test.count("bg_job_skill_tag_relation") == 1);

  reprocess(test, 1, outcome::Discarded{"no posting"});
  CHECK(test.count("bg_job") == 1);
  CHECK(test.clean_status(1) == 2);
}

TEST_CASE("skills that a model matched to text which a person has changed are matched again") {
  Store test(EACH_DIALECT);
  test.finish_posting(extracted("澄江", Decider::model));
  reprocess(test, 1, extracted("澄江", Decider::model));
  CHECK(test.count("winnow_task WHERE kind = 'skills'") == 0);
  test.run("UPDATE bg_job SET requirement = '改过的要求'");
  reprocess(test, 1, extracted("澄江", Decider::model));
  CHECK(test.count("winnow_task WHERE kind = 'skills'") == 1);
}

TEST_CASE("a merge is no edit of a job, and leaves a person's choice of company one") {
  Store test(EACH_DIALECT);
  const std::int64_t merged = company_of(test, "澄江", "澄江");
  const std::int64_t kept = company_of(test, "青禾", "青禾");
  company_of(test, "远山", "远山");
  test.run("UPDATE bg_job SET company_id = " + std::to_string(merged) + " WHERE source_id = 3");
  store::merge_company(test.db, "someone", merged, {{"into", kept}});
  for (const std::int64_t row : {1, 3}) reprocess(test, row, extracted("别处"));
  CHECK(test.one("SELECT company_id FROM bg_job WHERE source_id = 1") != kept);
  CHECK(test.one("SELECT company_id FROM bg_job WHERE source_id = 3") == kept);
}

TEST_CASE("a failing skill call never blocks its posting, and is tried again") {
  Store test(EACH_DIALECT);
  outcome::Extracted posting = extracted("澄江", Decider::model);
  posting.skill_ids.reset();
  test.finish_posting(posting);
  test.commit(test.claim(1, kinds::skills).at(0), outcome::Failed{"no answer"});
  CHECK(test.clean_status(1) == 2);
  test.run("UPDATE winnow_task SET not_before_ms = 0");
  test.commit(test.claim(1, kinds::skills).at(0), outcome::SkillsMatched{7, {4, 9}});
  CHECK(test.count("bg_job_skill_tag_relation") == 2);
  CHECK(test.count("winnow_task") == 0);
}

TEST_CASE("a company passes through its five statuses, and a person's change wins") {
  Store test(EACH_DIALECT);
  test.finish_posting(extracted());
  const auto status = [&] { return test.one("SELECT status FROM bg_company"); };
  const auto claim_afresh = [&] {
    test.run("UPDATE bg_company SET status = 0, name = NULL, short_name = '澄江科技'");
    const Claim claim = test.claim(1, kinds::company).at(0);
    CHECK(status() == 3);
    return claim;
  };

  Claim claim = claim_afresh();
  test.run("UPDATE bg_company SET summary = '人写的简介'");
  test.commit(claim, known_company());
  CHECK(test.count(
            "bg_company WHERE status = 1 AND summary = '人写的简介' AND name = '杭州澄江科技有限公司'") == 1);
  CHECK(test.one<std::string>("SELECT supplied_fields FROM winnow_company") == R"(["name","tags"])");

  claim = claim_afresh();
  test.run("UPDATE bg_company SET status = 2");
  test.commit(claim, known_company());
  CHECK(test.count("bg_company WHERE status = 2 AND name IS NULL") == 1);

  claim = claim_afresh();
  test.run("UPDATE bg_company SET short_name = '另一家'");
  test.commit(claim, known_company());
  CHECK(test.count("bg_company WHERE status = 0 AND name IS NULL") == 1);

  test.commit(claim_afresh(), outcome::CompanyAnswered{"澄江科技"});
  CHECK(status() == 4);

  test.policy.max_attempts = 1;
  test.commit(claim_afresh(), outcome::Failed{"no answer"});
  CHECK(status() == 0);
  CHECK(test.claim(1, kinds::company).empty());
}

TEST_CASE("a dictionary is replaced only if every row keeps its meaning") {
  Store test(EACH_DIALECT);
  const std::int64_t category = test.one("SELECT category_id FROM bg_skill_tag ORDER BY id LIMIT 1");
  const auto name =
      test.one<std::string>("SELECT name FROM bg_job_category WHERE id = " + std::to_string(category));
  const std::int64_t pool_size = test.count("bg_skill_tag WHERE category_id = " + std::to_string(category));
  outcome::Extracted posting = extracted();
  posting.job.category_id = category;
  posting.skill_ids = {test.one("SELECT MIN(id) FROM bg_skill_tag")};
  test.finish_posting(posting);
  const auto replace = [&](const std::vector<std::string>& remap) {
    store::replace_dictionary(test.db, store::dictionary_named("categories"),
                              {{category, "别的意思", {}, 3}, {777'777, name, {}, 3}}, parse_remap(remap));
  };

  CHECK_THROWS_WITH(replace({}), Contains("would mean 别的意思"));
  CHECK(test.count("bg_job_skill_tag_relation") == 1);
  replace({"name"});
  CHECK(test.one("SELECT category_id FROM bg_job") == 777'777);
  // Its starter pool has moved with it, and those of the categories that left are gone.
  CHECK(test.count("bg_skill_tag") == pool_size);
  CHECK(test.count("bg_skill_tag WHERE category_id = 777777") == pool_size);
  CHECK(test.count("bg_job_skill_tag_relation") == 1);

  // The move was not a person's edit, so reprocessing may change it.
  reprocess(test, 1, extracted());
  CHECK(test.one("SELECT category_id FROM bg_job") == 7);
  CHECK(test.count("bg_job_skill_tag_relation") == 2);
}

#include "actors/pipeline/dispatch.hpp"
#include "domain/records/inspection.hpp"
#include "tests/support/actor_bench.hpp"

namespace winnow::test {
namespace {

/// Has the claimer's code load every waiting row of the kind, and send it to its first stage.
void dispatch_all(ActorBench& bench, TaskKind kind) {
  refresh_rules(bench.context, bench.db);
  refresh_dictionaries(bench.context, bench.db);
  dispatch(bench.context, bench.db, bench.claim(100, kind));
}

TEST_CASE("the validator passes a sound posting on, and spends no call on one that the rules reject") {
  const bool has_model = GENERATE(false, true);
  ActorBench bench(db::Dialect::sqlite,
                   {.engine = has_model ? PostingEngine::model : PostingEngine::builtin});
  bench.settings.postings.merges = GENERATE(false, true);
  bench.add_postings(2);
  const std::int64_t empty_row = bench.one("SELECT MIN(id) FROM app_job_data");
  bench.run("UPDATE app_job_data SET job_title = '', description = '' WHERE id = " +
            std::to_string(empty_row));
  bench.context.validators.clear();
  bench.start({validator_child(bench.context)});
  dispatch_all(bench, kinds::posting);

  const auto rejected = bench.writer.next<Outcome>();
  CHECK(rejected.claim.subject == empty_row);
  CHECK_FALSE(rejected.claim.inspection->is_accepted());
  // To merge, the writer must first see whether the posting is new.
  const bool is_asked = has_model && !bench.settings.postings.merges;
  const Claim sound = is_asked ? bench.ai_caller.next<Ask>().claim : bench.writer.next<Outcome>().claim;
  CHECK((sound.subject != empty_row && sound.inspection->is_accepted()));

  bench.restart();
  const auto lost = bench.claimer.next<Recover>().kinds;
  CHECK(std::ranges::count(lost, kinds::posting) == 1);
  CHECK(std::ranges::count(lost, kinds::company) + std::ranges::count(lost, kinds::push) == 0);
  CHECK((bench.ai_caller.has_no<Ask>() && bench.writer.has_no<Outcome>()));
}

TEST_CASE("the company-enricher asks about a named company, and lets an anonymous one wait for its name") {
  ActorBench bench(db::Dialect::sqlite, {.engine = PostingEngine::model});
  for (const char* name : {"澄江科技", "某大型互联网公司"}) bench.finish_posting(extracted(name));
  const std::int64_t named = bench.one("SELECT id FROM bg_company WHERE short_name = '澄江科技'");
  bench.run("UPDATE bg_company SET status = 0");
  bench.start({company_enricher_child(bench.context)});
  dispatch_all(bench, kinds::company);

  CHECK(bench.ai_caller.next<Ask>().claim.subject == named);
  const auto anonymous = bench.writer.next<Outcome>();
  CHECK(anonymous.claim.subject != named);
  CHECK(std::get<outcome::Deferred>(anonymous.result).waits_on == waits_on::name);

  bench.restart();
  CHECK(bench.claimer.next<Recover>().kinds == std::vector{kinds::company});
}

}  // namespace
}  // namespace winnow::test

#include <thread>

#include "actors/engine.hpp"
#include "actors/inspector.hpp"
#include "domain/cluster/frames.hpp"
#include "tests/support/store_fixture.hpp"

using namespace winnow;
using namespace std::chrono_literals;

namespace {

bool eventually(const std::function<bool()>& condition) {
  for (int polls = 0; polls < 12'000 && !condition(); ++polls) std::this_thread::sleep_for(5ms);
  return condition();
}

MeterReading reading(Engine& engine, const std::string& name) {
  const auto all = engine.inspector().sample().actors;
  return all.at(std::ranges::find(all, name, &MeterReading::name) - all.begin());
}

}  // namespace

TEST_CASE("any actor can die at work, and each row is still written once") {
  test::Store test(EACH_DIALECT);
  const Settings settings;
  Engine engine(settings, test.database, test.db, {.engine = PostingEngine::builtin});
  std::int64_t rows = 0;
  for (const MeterReading& actor : engine.inspector().sample().actors) {
    if (actor.name == "supervisor") continue;
    INFO(actor.name);
    test.add_postings(150, true);
    rows += 150;
    REQUIRE(eventually([&] { return test.count("app_job_data WHERE clean_status = 0") == 0; }));
    REQUIRE(engine.obey({.target = actor.name}));
    REQUIRE(eventually([&] { return reading(engine, actor.name).restarts == 1; }));
    REQUIRE(eventually([&] { return test.count("app_job_data WHERE clean_status = 2") == rows; }));
    CHECK_FALSE(reading(engine, actor.name).last_error.empty());
  }
  CHECK(test.count("bg_job") == rows);
  CHECK(test.count("winnow_task") == 0);
  CHECK(reading(engine, "writer").handled >= rows);
  CHECK(reading(engine, "writer").busy > 0ns);
  CHECK_FALSE(engine.obey({.target = "nobody"}));
}

TEST_CASE("a stuck writer holds the claimer to its credit, and its meter still answers") {
  test::Store test(db::Dialect::postgresql);
  test.add_postings(5'000, true);
  const Settings settings;
  std::optional<Engine> engine;
  db::Connection blocker(test.database, true);
  blocker.transaction([&] {
    blocker.execute(db::Query::raw("LOCK TABLE bg_company IN EXCLUSIVE MODE"));
    engine.emplace(settings, test.database, test.db,
                   RunOptions{.engine = PostingEngine::builtin, .until_idle = true});
    REQUIRE(eventually(
        [&] { return reading(*engine, "writer").blocked > 1s && reading(*engine, "writer").queued > 0; }));
    CHECK(test.count("app_job_data WHERE clean_status = 1") <= 2'048);
  });
  CHECK(engine->progress().wait(60s) == "");
  CHECK(test.count("bg_job") == 5'000);
}

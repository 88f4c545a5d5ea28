#include <csignal>
#include <thread>

#include "actors/engine.hpp"
#include "actors/inspector.hpp"
#include "domain/cluster/frames.hpp"
#include "domain/providers/provider.hpp"
#include "tests/support/store_fixture.hpp"

using namespace winnow;
using namespace std::chrono_literals;

namespace {

class FakeProvider {
 public:
  FakeProvider() {
    const auto program =
        std::filesystem::canonical("/proc/self/exe").parent_path() / "../bin/winnow-fake-provider";
    output_ = popen(("echo $$; exec '" + program.string() + "' --latency-ms 150").c_str(), "r");
    std::array<char, 100> url{};
    REQUIRE(fscanf(output_, "%d %99s", &pid_, url.data()) == 2);
    endpoint.base_url = url.data();
    endpoint.model = "fake";
  }

  ~FakeProvider() {
    kill(pid_, SIGKILL);
    pclose(output_);
  }

  providers::Endpoint endpoint = providers::endpoint_for("deepseek");

 private:
  FILE* output_ = nullptr;
  pid_t pid_ = 0;
};

}  // namespace

TEST_CASE("AI actors can die with calls in flight, and no row is lost or blamed") {
  test::Store test(EACH_DIALECT);
  const FakeProvider provider;
  Settings settings;
  settings.tasks.retry.max_attempts = 1;  // So a row that is blamed even once is parked.
  settings.ai.endpoints = {provider.endpoint};
  settings.ai.endpoints[0].max_concurrency = 4;
  settings.ai.endpoints[0].pack_size = 4;
  test.add_postings(160);
  for (const auto id : test.db.column<std::int64_t>(db::Query::raw("SELECT id FROM app_job_data"))) {
    test.run("UPDATE app_job_data SET job_title = '" + std::to_string(id) +
             "号仓管理员' WHERE id = " + std::to_string(id));
  }

  Engine engine(settings, test.database, test.db, {.engine = PostingEngine::model, .until_idle = true});
  std::int64_t written = 0;
  for (const char* name :
       {"ai-worker-1", "ai-worker-2", "ai-store", "ai-worker-3", "ai-caller", "ai-batcher"}) {
    written += 8;
    while (test.count("bg_job") < written && !engine.progress().wait(5ms)) continue;
    REQUIRE(engine.obey({.target = name}));
  }
  REQUIRE(engine.progress().wait(60s) == "");
  CHECK(test.count("bg_job") == 160);
  CHECK(test.count("winnow_task") == 0);
  CHECK(test.count("winnow_call WHERE result <> 'ok'") == 0);
  CHECK(std::ranges::count(engine.inspector().sample().actors, 1, &MeterReading::restarts) == 6);
}

#include <random>

#include "domain/text/utf8.hpp"
#include "tests/domain/extraction/world.hpp"

using namespace winnow;
using providers::Cause;
using test::World;

namespace {

constexpr int rows = 160;

struct RealWorld : World {
  RealWorld() { duties = 40; }
};

double healthy_cost() {
  RealWorld world;
  world.ask_many(rows);
  world.run(30);
  REQUIRE(world.written() == rows);
  return world.spent;
}

bool is_real(const extraction::Call& call) {
  return text::contains(call.prompt.user, "岗位");
}

int row_of(const prompts::Question& question) {
  const std::string& title = question.subject<prompts::PostingTopic::Subject>().posting.title;
  return title.starts_with("岗位") ? std::stoi(title.substr(6)) : 0;
}

void run_until_stopped(World& world) {
  for (int second = 0;
       second < 600 && world.written() < rows && !(world.paused && world.paused->needs_person); ++second)
    world.run(1);
}

}  // namespace

TEST_CASE("a model that passes the probe and fails real postings is paused, cheaply, and no row is blamed") {
  const Cause cause = GENERATE(Cause::unusable, Cause::cut_short, Cause::refused);
  const std::size_t good_calls = GENERATE(0, 1, 3);
  CAPTURE(name_of(cause), good_calls);
  RealWorld world;
  bool is_broken = true;
  world.fault = [&](const extraction::Call& call) {
    return is_broken && is_real(call) && world.calls.size() >= good_calls ? cause : Cause::none;
  };
  world.ask_many(rows);
  run_until_stopped(world);
  REQUIRE(world.paused);
  CHECK_THAT(world.paused->reason.english(), Catch::Contains(meaning_of(cause).english()));
  CHECK(world.spent < 2 * healthy_cost());

  world.run(600);
  CHECK(world.rows_with<outcome::Failed>().empty());
  is_broken = false;
  world.run(3 * 3'600);
  CHECK(world.written() == rows);
}

TEST_CASE("a paused model costs little, however long nobody looks") {
  RealWorld world;
  world.fault = [](const extraction::Call& call) { return is_real(call) ? Cause::unusable : Cause::none; };
  world.ask_many(rows);
  world.run(6 * 3'600);
  CHECK(world.spent < 2 * healthy_cost());
  CHECK(world.rows_with<outcome::Failed>().empty());
}

TEST_CASE("when only packs fail, no more are sent until they work") {
  const bool fails_whole = GENERATE(true, false);
  RealWorld world;
  bool is_broken = true;
  world.fault = [&](const extraction::Call& call) {
    return is_broken && fails_whole && call.questions.size() > 1 ? Cause::unusable : Cause::none;
  };
  world.is_dropped = [&](const prompts::Question& question) {
    return is_broken && row_of(question) % 16 != 1;
  };
  world.ask_many(rows);
  run_until_stopped(world);
  CHECK(world.written() == rows);
  CHECK(world.spent < 2 * healthy_cost());

  is_broken = false;
  for (int row = rows + 1; row <= 10'000; ++row) {
    world.ask(row, "岗位" + std::to_string(row) + "号");
    if (row % 200 == 0) world.run(3);
  }
  CHECK(world.calls.rbegin()[2].questions.size() == prompts::default_pack_size);
}

TEST_CASE("many rows that a model cannot answer are set aside, and the others go on") {
  RealWorld world;
  const auto is_hard = [](const prompts::Question& question) { return row_of(question) % 10 == 5; };
  world.is_dropped = is_hard;
  world.fault = [&](const extraction::Call& call) {
    return call.questions.size() == 1 && is_hard(call.questions[0]) ? Cause::unusable : Cause::none;
  };
  world.ask_many(rows);
  world.run(50);
  CHECK(world.written() == rows - 16);
  REQUIRE(world.paused);
  CHECK_THAT(world.paused->reason.english(), Catch::Contains("set aside"));
  CHECK(world.rows_with<outcome::Deferred>().size() == 16);
  CHECK(world.spent < 2 * healthy_cost());
}

TEST_CASE("whatever a model gets wrong, it pauses or finishes within twice the cost, and parks nothing") {
  const char* wanted = std::getenv("WINNOW_TEST_MIXES");  // NOLINT(concurrency-mt-unsafe)
  std::mt19937 random(GENERATE_COPY(range(0, wanted != nullptr ? std::stoi(wanted) : 60)));
  const auto share = [&] { return random() % (random() % 2 == 0 ? 101 : 30); };
  const auto pack_faults = share();
  const auto lone_faults = random() % 2 == 0 ? pack_faults : share();
  const auto member_faults = share();
  const auto hard_rows = random() % 3 == 0 ? random() % 20 : 0;
  const std::size_t good_calls = random() % 3 == 0 ? random() % 9 : 0;
  const Cause cause = random() % 2 == 0 ? Cause::unusable : Cause::cut_short;
  const bool caches_prefix = random() % 2 == 0;
  const bool counts_tokens = random() % 4 == 0;
  const std::size_t duties = 5 + random() % 60;
  CAPTURE(pack_faults, lone_faults, member_faults, hard_rows, good_calls, name_of(cause), caches_prefix,
          counts_tokens, duties);
  const auto cost_until_stopped = [&](World& world) {
    world.duties = duties;
    world.caches_prefix = caches_prefix;
    world.endpoints[0].prices = World::usual_prices;
    if (counts_tokens) world.budget.tokens = 100'000'000;
    world.ask_many(rows);
    for (int step = 0; step < 6'000 && !world.paused && world.written() < rows; ++step) world.run(0.1);
    return counts_tokens ? world.tokens : world.spent;
  };
  World healthy;
  World world;
  const auto is_hard = [&](const prompts::Question& question) {
    return row_of(question) * 37U % 100 < hard_rows;
  };
  world.fault = [&](const extraction::Call& call) {
    const bool is_lone = call.questions.size() == 1;
    const bool fails =
        (is_lone && is_hard(call.questions[0])) || random() % 100 < (is_lone ? lone_faults : pack_faults);
    return is_real(call) && world.calls.size() >= good_calls && fails ? cause : Cause::none;
  };
  world.is_dropped = [&](const prompts::Question& question) {
    return world.calls.size() >= good_calls && (is_hard(question) || random() % 100 < member_faults);
  };
  CHECK(cost_until_stopped(world) / cost_until_stopped(healthy) <= 2);
  CHECK((world.paused || world.written() == rows));
  CHECK(world.rows_with<outcome::Failed>().empty());
}

TEST_CASE("a model that slips now and then is not paused") {
  std::mt19937 random(GENERATE(range(0, 4)));
  RealWorld world;
  world.caches_prefix = GENERATE(true, false);
  world.is_dropped = [&](const prompts::Question& /*question*/) { return random() % 100 < 5; };
  world.ask_many(rows);
  for (int second = 0; second < 60 && !world.paused; ++second) world.run(1);
  CHECK(world.written() == rows);
}

TEST_CASE("work that was paused for its cost goes on once packs work") {
  RealWorld world;
  world.caches_prefix = false;
  bool is_broken = true;
  world.fault = [&](const extraction::Call& call) {
    return is_broken && call.questions.size() > 1 ? Cause::unusable : Cause::none;
  };
  world.ask_many(rows);
  run_until_stopped(world);
  REQUIRE(world.paused);
  CHECK_THAT(world.paused->reason.english(), Catch::Contains("pack_size: 1"));
  is_broken = false;
  world.run(700);
  CHECK(world.written() == rows);
  CHECK_FALSE(world.paused);
}

TEST_CASE("a model that costs nothing is asked singly for as long as its packs fail") {
  RealWorld world;
  world.endpoints = {providers::endpoint_for("vllm")};
  world.caches_prefix = false;
  world.fault = [](const extraction::Call& call) {
    return call.questions.size() > 1 ? Cause::unusable : Cause::none;
  };
  world.ask_many(rows);
  run_until_stopped(world);
  CHECK(world.written() == rows);
}

TEST_CASE("a standby takes over the kind that the main model fails") {
  RealWorld world;
  world.endpoints.push_back(world.endpoints[0]);
  world.endpoints[1].weight = 0;
  world.fault = [](const extraction::Call& call) {
    return call.endpoint->weight > 0 ? Cause::unusable : Cause::none;
  };
  world.ask_many(rows);
  world.run(30);
  CHECK(world.written() == rows);
  CHECK_FALSE(world.paused);
}

TEST_CASE("bad answers of one kind hold back no other") {
  RealWorld world;
  const SkillEntry skill = starter_entries().skills.front();
  world.fault = [](const extraction::Call& call) {
    return call.questions[0].topic().traits.name == "skills" ? Cause::unusable : Cause::none;
  };
  for (int row = 1'001; row <= 1'300; ++row)
    world.dispatcher().ask(
        {kinds::skills, row},
        World::topics().skills->question(Job{.title = std::to_string(row), .category_id = skill.category_id}),
        world.now());
  world.paused = quota::Stall{};  // This world would bring their rows back as postings.
  world.run(20);
  REQUIRE(world.skills_paused);
  world.ask_many(32);
  world.run(1.5);
  CHECK(world.written() == 32);
}

#include <ranges>

#include "domain/extraction/prompts/wording.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "tests/domain/extraction/world.hpp"

using namespace winnow;
using providers::Cause;
using test::World;
using Rows = std::vector<std::int64_t>;

namespace {

auto always(Cause cause) {
  return [cause](const extraction::Call& /*call*/) { return cause; };
}

auto when_asked_about(const std::string& title, Cause cause) {
  return [=](const extraction::Call& call) {
    return text::contains(call.prompt.user, title) ? cause : Cause::none;
  };
}

std::size_t calls_to(const World& world, std::size_t endpoint) {
  return std::ranges::count(world.calls, &world.endpoints[endpoint], &extraction::Call::endpoint);
}

}  // namespace

TEST_CASE("rows share requests, and a lone row is not held") {
  World world;
  world.ask(100, "会计");
  world.run(0.15);
  CHECK(world.calls.size() == 1);
  CHECK(world.dispatcher().waiting(world.now()).cause == Waiting::For::model);
  world.ask_many(4 * prompts::default_pack_size);
  world.run(5);
  CHECK(world.calls.size() == 5);
  CHECK(world.written() == 4 * prompts::default_pack_size + 1);
}

TEST_CASE("a question is paid for once, whether its twin is in flight or long done") {
  World world;
  world.ask(1, "会计");
  world.run(0.5);
  world.ask(2, "会计");
  world.run(5);
  world.ask(3, "会计");
  world.run(5);
  CHECK(world.written() == 3);
  CHECK(world.calls.size() == 1);
}

TEST_CASE("only the members that a reply left out are asked again") {
  World world;
  world.is_dropped = [](const prompts::Question& question) {
    return question.subject<prompts::PostingTopic::Subject>().posting.title == "岗位3号";
  };
  world.ask_many(8);
  world.run(10);
  CHECK(world.written() == 8);
  REQUIRE(world.calls.size() == 2);
  CHECK(world.calls[1].questions.size() == 1);
}

TEST_CASE("a row that fails every call is found, and fails alone") {
  const Cause cause = GENERATE(Cause::moderation, Cause::too_long, Cause::refused, Cause::unusable,
                               Cause::cut_short, Cause::overload, Cause::timeout, Cause::forbidden);
  const int rows = GENERATE(7, 40);
  INFO(name_of(cause) << " among " << rows);
  World world;
  world.fault = when_asked_about("岗位7号", cause);
  world.ask_many(rows);
  world.run(50);
  const bool is_refused = action_for(cause, 1) == providers::Action::fail_row;
  CHECK((is_refused ? world.rows_with<outcome::Failed>() : world.rows_with<outcome::Deferred>()) == Rows{7});
  CHECK(world.written() == rows - 1U);
  CHECK(world.cache.size() == rows - 1U);
  CHECK(world.calls.size() < 40);
}

TEST_CASE("a row whose calls hang is found even if that takes longer than a claim lasts") {
  World world;
  world.timeout = 301;
  world.fault = when_asked_about("岗位7号", Cause::timeout);
  world.ask_many(16);
  world.run(6'000);
  CHECK(world.rows_with<outcome::Failed>().empty());
  CHECK(world.written() == 15);
  REQUIRE(world.paused);
  CHECK(world.paused->reason.code == Code::questions_set_aside);
}

TEST_CASE("an outage of any kind blames no row, makes few calls, and ends by itself") {
  const Cause cause =
      GENERATE(Cause::money, Cause::key, Cause::model, Cause::rate_limit, Cause::overload, Cause::unreachable,
               Cause::settings, Cause::refused, Cause::moderation, Cause::too_long, Cause::unusable);
  const int rows = GENERATE(1, 100);
  INFO(name_of(cause) << " for " << rows);
  World world;
  world.fault = always(cause);
  world.ask_many(rows);
  world.run(120);
  CHECK(world.rows_with<outcome::Deferred>().size() == static_cast<std::size_t>(rows));
  REQUIRE(world.paused);
  CHECK(world.paused->needs_person == (cause != Cause::rate_limit && cause != Cause::overload));
  CHECK_THAT(world.paused->reason.english(), Catch::Contains(meaning_of(cause).english()));
  CHECK(world.calls.size() < 70);

  world.fault = always(Cause::none);
  world.run(cause == Cause::unusable ? 140 : 25);
  CHECK(world.written() == static_cast<std::size_t>(rows));
  CHECK_FALSE(world.paused);
}

TEST_CASE("random faults and lost calls leave every row written, and none blamed") {
  std::mt19937 random(GENERATE(range(1, 13)));
  const std::array faults{Cause::overload, Cause::rate_limit, Cause::timeout, Cause::stopped_early,
                          Cause::key};
  World world;
  world.fault = [&](const extraction::Call& /*call*/) {
    return random() % 5 == 0 ? faults.at(random() % faults.size()) : Cause::none;
  };
  world.is_dropped = [&](const prompts::Question& /*question*/) { return random() % 20 == 0; };
  world.ask_many(200);
  for (int step = 0; step < 20; ++step) {
    world.run(0.7);
    if (step % 4 == 0) world.dispatcher().call_lost(world.calls.back().id, world.now());
    if (step % 5 == 0) world.dispatcher().store_restarted();
  }
  world.run(200);
  CHECK(world.rows_with<outcome::Failed>().empty());
  CHECK(world.written() == 200);
}

TEST_CASE("a reply that was cut short is asked for again with a larger cap") {
  World world;
  world.fault = [&](const extraction::Call& /*call*/) {
    return world.calls.empty() ? Cause::cut_short : Cause::none;
  };
  world.ask_many(4);
  world.run(5);
  REQUIRE(world.calls.size() == 2);
  CHECK(world.calls[1].prompt.max_output_tokens == 2 * world.calls[0].prompt.max_output_tokens);
  CHECK(world.written() == 4);
}

TEST_CASE("endpoints share by weight, and a standby works only when they cannot") {
  World world;
  world.endpoints.resize(3, world.endpoints[0]);
  for (auto& endpoint : world.endpoints) endpoint.pack_size = 1;
  world.endpoints[0].weight = 3;
  world.endpoints[2].weight = 0;
  for (int row = 1; row <= 80; ++row) {
    world.ask(row, "岗位" + std::to_string(row) + "号");
    world.run(0.5);
  }
  CHECK(calls_to(world, 0) == Approx(60).margin(2));
  CHECK(calls_to(world, 2) == 0);

  world.fault = [&](const extraction::Call& call) {
    return call.endpoint->weight > 0 ? Cause::money : Cause::none;
  };
  for (int row = 81; row <= 90; ++row) world.ask(row, "岗位" + std::to_string(row) + "号");
  world.run(10);
  CHECK(world.written() == 90);
  CHECK_FALSE(world.paused);
}

TEST_CASE("after its lease may have lapsed, it pays for no row that it was holding") {
  World world;
  world.endpoints[0].max_concurrency = 1;
  world.ask_many(200);
  world.run(0.5);
  REQUIRE(world.calls.size() == 1);
  world.freeze(20);
  world.dispatcher().advance(world.now());
  CHECK(world.rows_with<outcome::Deferred>().size() == 200 - world.calls[0].questions.size());
  world.run(60);
  CHECK(world.written() == 200);
}

TEST_CASE("the daily budget pauses work before it is passed, until the next day") {
  World world;
  world.budget = {.money = 0.1};
  world.endpoints[0].prices = {2, 2, 2, 8};
  world.ask_many(400);
  world.run(60);
  CHECK(world.ledger["2027-01-04"].money <= 0.1);
  CHECK(world.ledger["2027-01-04"].money > 0.05);
  REQUIRE(world.paused);
  CHECK_THAT(world.paused->reason.english(), Catch::Contains("daily budget"));
  CHECK(world.dispatcher().waiting(world.now()).cause == Waiting::For::budget);
  const std::size_t first_day = world.written();
  CHECK(world.rows_with<outcome::Deferred>().size() == 400 - first_day);

  world.run(quota::seconds_a_day);
  CHECK(world.written() > first_day);
  CHECK(world.ledger["2027-01-05"].money <= 0.1);
}

TEST_CASE("outside working hours rows wait, and need nobody") {
  World world;
  REQUIRE(world.endpoints[0].hours.add("00:30-08:30"));
  world.ask_many(3);
  world.run(1'790);
  CHECK(world.calls.empty());
  REQUIRE(world.paused);
  CHECK_FALSE(world.paused->needs_person);
  CHECK_THAT(world.paused->reason.english(), Catch::Contains("00:30"));
  world.run(20);
  CHECK(world.written() == 3);
}

TEST_CASE("draining keeps what is being paid for, and gives back the rest") {
  World world;
  world.endpoints[0].max_concurrency = 2;
  world.ask_many(100);
  world.run(0.5);
  world.dispatcher().drain();
  world.paused = quota::Stall{};
  world.run(5);
  CHECK(world.calls.size() == 2);
  CHECK(world.written() == 2 * prompts::default_pack_size);
  CHECK(world.outcomes.size() == 100);
}

TEST_CASE("once the calls have ended, a pack waits only if the database has more rows") {
  const bool is_dry = GENERATE(false, true);
  World world;
  world.latency = 0.01;
  world.dispatcher().set_dry(kinds::posting, is_dry);
  world.ask_many(20);
  world.run(0.2);
  CHECK(world.calls.size() == (is_dry ? 2 : 1));
}

TEST_CASE("the last pack of a run does not wait for more") {
  const bool is_ending = GENERATE(false, true);
  World world;
  world.dispatcher().set_ending(is_ending);
  world.ask_many(20);
  world.run(0.2);
  CHECK(world.calls.size() == (is_ending ? 2 : 1));
}

namespace {

/// Twenty postings every tenth of a second, in a category that has a pool.
void keep_asking(World& world, int rows) {
  const SkillEntry skill = starter_entries().skills.front();
  world.posting_answer = R"({"sections":"dr","category":)" + std::to_string(skill.category_id) + '}';
  world.skills_answer = R"({"pool":[")" + prompts::folded(skill.name) + R"("]})";
  for (int row = 1; row <= rows; ++row) {
    world.ask(row, "岗位" + std::to_string(row) + "号");
    if (row % 20 == 0) world.run(0.1);
  }
}

std::size_t jobs_with_skills(const World& world) {
  return std::ranges::count_if(world.rows_with<outcome::Done>(), [&](std::int64_t row) {
    const auto& ids = product_of<outcome::Extracted>(world.outcomes.at(row))->skill_ids;
    return ids && ids->size() == 1;
  });
}

}  // namespace

TEST_CASE("in a brisk flow a job is written with its skills, and otherwise ahead of them") {
  const int rows = GENERATE(20, 2'000);
  World world;
  keep_asking(world, rows);
  world.run(10);
  CHECK(std::cmp_equal(world.written(), rows));
  CHECK((rows == 20 ? jobs_with_skills(world) == 0 : jobs_with_skills(world) > 1'000));
}

TEST_CASE("a job that waits for its skills is written whatever comes of them") {
  const Cause cause = GENERATE(Cause::unusable, Cause::timeout, Cause::key, Cause::none);
  World world;
  world.latency = 0.2;
  world.fault = [&](const extraction::Call& call) {
    const bool is_late = world.written() > 0 && call.questions.front().topic().traits.name == "skills";
    return is_late ? cause : Cause::none;
  };
  keep_asking(world, 400);
  if (cause == Cause::none) {
    world.run(0.5);
    world.dispatcher().drain();
  }
  world.run(700);
  CHECK(std::ranges::any_of(
      world.calls, [](const auto& call) { return call.questions[0].topic().traits.name == "skills"; }));
  CHECK(std::cmp_equal(world.written(),
                       std::ranges::count(std::views::values(world.cache), world.posting_answer)));
}

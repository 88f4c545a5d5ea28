#include <catch2/catch.hpp>

#include "domain/quota/budget.hpp"
#include "tests/domain/quota/simulation.hpp"

using namespace winnow;
using namespace winnow::quota;
using test::Simulation;

namespace {

void add_nodes(Simulation& world, int count) {
  for (int node = 0; node < count; ++node) world.add_node();
}

void check_full_use(Simulation& world, double calls_a_second) {
  world.run(10);
  const auto figures = world.run(60);
  CHECK(figures.calls_a_second >= 0.95 * calls_a_second);
  CHECK(figures.throttled_share < 0.005);
  CHECK(world.most_parts <= 1 + 1e-9);
}

}  // namespace

TEST_CASE("fair parts serve the modest first, and add up to the whole") {
  const std::vector<Stake> others{{.want = 0.1}, {.want = 1}, {.want = 0}};
  CHECK(fair_part(1, others) == Approx(0.45));
  CHECK(fair_part(0.2, others) == Approx(0.2));
  CHECK(fair_part(0, others) == 0);
  CHECK(fair_part(0.3, std::span(others).first(1)) == Approx(0.6));
  CHECK(fair_part(0.01, {}) == Approx(1));
}

TEST_CASE("nodes share a known quota, and an idle or cut-off node's part goes to the others") {
  Simulation world(GENERATE(1, 2, 3));
  world.requests.a_minute = 900;
  SECTION("set") {
    world.endpoint.requests_per_minute = 900;
  }
  SECTION("stated") {
    world.states_limit = true;
  }
  add_nodes(world, 3);
  check_full_use(world, 15);
  for (const auto& node : world.nodes) CHECK(node.passed == Approx(300).epsilon(0.1));

  world.nodes[0].has_work = false;
  check_full_use(world, 15);
  world.nodes[0].has_work = true;
  world.nodes[1].reaches_database = false;
  check_full_use(world, 15);
  CHECK(world.nodes[1].passed == 0);
  world.nodes[1].reaches_database = true;
  world.add_node();
  check_full_use(world, 15);
  CHECK(world.nodes[3].passed == Approx(225).epsilon(0.1));
}

TEST_CASE("what a slow node cannot use of a quota goes to the others") {
  Simulation world(GENERATE(1, 2, 3));
  world.tokens.a_minute = world.endpoint.tokens_per_minute = 18e6;
  add_nodes(world, 2);
  world.endpoint.max_concurrency = 10;
  world.add_node();
  world.run(30);
  const auto figures = world.run(120);
  CHECK(figures.tokens_a_second * 60 > 0.95 * 18e6);
  CHECK(figures.throttled_share == 0);
  CHECK(world.nodes[2].passed > 0.7 * 120 * 10 / 4.5);
}

TEST_CASE("fifty nodes share a known quota") {
  Simulation world(1);
  world.requests.a_minute = world.endpoint.requests_per_minute = 3'000;
  add_nodes(world, 50);
  check_full_use(world, 50);
}

TEST_CASE("three nodes share a hidden limit") {
  Simulation world(GENERATE(1, 2, 3));
  world.sends_retry_after = GENERATE(false, true);
  const std::string kind = GENERATE("requests", "tokens", "concurrency", "window");
  if (kind == "requests" || kind == "window") world.requests.a_minute = 1'800;
  if (kind == "window") world.requests.window_seconds = 1;
  if (kind == "tokens") world.tokens.a_minute = 18e6;
  if (kind == "concurrency") world.concurrency = 120;
  add_nodes(world, 3);
  world.run(60);
  const auto figures = world.run(180);
  // A node can tell a window or a limit on concurrency only from calls that it sees.
  const bool is_bucket = kind == "requests" || kind == "tokens";
  INFO(kind << (world.sends_retry_after ? " with Retry-After" : ""));
  CHECK((kind == "tokens"        ? figures.tokens_a_second * 60 / 18e6
         : kind == "concurrency" ? figures.mean_in_flight / 120
                                 : figures.calls_a_second / 30) >= (is_bucket ? 0.95 : 0.8));
  CHECK(figures.throttled_share < 0.02);
}

TEST_CASE("the budget counts what is reserved, spent and perhaps spent") {
  Budget budget({.tokens = 100});
  const auto renew = [&](const std::string& day, std::int64_t call, std::int64_t taken) {
    for (int round = 0; round < 2; ++round) {
      budget.bid(day, {.tokens = call});
      budget.grant({.tokens = taken});
    }
  };
  CHECK_FALSE(budget.knows("monday"));
  renew("monday", 60, 20);
  REQUIRE(budget.can_afford({.tokens = 60}));
  budget.reserve({.tokens = 60});
  CHECK(budget.is_exhausted({.tokens = 21}));
  budget.settle({.tokens = 60}, {.tokens = 30});
  renew("monday", 40, 50);
  budget.reserve({.tokens = 40});
  budget.presume_spent({.tokens = 40});
  renew("monday", 10, 50);
  CHECK(budget.can_afford({.tokens = 10}));
  CHECK(budget.is_exhausted({.tokens = 11}));
  CHECK(Budget({.tokens = 100}, budget.owed()).bid("monday", {}).cost.tokens == 40);
  renew("tuesday", 100, 0);
  CHECK(budget.can_afford({.tokens = 100}));
}

TEST_CASE("however their steps interleave, nodes never pass the budget, and they use nearly all of it") {
  struct Node {
    Budget budget{{.tokens = 100'000}};
    int step = 0;
    Hold bid;
    std::int64_t held = 0;
    std::int64_t seen = 0;
    std::vector<std::int64_t> calls;
  };
  constexpr Cost call{.tokens = 1'000};
  std::mt19937 random(GENERATE(range(0, 20)));
  std::array<Node, 4> nodes;
  std::int64_t billed = 0;
  std::int64_t ledger = 0;
  for (int turn = 0; turn < 20'000; ++turn) {
    // The last one dies early, with what it holds.
    Node& node = nodes.at(random() % (turn < 300 ? 4 : 3));
    if (const auto choice = random() % 3; choice == 0 && node.budget.can_afford(call)) {
      node.budget.reserve(call);
      billed += node.calls.emplace_back(200 + random() % 800);
    } else if (choice == 1 && !node.calls.empty()) {
      ledger += node.calls.back();
      node.budget.settle(call, {.tokens = node.calls.back()});
      node.calls.pop_back();
    } else if (choice == 2) {
      const int step = node.step++ % 5;
      if (step == 0) node.bid = node.budget.bid("monday", call);
      if (step == 1) node.held = node.bid.cost.tokens;
      if (step == 2) node.seen = nodes[0].held + nodes[1].held + nodes[2].held + nodes[3].held - node.held;
      if (step == 3) node.seen += ledger;
      if (step == 4) node.budget.grant({.tokens = node.seen});
    }
  }
  CHECK(billed <= 100'000);
  CHECK(ledger + nodes[3].held > 98'000);
}

#include "tests/support/actor_bench.hpp"

namespace winnow::test {
namespace {

using namespace std::chrono_literals;

/// A claimer that has claimed three postings, with credit for no more.
struct BusyClaimer : ActorBench {
  explicit BusyClaimer(db::Dialect dialect = db::Dialect::sqlite) : ActorBench(dialect) {
    add_postings(3);
    refresh_rules(context, db);
    start({claimer_child(context)});
    claims = next_claims(3);
    kind = claims.front().kind;
    context.claimer.send(CapacityChanged{kind, 3});
  }

  std::vector<Claim> next_claims(std::size_t count) {
    std::vector<Claim> taken(count);
    for (Claim& claim : taken) claim = validator.next<Claimed>().claim;
    return taken;
  }

  /// As the writer would.
  void write(const Claim& claim) {
    commit(claim, outcome::Done{});
    context.claimer.send(Written{.ended = {claim}});
  }

  std::vector<Claim> claims;
  TaskKind kind{};
};

TEST_CASE("the claimer takes one more row for each that is written, and drains when the last one is") {
  BusyClaimer bench;
  bench.context.claimer.send(Paused{bench.kind, "for the test", 1h});
  bench.write(bench.claims[0]);
  bench.add_postings(1);
  bench.context.claimer.send(Paused{bench.kind, "", 0ms});
  bench.claims[0] = bench.next_claims(1)[0];

  bench.add_postings(5);
  bench.write(bench.claims[1]);
  bench.claims[1] = bench.next_claims(1)[0];
  CHECK(bench.count("winnow_task") == 3);

  bench.progress.draining = true;
  for (const Claim& claim : bench.claims) bench.write(claim);
  CHECK(bench.progress.wait(60s) == "");
  CHECK(bench.progress.ended[bench.kind] == 5);
  CHECK(bench.validator.has_no<Claimed>());
}

TEST_CASE("an actor's death counts a crash only against the kinds that it may have held") {
  BusyClaimer bench(EACH_DIALECT);
  Recover other_kinds;
  for (const TaskKind kind : task_kinds()) {
    if (kind != bench.kind) other_kinds.kinds.push_back(kind);
  }
  bench.context.claimer.send(other_kinds);
  bench.write(bench.claims[0]);
  bench.add_postings(1);
  CHECK(bench.next_claims(1)[0].crashes == 0);
  CHECK(bench.count("winnow_task WHERE token = " + std::to_string(bench.claims[1].token)) == 2);

  bench.context.claimer.send(Recover{{bench.kind}});
  for (const Claim& claim : bench.next_claims(3)) CHECK((claim.crashes == 1 && claim.attempts == 0));
  CHECK(bench.commit(bench.claims[1], outcome::Done{}) == store::Settlement::refused);
}

TEST_CASE("a restarted claimer takes its rows afresh") {
  BusyClaimer bench;
  bench.restart();
  for (const Claim& claim : bench.next_claims(3))
    CHECK((claim.crashes == 1 && claim.token != bench.claims[0].token));
}

TEST_CASE("a claim that nobody ends is taken again after its deadline") {
  ActorBench bench;
  bench.settings.tasks.deadline = {};
  refresh_rules(bench.context, bench.db);
  bench.add_postings(1);
  bench.start({claimer_child(bench.context)});
  const Claim first = bench.validator.next<Claimed>().claim;
  const Claim second = bench.validator.next<Claimed>().claim;
  CHECK((second.subject == first.subject && second.token != first.token && second.crashes == 1));
}

}  // namespace
}  // namespace winnow::test

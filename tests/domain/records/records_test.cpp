#include <catch2/catch.hpp>

#include <random>

#include "domain/records/inspection.hpp"
#include "domain/records/push_lane.hpp"
#include "domain/records/tallies.hpp"

namespace winnow::records {
namespace {

using namespace std::chrono_literals;

const PushLane::Clock::time_point start{1h};

template <class Result>
bool ends_as(PushLane& lane, std::int64_t subject, Delivery delivery,
             PushLane::Clock::time_point now = start) {
  const Claim claim{TaskKind::push, subject};
  REQUIRE(lane.admit(claim, now));
  return std::holds_alternative<Result>(lane.settle({claim, delivery, "why"}, now).value());
}

gate::Gate small_gate() {
  return gate::Gate({.types = {{.name = "note",
                                .fields = {{.name = "title", .nullable = false}},
                                .index = "notes",
                                .owners = {"lin"}}},
                     .rules = {{.id = "required",
                                .kind = gate::Kind::non_empty,
                                .check = "not_empty",
                                .action = gate::Action::quarantine}}});
}

TEST_CASE("periods cover a range exactly, in few runs") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::int64_t first = 490'000 + random() % 1'000;
    const std::int64_t end = first + 1 + random() % (round % 2 == 0 ? 60 : 9'000);
    const auto runs = covering_periods(first, end);
    std::int64_t reached = first;
    for (const PeriodRun& run : runs) {
      REQUIRE(
          (run.first_hour == reached && run.first_hour % run.hours == 0 && run.end_hour % run.hours == 0));
      REQUIRE((run.end_hour - run.first_hour) / run.hours < 48);
      reached = run.end_hour;
    }
    REQUIRE((reached == end && runs.size() <= 7));
  }
}

TEST_CASE("a record counts once for each rule, however many fields it objects to") {
  using gate::Action;
  Tallies tallies;
  tallies.add({.verdict = gate::Verdict::quarantined,
               .findings = {{"required", "title", Action::quarantine},
                            {"required", "content", Action::quarantine},
                            {"entities", "title", Action::fix},
                            {"copyright", "content", Action::flag}},
               .labels = {.type = "news"},
               .checked_ms = 25 * hour_ms});
  const auto rows = tallies.rows();
  CHECK(rows.at({Dimension::rule, 1, 25, "required"}) == Counts{1, 0, 0, 1, 0, 0, 25 * hour_ms});
  CHECK(rows.at({Dimension::rule, 384, 0, "copyright"}) == Counts{1, 0, 1, 0, 0, 0, 25 * hour_ms});
  CHECK(rows.at({Dimension::type, 24, 24, "news"}) == Counts{1, 1, 0, 1, 0, 0, 25 * hour_ms});
}

TEST_CASE("the stored text and the changes together give the judged record") {
  const StoredRecord stored{.text = R"({"title":"","extra":[1,2]})",
                            .type = "note",
                            .position = "file:1",
                            .amendments = {.edits = R"({"title":"mended"})", .is_recheck = true}};
  const Inspection inspection = inspect_record(small_gate(), stored, 0);
  CHECK(inspection.is_accepted());
  CHECK(inspection.labels.owner == "lin");
  CHECK_FALSE(object_in(inspection.changes).contains("extra"));
  CHECK(overlaid(object_in(stored.text), object_in(inspection.changes)) ==
        judge(small_gate(), submission_of(stored)).record);
  CHECK(inspection.stable_id ==
        inspect_record(small_gate(), {.text = "{}", .position = "file:1"}, 9).stable_id);
}

TEST_CASE("a person can force a record past the rules, but not what is no record of a known type") {
  const Amendments forced{.defaults = R"({"collector_id":"spider"})", .is_recheck = true, .is_forced = true};
  CHECK(inspect_record(small_gate(), {.text = "{}", .type = "note", .amendments = forced}, 0).is_accepted());
  for (const StoredRecord& stored :
       {StoredRecord{.text = "{}", .type = "gossip", .amendments = forced},
        StoredRecord{.text = "{cut", .problem = "not JSON", .type = "note", .amendments = forced}}) {
    const Inspection inspection = inspect_record(small_gate(), stored, 0);
    CHECK_FALSE(inspection.is_accepted());
    CHECK(inspection.labels.collector == "spider");
  }
}

TEST_CASE("a lane holds one window of claims, and ignores receipts for others") {
  PushLane lane("out", 2);
  CHECK((lane.admit({TaskKind::push, 1}, start) && lane.admit({TaskKind::push, 2}, start)));
  CHECK_FALSE(lane.admit({TaskKind::push, 3}, start));
  CHECK(lane.wanted(start) == 0);
  CHECK_FALSE(lane.settle({{TaskKind::push, 1, 99}}, start));
  CHECK(lane.settle({{TaskKind::push, 1}}, start));
  CHECK(lane.wanted(start) == 1);
  lane.note_woken(1, start);
  CHECK(lane.wanted(start) == 0);
  CHECK(lane.wanted(start + 2s) == 1);
}

TEST_CASE("an outage costs no attempt, and one probe at a time looks for its end") {
  PushLane lane("out", 8);
  CHECK(ends_as<outcome::Deferred>(lane, 1, Delivery::outage));
  CHECK_FALSE(lane.admit({TaskKind::push, 2}, start));
  CHECK(lane.wanted(start + 1s) == 1);
  CHECK(ends_as<outcome::Deferred>(lane, 2, Delivery::outage, start + 1h));
  CHECK(ends_as<outcome::Done>(lane, 3, Delivery::accepted, start + 1h + 5s));
  CHECK(lane.wanted(start + 2h) == 8);
}

TEST_CASE("a 500 is the record's fault only while others get through") {
  PushLane lane("out", 8);
  for (int round = 0; round < 3; ++round) {
    CHECK(ends_as<outcome::Deferred>(lane, 1, Delivery::doubtful));
    CHECK(ends_as<outcome::Done>(lane, 2, Delivery::accepted));
  }
  CHECK(ends_as<outcome::Failed>(lane, 1, Delivery::doubtful));
  for (int round = 0; round < 100; ++round)
    REQUIRE(ends_as<outcome::Deferred>(lane, round % 3, Delivery::doubtful, start + round * 1min));
  CHECK(lane.outage() == "why");
}

TEST_CASE("only a status about the record itself is a refusal") {
  for (const int status : {0, 301, 401, 403, 404, 408, 429, 502, 503})
    CHECK(delivery_of_status(status) == Delivery::outage);
  for (const int status : {400, 413, 422}) CHECK(delivery_of_status(status) == Delivery::refused);
}

}  // namespace
}  // namespace winnow::records

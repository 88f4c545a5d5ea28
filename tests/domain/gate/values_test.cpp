#include <catch2/catch.hpp>

#include "domain/gate/check.hpp"
#include "domain/gate/judgement.hpp"

using namespace winnow;

namespace {

/// For a record that was gathered at 2025-03-10 08:00:00.
std::string time_in(std::string_view written) {
  static const gate::TimeZone zone = *gate::TimeZone::named("UTC");
  const auto reading = gate::read_time(written, {.gate_zone = &zone, .gathered = 1'741'593'600});
  return reading.wall_time ? gate::format_wall_time(*reading.wall_time) : "unread";
}

}  // namespace

TEST_CASE("only the word next to a clock names its part of the day") {
  CHECK(time_in("2025-03-09 来源：江城晚报 08:30") == "2025-03-09 08:30:00");
  CHECK(time_in("下午茶周刊 08:30 2025-03-09") == "2025-03-09 08:30:00");
  CHECK(time_in("2025年3月9日 下午 3:05") == "2025-03-09 15:05:00");
  CHECK(time_in("2025年3月9日傍晚5点半") == "2025-03-09 17:30:00");
  CHECK(time_in("2025年3月9日 晚间8点") == "2025-03-09 20:00:00");
  CHECK(time_in("2025年3月9日 晚上20:15") == "2025-03-09 20:15:00");
  CHECK(time_in("2025年3月9日 晚上12点") == "2025-03-10 00:00:00");
  CHECK(time_in("2025年3月9日 夜里2点") == "2025-03-09 02:00:00");
  CHECK(time_in("2025年3月9日 凌晨12:10") == "2025-03-09 00:10:00");
  CHECK(time_in("2025年3月9日 中午1点") == "2025-03-09 13:00:00");
  CHECK(time_in("March 9, 2025 12:10 AM") == "2025-03-09 00:10:00");
  CHECK(time_in("March 9, 2025 6pm") == "2025-03-09 18:00:00");
}

TEST_CASE("every part of a time ago counts") {
  CHECK(time_in("1小时20分钟前") == "2025-03-10 06:40:00");
  CHECK(time_in("发表于1天3小时5分钟前") == "2025-03-09 04:55:00");
  CHECK(time_in("2 days, 3 hours ago") == "2025-03-08 05:00:00");
  CHECK(time_in("an hour and 5 minutes ago") == "2025-03-10 06:55:00");
  CHECK(time_in("1个半小时前") == "2025-03-10 06:30:00");
  CHECK(time_in("半小时前") == "2025-03-10 07:30:00");
  CHECK(time_in("两个半小时前") == "unread");
  CHECK(time_in("5 min, 2 hours ago") == "2025-03-10 06:00:00");  // The first is its reading time.
  CHECK(time_in("大前天 10:00") == "2025-03-07 10:00:00");
  CHECK(time_in("刚刚") == "2025-03-10 08:00:00");
}

TEST_CASE("a number reads as people write it") {
  const boost::json::object record{{"pay", 8000.5}, {"id", 12.0}, {"stamp", 1741514400.25}};
  CHECK(gate::field_text(record, "pay") == "8000.5");
  CHECK(gate::field_text(record, "id") == "12");
  CHECK(time_in(gate::field_text(record, "stamp")) == "2025-03-09 10:00:00");
}

TEST_CASE("a line loses a terminal's codes whole") {
  const gate::Field field;
  const gate::Surroundings record;
  const auto objection = gate::checks::single_line({})(
      {"夜间\x1b[01;31m\x1b[K开放\x1b[m\x1b[K [0m]", gate::Subject::Shape::scalar, field, {}, record});
  REQUIRE(objection);
  CHECK(objection->repaired == "夜间开放 [0m]");
}

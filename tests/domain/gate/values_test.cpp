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
  CHECK(time_in("两个半小时前") == "2025-03-10 05:30:00");
  CHECK(time_in("5 min, 2 hours ago") == "2025-03-10 06:00:00");  // The first is its reading time.
  CHECK(time_in("大前天 10:00") == "2025-03-07 10:00:00");
  CHECK(time_in("刚刚") == "2025-03-10 08:00:00");
}

TEST_CASE("the words around a time are read with it") {
  const auto [written, time] = GENERATE(table<std::string, std::string>({
      {"2025/3/9 03:05:09 下午", "2025-03-09 15:05:09"},
      {"2025/3/9 12:05:09 上午", "2025-03-09 00:05:09"},
      {"2025/3/9 PM 3:05", "2025-03-09 15:05:00"},
      {"2025年3月9日 半夜11点", "2025-03-09 23:00:00"},
      {"2025年3月9日 深夜1:30", "2025-03-09 01:30:00"},
      {"2025年3月9日 8:15 晚报", "2025-03-09 08:15:00"},
      {"北京时间2025-03-09 18:00", "2025-03-09 10:00:00"},
      {"纽约时间2025-01-09 18:00", "2025-01-09 23:00:00"},
      {"2024年7月9日 18:00（美国东部夏令时）", "2024-07-09 22:00:00"},
      {"当地时间2025年3月9日 18:00", "unread"},
      {"2025-03-09 18:00 北京时报", "2025-03-09 18:00:00"},
      {"2025-03-09 18:00 CNET科技", "2025-03-09 18:00:00"},
      {"2025-03-09 18:00 FT Chinese", "2025-03-09 18:00:00"},
      {"2025-03-09 18:00 IST Wire", "unread"},
      {"发布于 3-9 江苏", "2025-03-09 00:00:00"},
      {"03-09 来自安卓", "2025-03-09 00:00:00"},
      {"page 1/2", "unread"},
      {"2025/3/9 上午12:30:00", "2025-03-09 00:30:00"},
      {"2025年3月9日上午12点", "2025-03-09 12:00:00"},
      {"Sun, 9 Mar 2025 10:11 -0500", "2025-03-09 15:11:00"},
      {"2025-03-09 10:11 -05:00", "2025-03-09 15:11:00"},
      {"2025-03-09 10:11-05:00", "unread"},
      {"2025-03-09 09:00-11:00", "2025-03-09 09:00:00"},
      {"March 9, 2025 3.05pm", "2025-03-09 15:05:00"},
      {"2025-03-09 3.05.10 p.m.", "2025-03-09 15:05:10"},
      {"2025年3月9日 下午 星期日 3:05", "2025-03-09 15:05:00"},
      {"2025-03-09 15h05", "2025-03-09 15:05:00"},
      {"2025-03-09 12点赞", "2025-03-09 00:00:00"},
      {"2025-03-09 12点赞 10:11", "2025-03-09 10:11:00"},
      {"2025-03-09 10:11点赞", "2025-03-09 10:11:00"},
      {"昨天 5点赞", "2025-03-09 00:00:00"},
      {"2025-03-09 时长 03:25", "2025-03-09 00:00:00"},
      {"印尼时间2025年3月9日10:11", "unread"},
      {"巴基斯坦时间2025年3月9日10:11", "unread"},
      {"开罗时间：2025-03-09 10:11", "unread"},
      {"中部时间2025年3月9日10:11", "unread"},
      {"推送时间2025年3月9日10:11", "2025-03-09 10:11:00"},
      {"GMT+8 2025-03-09 10:11", "2025-03-09 02:11:00"},
      {"EST 2025-03-09 10:11", "2025-03-09 15:11:00"},
      {"10:11 2025-03-09 JST", "2025-03-09 01:11:00"},
      {"March 8, 2025 3:05 PM Eastern Time", "2025-03-08 20:05:00"},
      {"March 8, 2025 3:05 PM Eastern", "unread"},
      {"March 8, 2025 3:05 PM Moscow time", "unread"},
      {"March 8, 2025 3:05 PM Australian Eastern Standard Time", "unread"},
      {"Publish time: 2025-03-09 10:11", "2025-03-09 10:11:00"},
      {"二十五分钟前", "2025-03-10 07:35:00"},
      {"两三天前", "unread"},
      {"二零二五年三月九日下午三点十五分", "2025-03-09 15:15:00"},
      {"2025年3月9日 十点读书", "2025-03-09 00:00:00"},
      {"昨夜11:20", "2025-03-09 23:20:00"},
      {"今晨六点半", "2025-03-10 06:30:00"},
      {"2025-03-08 09:00 最后修改：2025-03-09 10:00", "2025-03-08 09:00:00"},
      {"Updated March 9, 2025 10:00 Published March 8, 2025 9:00", "2025-03-08 09:00:00"},
      {"来源：江城 更新于 2025-03-09 10:00", "2025-03-09 10:00:00"},
      {"2025-03-09 10:00 更新 2025-03-08 09:00 发布", "unread"},
  }));
  CAPTURE(written);
  CHECK(time_in(written) == time);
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

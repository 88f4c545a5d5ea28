#include "domain/gate/time_zone.hpp"

#include <re2/re2.h>
#include <unicode/timezone.h>

#include <chrono>
#include <memory>

namespace winnow::gate {

std::optional<TimeZone> TimeZone::named(const std::string& name) {
  static const RE2 offset(R"((?:UTC)?([+-]\d.*))");
  std::string id = name;
  if (std::string hours; RE2::FullMatch(name, offset, &hours)) id = "GMT" + hours;
  // ICU knows old three-letter names, and would put "CST" in Chicago.
  if (id.size() <= 3 && id != "UTC" && id != "GMT") return std::nullopt;
  const std::shared_ptr<const icu::TimeZone> rules(
      icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(id)));
  if (*rules == icu::TimeZone::getUnknown()) return std::nullopt;
  TimeZone zone;
  zone.offset_ = [rules](std::int64_t seconds, bool is_wall_time) {
    std::int32_t standard_ms = 0;
    std::int32_t summer_ms = 0;
    UErrorCode status = U_ZERO_ERROR;
    rules->getOffset(static_cast<UDate>(seconds) * 1000, is_wall_time, standard_ms, summer_ms, status);
    return (standard_ms + summer_ms) / 1000;
  };
  return zone;
}

std::string format_wall_time(std::int64_t wall_time) {
  using namespace std::chrono;
  const sys_seconds time{seconds(wall_time)};
  const year_month_day date{floor<days>(time)};
  const hh_mm_ss clock{time - floor<days>(time)};
  std::string text = "0000-00-00 00:00:00";
  const auto put = [&](std::size_t last_digit, std::uint64_t value) {
    for (std::size_t at = last_digit + 1; at > 0 && value > 0; value /= 10) text[--at] += value % 10;
  };
  put(3, static_cast<int>(date.year()));
  put(6, static_cast<unsigned>(date.month()));
  put(9, static_cast<unsigned>(date.day()));
  put(12, clock.hours().count());
  put(15, clock.minutes().count());
  put(18, clock.seconds().count());
  return text;
}

}  // namespace winnow::gate

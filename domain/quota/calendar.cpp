#include "domain/quota/calendar.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <ctime>

#include "domain/gate/time_zone.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::quota {
namespace {

constexpr std::int64_t seconds_a_week = 7 * seconds_a_day;

std::int64_t within(std::int64_t value, std::int64_t cycle) {
  return (value % cycle + cycle) % cycle;
}

std::int64_t weekday(const std::string& name) {
  return std::string_view("montuewedthufrisatsun").find(name) / 3;
}

std::int64_t time_of_day(const std::string& clock) {
  return std::stoi(clock) * 3'600 + std::stoi(clock.substr(clock.size() - 2)) * 60;
}

}  // namespace

std::string day_name(std::int64_t local) {
  return gate::format_wall_time(local).substr(0, 10);
}

bool is_time_zone(std::string_view zone) {
  return zone.empty() || gate::TimeZone::named(std::string(zone));
}

std::int64_t local_time(std::string_view zone, std::int64_t unix_seconds) {
  if (!zone.empty()) return gate::TimeZone::named(std::string(zone)).value().wall_time(unix_seconds);
  const std::time_t time = unix_seconds;
  std::tm parts{};
  return unix_seconds + localtime_r(&time, &parts)->tm_gmtoff;
}

bool WorkingHours::add(std::string_view period) {
  static const RE2 form(fmt::format(R"((?:{0}(?:\s*-\s*{0})?)?\s*(?:{1}\s*-\s*{1})?)",
                                    "(mon|tue|wed|thu|fri|sat|sun)",
                                    R"(((?:[01]?\d|2[0-3]):[0-5]\d|24:00))"));
  std::string first_day, last_day, opens, closes;
  if (!RE2::FullMatch(text::ascii_lower(text::trim(period)), form, &first_day, &last_day, &opens, &closes) ||
      (first_day.empty() && opens.empty())) {
    return false;
  }
  const std::int64_t first = first_day.empty() ? 0 : weekday(first_day);
  const std::int64_t last = first_day.empty() ? 6 : last_day.empty() ? first : weekday(last_day);
  const std::int64_t start = opens.empty() ? 0 : time_of_day(opens);
  const std::int64_t length = opens.empty() ? 0 : within(time_of_day(closes) - start, seconds_a_day);
  for (std::int64_t day = first; day <= first + within(last - first, 7); ++day) {
    periods_.push_back({day * seconds_a_day + start, length == 0 ? seconds_a_day : length});
  }
  return true;
}

std::int64_t WorkingHours::seconds_until_open(std::int64_t local) const {
  const std::int64_t from_monday = local + 3 * seconds_a_day;  // 1970 began on a Thursday.
  std::int64_t wait = periods_.empty() ? 0 : seconds_a_week;
  for (const Period& period : periods_) {
    const std::int64_t elapsed = within(from_monday - period.start, seconds_a_week);
    wait = std::min(wait, elapsed < period.length ? 0 : seconds_a_week - elapsed);
  }
  return wait;
}

}  // namespace winnow::quota

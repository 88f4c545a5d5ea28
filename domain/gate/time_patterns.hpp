#pragma once

#include <re2/re2.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "domain/gate/rule_base.hpp"
#include "domain/reasons/reason.hpp"

// The ways in which sites write dates and clocks. `plain` is lower-case text with plain spaces.
namespace winnow::gate::time_patterns {

constexpr std::int64_t minute = 60;
constexpr std::int64_t hour = 60 * minute;
constexpr std::int64_t day = 24 * hour;

struct Date {
  int year = 0;  ///< 0 if the text has none.
  int month = 0;
  int day = 0;
};

/// A date, and the text around it.
struct DateMatch {
  Date date;
  std::string before;
  std::string after;
  Reason problem;
};

struct Clock {
  std::int64_t seconds = 0;
  std::optional<std::int64_t> utc_offset;
  std::string zone_name;  ///< One that means different things around the world.
  bool valid = true;
};

inline Clock clock_at(int hours, int minutes, int seconds) {
  return {.seconds = hours * hour + minutes * minute + seconds,
          .valid = hours < 24 && minutes < 60 && seconds < 60};
}

inline int number(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

/// RE2 fails several times faster when it has nothing to capture, and most patterns here fail.
template <typename... Parts>
bool reads(const std::string& plain, const RE2& pattern, Parts*... parts) {
  return RE2::FullMatch(plain, pattern) && RE2::FullMatch(plain, pattern, parts...);
}

struct Stamp {
  Date date;
  std::optional<Clock> clock;
};

/// Most times are "2025-03-09 18:05:00", a shorter form of it, or that after a label. They need no pattern.
std::optional<Stamp> read_usual(std::string_view written, DateOrder order);

std::optional<DateMatch> find_date(const std::string& plain, DateOrder order);

std::optional<Clock> find_clock(const std::string& plain);

/// For a clock that no zone follows: takes one from the text before or after its date.
void read_distant_zone(Clock& clock, const std::string& before, const std::string& after);

}  // namespace winnow::gate::time_patterns

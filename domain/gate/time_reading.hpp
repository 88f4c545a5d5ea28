#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "domain/gate/rule_base.hpp"
#include "domain/gate/time_zone.hpp"
#include "domain/reasons/reason.hpp"

namespace winnow::gate {

struct TimeContext {
  const TimeZone* gate_zone = nullptr;
  const TimeZone* source_zone = nullptr;  ///< Of times that name none, if that is not the gate's.
  DateOrder order = DateOrder::unknown;
  std::optional<std::int64_t> gathered;  ///< The moment that "yesterday" and a missing year count from.
  /// How far after that a date with no year may lie. A site whose clock runs fast has not published a year
  /// ago.
  std::int64_t seconds_ahead = std::int64_t{12} * 3'600;
  bool is_gathered_a_day = false;  ///< It had no clock, so hours cannot be counted back from it.
};

struct TimeReading {
  std::optional<std::int64_t> wall_time;  ///< In the gate's zone.
  Reason problem;                         ///< Why there is none.
  bool is_day = false;                    ///< The text has no clock.
};

/// A date with no clock is stored as midnight, so midnight may mean any time of that day.
inline std::int64_t last_second_meant(std::int64_t wall_time) {
  constexpr std::int64_t day = 86'400;
  return wall_time % day == 0 ? wall_time + day - 1 : wall_time;
}

/// Finds the one time in a text as sites write it, among labels and names. It never guesses.
TimeReading read_time(std::string_view text, const TimeContext& context);

}  // namespace winnow::gate

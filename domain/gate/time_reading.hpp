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
};

struct TimeReading {
  std::optional<std::int64_t> wall_time;  ///< In the gate's zone.
  Reason problem;                         ///< Why there is none.
};

/// Finds the one time in a text as sites write it, among labels and names. It never guesses.
TimeReading read_time(std::string_view text, const TimeContext& context);

}  // namespace winnow::gate

#pragma once

#include <set>

#include "domain/alerts/alert.hpp"

// Whether a source has fallen silent against its own rhythm.
namespace winnow::alerts {

/// A source has a rhythm once it has sent on this many days.
constexpr std::int64_t min_rhythm_days = 4;

struct Clock {
  std::int64_t now_ms = 0;
  std::int64_t zone_hours = 0;     ///< Ahead of UTC.
  std::set<std::int64_t> watched;  ///< The hours through which Winnow ran and took records.
};

bool is_silent(const History& history, const Clock& clock, std::int64_t min_hours);

}  // namespace winnow::alerts

#pragma once

#include <optional>

#include "domain/alerts/alert.hpp"

// Whether a source's anomaly rate has jumped against its own past.
namespace winnow::alerts {

struct RateOptions {
  std::int64_t min_records = 30;
  std::int64_t min_anomalies = 10;
  double min_rise = 0.10;  ///< Above the usual rate, as a share of all records.
};

/// A source whose last record is older than this has no current rate.
constexpr std::int64_t fresh_hours = 3;

/// Judges the records after `mark`, so that trouble which is over is not found again.
std::optional<Jump> find_jump(const History& history, const Hour& mark, std::int64_t now_ms,
                              const RateOptions& options);

/// Whether an open alert's jump goes on. Moves its mark past records that were as bad.
Sign review_jump(Alert& alert, const History& history, const RateOptions& options);

}  // namespace winnow::alerts

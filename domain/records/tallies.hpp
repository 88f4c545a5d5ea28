#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Statistics are sums over roll-up rows: one for each dimension, value, owner and period.
namespace winnow::records {

struct Inspection;

enum class Dimension { rule, person, collector, site, type };

std::string_view name_of(Dimension dimension);

/// Throws UsageError.
Dimension dimension_named(std::string_view name);

constexpr std::int64_t hour_ms = 3'600'000;

/// The periods' lengths in hours, longest first. Each divides the one before.
inline constexpr std::array<std::int64_t, 4> period_hours{384, 96, 24, 1};

/// Of records. A rule's `seen` counts those that it found something in.
struct Counts {
  std::int64_t seen = 0;
  std::int64_t fixed = 0;
  std::int64_t flagged = 0;
  std::int64_t quarantined = 0;
  std::int64_t parked = 0;
  std::int64_t duplicates = 0;
  std::int64_t last_seen_ms = 0;

  Counts& operator+=(const Counts& other);
  bool operator==(const Counts&) const = default;
};

struct TallyKey {
  Dimension dimension;
  std::int64_t hours;
  std::int64_t first_hour;  ///< Since 1970.
  std::string name;
  std::string owner;

  auto operator<=>(const TallyKey&) const = default;
};

class Tallies {
 public:
  /// A record that `was_seen` before adds only what was found now.
  void add(const Inspection& inspection, bool was_seen = false);

  /// For every length of period. The order is the same on every node, so that their writes cannot deadlock.
  std::map<TallyKey, Counts> rows() const;

 private:
  std::map<TallyKey, Counts> hourly_;
};

/// Periods of one length that start in [first_hour, end_hour).
struct PeriodRun {
  std::int64_t hours;
  std::int64_t first_hour;
  std::int64_t end_hour;
};

/// The fewest periods that make up exactly [first_hour, end_hour).
std::vector<PeriodRun> covering_periods(std::int64_t first_hour, std::int64_t end_hour);

}  // namespace winnow::records

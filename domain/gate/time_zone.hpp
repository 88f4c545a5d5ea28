#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace winnow::gate {

/// Moments are seconds since 1970 in UTC; wall times are the same count on a local clock.
class TimeZone {
 public:
  /// An IANA name such as "Asia/Shanghai", or "GMT+8".
  static std::optional<TimeZone> named(const std::string& name);

  std::int64_t wall_time(std::int64_t moment) const { return moment + offset_(moment, false); }
  std::int64_t moment(std::int64_t wall_time) const { return wall_time - offset_(wall_time, true); }

 private:
  std::function<std::int64_t(std::int64_t seconds, bool is_wall_time)> offset_;
};

/// "2024-05-02 12:00:00".
std::string format_wall_time(std::int64_t wall_time);

}  // namespace winnow::gate

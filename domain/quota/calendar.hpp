#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// `local` times are Unix seconds plus the time zone's offset from UTC.
namespace winnow::quota {

constexpr std::int64_t seconds_a_day = 86'400;

/// Such as "2027-01-31".
std::string day_name(std::int64_t local);

/// Whether it is a name such as "Asia/Shanghai", or an offset such as "+08:00".
bool is_time_zone(std::string_view zone);

/// An empty zone is this machine's.
std::int64_t local_time(std::string_view zone, std::int64_t unix_seconds);

/// When an endpoint may be called. With no periods, always.
class WorkingHours {
 public:
  /// Takes "18:00-09:00", "Sat-Sun" or "Mon-Fri 12:00-14:00". False if the text is none of these.
  bool add(std::string_view period);

  /// 0 during working hours.
  std::int64_t seconds_until_open(std::int64_t local) const;

 private:
  struct Period {
    std::int64_t start;  ///< Seconds from Monday 00:00.
    std::int64_t length;
  };

  std::vector<Period> periods_;
};

}  // namespace winnow::quota

#include "infra/db/clock.hpp"

#include <cmath>
#include <ctime>

namespace winnow::db {
namespace {

std::optional<std::int64_t> wall_seconds(const Cell& time) {
  std::tm parts{};
  const char* rest = time ? strptime(time->c_str(), "%Y-%m-%d", &parts) : nullptr;
  if (rest == nullptr) return std::nullopt;
  if (*rest != '\0' && strptime(rest + 1, "%H:%M:%S", &parts) == nullptr) return std::nullopt;
  return timegm(&parts);
}

}  // namespace

Clock::Clock(Connection& db) {
  constexpr std::int64_t zone_step = 900;
  const auto [now_ms, now] = db.rows<std::int64_t, Cell>("clock_in_zone").at(0);
  now_ms_ = now_ms;
  const std::int64_t seconds = now_ms / 1000;
  const auto ahead = static_cast<double>(wall_seconds(now).value_or(seconds) - seconds);
  zone_seconds_ = std::llround(ahead / zone_step) * zone_step;
}

std::optional<std::int64_t> Clock::ms_of(const Cell& time) const {
  const auto seconds = wall_seconds(time);
  if (!seconds || *seconds <= zone_seconds_) return std::nullopt;
  return (*seconds - zone_seconds_) * 1000;
}

}  // namespace winnow::db

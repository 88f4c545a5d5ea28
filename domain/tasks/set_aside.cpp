#include "domain/tasks/set_aside.hpp"

#include <algorithm>

namespace winnow {
namespace {

using namespace std::chrono_literals;

constexpr std::array<std::chrono::seconds, 6> waits{1s, 4s, 1min, 10min, 2h, 24h};
constexpr int short_waits = 2;
constexpr int most_times = waits.size();
constexpr std::string_view prefix = "model:";

}  // namespace

outcome::Deferred set_aside(const Claim& claim, bool may_be_chance) {
  const int times = std::clamp(claim.times_set_aside + 1, may_be_chance ? 1 : short_waits + 1, most_times);
  return {waits.at(times - 1), set_aside_name(times)};
}

bool is_long_wait(const outcome::Deferred& deferred) {
  return times_set_aside(deferred.waits_on) > short_waits;
}

std::string set_aside_name(int times) {
  return std::string(prefix) + std::to_string(times);
}

std::vector<std::string> set_aside_names() {
  std::vector<std::string> names;
  for (int times = 1; times <= most_times; ++times) names.push_back(set_aside_name(times));
  return names;
}

int times_set_aside(std::string_view waits_on) {
  return waits_on.starts_with(prefix) ? std::clamp(waits_on.back() - '0', 1, most_times) : 0;
}

}  // namespace winnow

#include "domain/quota/share.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace winnow::quota {
namespace {

constexpr double least_want = 0.005;
constexpr double memory_seconds = 3;
constexpr double saturated = 0.9;
constexpr double growth = 1.02;
constexpr double starved = 0.99;
constexpr double fast_growth = 1.15;

}  // namespace

double fair_part(double want, std::span<const Stake> others) {
  if (want <= 0) return 0;
  std::vector<double> wants{want};
  for (const Stake& other : others) {
    if (other.want > 0) wants.push_back(other.want);
  }
  std::ranges::sort(wants);
  double left = 1;
  for (std::size_t served = 0; served < wants.size(); ++served) {
    const double even = left / static_cast<double>(wants.size() - served);
    if (wants[served] >= even) return std::min(want, even);
    left -= wants[served];
  }
  return want + left / static_cast<double>(wants.size());
}

double Share::clock(double now) const {
  return clock_ + part_ * std::max(std::min(now, valid_until_) - clock_at_, 0.0);
}

Stake Share::bid(double now, bool has_work, double unused) {
  // Half a second may hold a single call, so its use is judged over several.
  const double offered = clock(now) - std::exchange(clock_at_bid_, clock(now));
  const double weight = std::min((now - bid_at_) / memory_seconds, 1.0);
  if (offered > 0) busy_ += (std::clamp(1 - unused / offered, 0.0, 1.0) - busy_) * weight;
  if (!has_work) {
    stake_.want = 0;
  } else if (stake_.want == 0) {
    stake_.want = 1;
    busy_ = 1;
    fair_ = 0;  // What the others want is not known yet.
  } else if (busy_ >= saturated) {
    stake_.want = std::min(std::max(stake_.want, part_) * (busy_ > starved ? fast_growth : growth), 1.0);
  } else {
    stake_.want = std::max(std::min(stake_.want, part_) * (1 - (saturated - busy_) * weight * 2), least_want);
  }
  stake_.held = has_work ? within_reach() : 0;
  set_part(std::min(part_, stake_.held), now);
  bid_at_ = now;
  return stake_;
}

void Share::grant(std::span<const Stake> others, double now) {
  free_ = 1;
  for (const Stake& other : others) free_ = std::max(free_ - other.held, 0.0);
  fair_ = fair_part(stake_.want, others);
  set_part(std::min(stake_.held, free_), now);
  valid_until_ = bid_at_ + lease_seconds;
}

bool Share::is_short() const {
  return stake_.held == 0 && within_reach() > least_want / 2;
}

void Share::set_part(double part, double now) {
  clock_ = clock(now);
  clock_at_ = now;
  part_ = part;
}

double Share::within_reach() const {
  return std::min(fair_, free_);
}

}  // namespace winnow::quota

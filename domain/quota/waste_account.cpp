#include "domain/quota/waste_account.hpp"

#include <algorithm>

namespace winnow::quota {
namespace {

constexpr double wasted_share = 0.8;
constexpr double worst_cost_of_row = 3;  // In usual costs, for a reply that runs to its cap.
constexpr double share_left_owing = 0.75;
constexpr double rows_of_a_small_run = 160;
constexpr double packs_to_find_a_bad_row = 4;
constexpr double accounted_rows = 2'000;

}  // namespace

bool WasteAccount::add(const Entry& entry) {
  const double worth = entry.useful * entry.cost_of_row;
  const double waste = std::max(entry.cost - worth, 0.0);
  const double kept = std::min(accounted_rows / std::max(sent_, 1.0), 1.0);
  waste_ = waste_ * kept + waste;
  worth_ = worth_ * kept + worth;
  useful_ = useful_ * kept + entry.useful;
  sent_ = sent_ * kept + entry.sent;
  usual_cost_ = usual_cost_ * kept + entry.sent * entry.cost_of_row;
  fewest_rows_ = std::max({fewest_rows_, rows_of_a_small_run, packs_to_find_a_bad_row * entry.pack_size});
  // A call that pays its way is no reason to stop.
  if (sent_ == 0 || waste_ <= limit() || waste <= worth * wasted_share / 8) return false;
  waste_ = limit() * share_left_owing;
  return true;
}

bool WasteAccount::can_risk(std::size_t rows) const {
  if (sent_ == useful_ || useful_ >= fewest_rows_) return true;
  return waste_ + rows * worst_cost_of_row * cost_of_row() <= limit() / wasted_share;
}

double WasteAccount::limit() const {
  return wasted_share * std::max(worth_, fewest_rows_ * cost_of_row());
}

}  // namespace winnow::quota

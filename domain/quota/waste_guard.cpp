#include "domain/quota/waste_guard.hpp"

#include <cmath>
#include <utility>

#include "domain/reasons/codes.hpp"

namespace winnow::quota {
namespace {

using providers::Cause;

constexpr double earned_by_answer = 0.25;
constexpr double most_savings = 512;
constexpr std::size_t first_calls = 2;  // And one more for each good one.
constexpr std::size_t rows_to_trust = 128;
constexpr std::size_t rows_of_lone_call = 3;

constexpr std::size_t good_packs_to_grow = 6;  // Eight times as many after each size that failed.
constexpr std::size_t pauses_to_need_person = 3;
constexpr double longest_free_pause_seconds = 10;
constexpr double longest_paid_pause_seconds = 3'600;
constexpr double costly_pause_seconds = 600;

constexpr double rows_to_witness = 3;
constexpr double rare_share = 0.02;
constexpr double remembered_rows = 5'000;

}  // namespace

bool WasteGuard::has_room(double now) const {
  if (is_failing_) return in_flight_ == 0 && paused_for(now) == 0;
  // A lone question costs as much as several in a pack.
  const std::size_t rows_of_call = std::max(size(), rows_of_lone_call);
  if (in_flight_ > 0 && !account_.can_risk((in_flight_ + 1) * rows_of_call)) return false;
  return in_flight_ < first_calls + good_calls_ || good_calls_ * size() >= rows_to_trust;
}

WasteGuard::Ticket WasteGuard::start(std::size_t most) {
  full_size_ = most;
  ++in_flight_;
  return ticket_;
}

void WasteGuard::abandon(Ticket ticket) {
  if (ticket == ticket_) --in_flight_;
}

bool WasteGuard::finish(Ticket ticket, const Result& result, double now) {
  answered_rows_ += result.answered;
  if (!result.reason.empty()) last_failure_ = result.reason;
  if (ticket != ticket_) return false;
  --in_flight_;
  // An answer ends a pause, and the next slip should not start another.
  if (result.answered > 0 && std::exchange(is_failing_, false)) balance_ = -overdraft() / 2;
  balance_ += result.answered * earned_by_answer - result.failed * result.cost_of_each;
  balance_ = std::min(balance_, most_savings);
  if (balance_ >= 0) pauses_ = 0;

  if (result.failed == 0 || balance_ >= -overdraft()) {
    if (result.answered * 4 >= result.sent * 3 && (result.is_first_try || result.sent == size())) {
      ++good_calls_;
      count_good_rows(size());
    }
    return false;
  }
  if (size() == 1) {
    pause(result, now);
    return false;
  }
  const bool was_trial = last_good_size_.has_value();
  failed_trials_ += was_trial ? 1 : 0;
  resize(std::exchange(last_good_size_, std::nullopt).value_or(1));
  return !was_trial;
}

void WasteGuard::canary_failed(const Result& result, double now) {
  // A model that has earned its keep is allowed a slip.
  balance_ -= overdraft() / 4;
  if (balance_ < 0 && paused_for(now) == 0) pause(result, now);
}

void WasteGuard::count_batch_answer() {
  ++answered_rows_;
  count_good_rows(1);
}

void WasteGuard::charge(const WasteAccount::Entry& entry, double now) {
  if (!account_.add(entry) || paused_for(now) >= costly_pause_seconds) return;
  // Only a pack can show that the cost is back to normal.
  last_good_size_.reset();
  resize(full_size_);
  is_failing_ = true;
  pauses_ = std::max(pauses_, pauses_to_need_person);
  paused_until_ = now + costly_pause_seconds;
  cause_ = Cause::unusable;
  reason_ = {Code::advised, Reason(Code::cost_doubled, last_failure_), Reason(Code::advice_cost_doubled)};
}

bool WasteGuard::is_rare(bool was_counted_before) {
  if (answered_rows_ > remembered_rows) {
    failing_rows_ *= remembered_rows / answered_rows_;
    answered_rows_ = remembered_rows;
  }
  failing_rows_ += was_counted_before ? 0 : 1;
  return !is_failing_ && (was_counted_before || answered_rows_ >= rows_to_witness) &&
         failing_rows_ <= 2 + answered_rows_ * rare_share;
}

bool WasteGuard::needs_person() const {
  const bool may_pass = cause_ == Cause::timeout || cause_ == Cause::stopped_early;
  return is_failing_ && pauses_ >= pauses_to_need_person && !may_pass;
}

/// Enough for one bad row to be found by halving its pack.
double WasteGuard::overdraft() const {
  return 2.0 * size() + 4;
}

void WasteGuard::count_good_rows(std::size_t rows) {
  good_rows_ += rows;
  const std::size_t needed = (good_packs_to_grow << (3 * std::min<std::size_t>(failed_trials_, 5))) * size();
  if (good_rows_ < needed || pauses_ > 0) return;
  if (reduced_size_) {
    last_good_size_ = size();
    resize(2 * size());
  } else {
    last_good_size_.reset();
    failed_trials_ = 0;
  }
}

void WasteGuard::resize(std::size_t size) {
  reduced_size_ = size < full_size_ ? std::optional(size) : std::nullopt;
  ++ticket_;
  balance_ = 0;
  in_flight_ = good_calls_ = good_rows_ = 0;
}

void WasteGuard::pause(const Result& result, double now) {
  last_good_size_.reset();
  resize(1);
  balance_ = -overdraft();
  is_failing_ = true;
  const double longest = result.is_paid ? longest_paid_pause_seconds : longest_free_pause_seconds;
  paused_until_ =
      now + std::min(std::ldexp(1.0, static_cast<int>(std::min<std::size_t>(pauses_++, 20))), longest);
  cause_ = result.cause;
  reason_ = with_advice(result.reason, cause_);
}

}  // namespace winnow::quota

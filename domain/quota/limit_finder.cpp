#include "domain/quota/limit_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace winnow::quota {
namespace {

constexpr double first_slots = 8;
constexpr double starting_growth = 0.2;  // A second, on top of one more call for each success.
constexpr double growth_acceleration = 0.007;
constexpr double top_growth = 0.12;
constexpr double poll_seconds = 0.2;
constexpr double timer_slack_seconds = 0.02;  // A late timer must not slow the pace.

constexpr double calls_a_refusal = 80;  // Keeps throttled calls near 1.25%.
constexpr double least_hold_seconds = 4;
constexpr double allowance_a_second = 0.3;  // So that a tiny quota is probed at all.

constexpr double deepest_cut = 0.7;
constexpr double margin = 0.985;
constexpr double least_pace = 1.0 / 60;
constexpr double peak_memory_seconds = 5;

constexpr double blockade_seconds = 2.5;
constexpr double short_blockade_seconds = 12;
constexpr double transit_seconds = 0.02;  // How much the trips of two calls may differ.
constexpr double least_window_calls = 3;
constexpr double window_burst = 2.5;

}  // namespace

LimitFinder::LimitFinder(std::size_t max_concurrency)
    : max_slots_(max_concurrency),
      slots_(std::min(first_slots, max_slots_)),
      allowance_(2 * calls_a_refusal) {}

double LimitFinder::wait(double now) {
  grow(now);
  if (in_flight_ >= most_in_flight()) {
    holding_ = Holding::slots;
    return poll_seconds;
  }
  double due = pace_ ? next_start_ : now;
  if (window_)
    due = std::max(due, history_.time_of_last(window_->calls - 1) + window_->seconds + transit_seconds);
  if (due <= now) return 0;
  holding_ = Holding::rate;
  return window_ ? std::min(due - now, poll_seconds) : due - now;
}

LimitFinder::Ticket LimitFinder::start(double now, double tokens) {
  grow(now);
  mean_tokens_ += (tokens - mean_tokens_) / std::min<double>(history_.next_ticket() + 1, 200);
  const double weight = counts_tokens_ && mean_tokens_ > 0 ? tokens / mean_tokens_ : 1;
  if (pace_) next_start_ = std::max(next_start_, now - timer_slack_seconds) + weight / *pace_;
  allowance_ = std::min(allowance_ + 1, 2 * calls_a_refusal);
  return history_.add({now, static_cast<float>(weight), static_cast<std::uint32_t>(++in_flight_)});
}

void LimitFinder::succeeded(double now) {
  if (starting_ && 2 * in_flight_ >= most_in_flight()) slots_ = std::min(slots_ + 1, max_slots_);
  end_call(now);
}

void LimitFinder::failed(double now) {
  end_call(now);
}

// A server that queues calls never throttles: it only answers too late.
void LimitFinder::timed_out(Ticket ticket, double now) {
  end_call(now);
  if (ticket < first_since_cut_) return;
  slots_ = std::max(1.0, slots_ * deepest_cut);
  hold_still(now);
}

void LimitFinder::throttled(Ticket ticket, double now, bool about_tokens, double retry_after) {
  end_call(now);
  counts_tokens_ = counts_tokens_ || about_tokens;
  const Call* refused = history_.mark_refused(ticket);
  if (refused == nullptr || ticket < first_since_cut_) return;

  // While nothing passes at all, as in an outage, slowing down further would teach nothing.
  if (starting_ || history_.passed(refused_at_, refused->time) > 0) {
    allowance_ = std::max(allowance_ - calls_a_refusal, -1.5 * calls_a_refusal);
    if (!learn_window(*refused) && !learn_concurrency(*refused, ticket)) learn_pace(*refused, now);
    blocked_since_ = refused->time;
    refusals_in_a_row_ = 1;
  } else {
    ++refusals_in_a_row_;
    if (window_) window_->calls = std::min(window_->calls, calls_before(refused->time, window_->seconds));
    if (window_ && window_->calls < least_window_calls) leave_window();
  }
  if (pace_) next_start_ = std::max(next_start_, now + 1 / *pace_);
  refused_at_ = refused->time;
  blocked_until_ = refused->time + retry_after;
  hold_still(now);
}

void LimitFinder::forget() {
  pace_.reset();
  window_.reset();
  ceiling_.reset();
  slots_ = std::min(slots_, std::max<double>(in_flight_, first_slots));
  starting_ = true;
}

bool LimitFinder::learn_window(const Call& refused) {
  const double seconds = window_ ? window_->seconds : suspected_window(refused);
  const double calls = calls_before(refused.time, seconds);
  // A window never lets a call pass when it is as full as it was for the refused one.
  const double fullest =
      history_.fullest_window(refused.time - peak_memory_seconds, refused.time, seconds - transit_seconds);
  const bool fits =
      !starting_ && calls >= least_window_calls && calls + (counts_tokens_ ? 1.5 : 0) >= fullest;
  const bool repeats = std::exchange(last_full_second_, fits ? std::round(calls) : 0) == std::round(calls);
  if (!fits || (!window_ && seconds == 1 && !repeats)) {
    if (window_) leave_window();
    return false;
  }
  window_ = {seconds, window_ ? std::min(calls, std::floor(window_->calls)) : calls};
  pace_after_cut_ = window_->calls / seconds;
  pace_ = window_burst * pace_after_cut_;
  slots_ = max_slots_;
  return true;
}

double LimitFinder::suspected_window(const Call& refused) const {
  const double blockade = blocked_until_ - blocked_since_;
  if (starting_ || blockade < std::max(blockade_seconds, 4 / pace_.value_or(4))) return 1;
  // A limit on concurrency that falls blocks too, until enough calls have ended.
  if (blockade <= short_blockade_seconds && refused.time < concurrency_seen_at_ + 120) return 1;
  const double calls = calls_before(refused.time, 10);
  return blockade <= short_blockade_seconds &&
                 std::abs(calls_before(blocked_since_, 10) - calls) <= 1 + calls / 50
             ? 10
             : 60;
}

double LimitFinder::calls_before(double time, double seconds) const {
  return history_.passed(time - seconds - transit_seconds, time);
}

void LimitFinder::leave_window() {
  window_.reset();
  pace_ = pace_after_cut_;
}

bool LimitFinder::learn_concurrency(const Call& refused, Ticket ticket) {
  // Replies on their way back make our count of calls in flight a little higher than the provider's.
  const std::size_t room = refused.level - 1;
  const std::size_t slack = 1 + room / 32;
  const bool at_peak =
      room > 0 && room + slack >= history_.highest_level(refused.time - peak_memory_seconds, ticket);
  const bool fell = ceiling_ && room < *ceiling_;
  const bool is_known = at_peak && ceiling_ && room + slack >= *ceiling_ && !(fell && ceiling_fell_) &&
                        (room <= *ceiling_ + slack || !pace_);
  ceiling_fell_ = fell;
  ceiling_ = at_peak ? std::optional(room) : std::nullopt;
  slots_ = is_known ? room : std::min(max_slots_, std::max(slots_, 2.0 * refused.level));
  if (!is_known) return false;
  pace_.reset();
  concurrency_seen_at_ = refused.time;
  return true;
}

// The provider's bucket was empty at both refusals, so what passed between them is what it refills.
void LimitFinder::learn_pace(const Call& refused, double now) {
  const double from = starting_ ? std::max(refused.time - 3, history_.oldest_time() - 1e-6) : refused_at_;
  double pace = history_.passed(from, now) / std::max(refused.time - from, starting_ ? 1 : 1e-3);
  if (pace_) {
    // If we were far too slow, the bucket overflowed in between, and it refills faster than that.
    pace += std::max(pace - pace_after_cut_ / margin, 0.0);
    pace = std::clamp(pace, *pace_ * deepest_cut, *pace_);
  }
  pace_ = pace_after_cut_ = pace > 0 ? std::max(pace * margin, least_pace) : 1;
}

void LimitFinder::hold_still(double now) {
  starting_ = false;
  first_since_cut_ = history_.next_ticket();
  probing_from_ = now + least_hold_seconds;
}

void LimitFinder::end_call(double now) {
  grow(now);
  --in_flight_;
}

void LimitFinder::grow(double now) {
  const double elapsed = now - std::exchange(updated_at_, now);
  allowance_ = std::min(allowance_ + elapsed * allowance_a_second, 2 * calls_a_refusal);
  if (allowance_ < 0) probing_from_ = std::max(probing_from_, now);
  const double growth =
      starting_ ? starting_growth : std::clamp((now - probing_from_) * growth_acceleration, 0.0, top_growth);
  const double factor = std::min(std::exp(growth * elapsed), 1.1);
  if (holding_ == Holding::slots) slots_ = std::min(slots_ * factor, max_slots_);
  if (holding_ == Holding::rate && pace_) *pace_ *= factor;
  if (holding_ == Holding::rate && window_) window_->calls *= factor;
  holding_ = Holding::nothing;
}

}  // namespace winnow::quota

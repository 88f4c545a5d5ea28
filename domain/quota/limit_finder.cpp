#include "domain/quota/limit_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace winnow::quota {
namespace {

constexpr double first_slots = 8;
constexpr double starting_growth = 0.2;  // A second, on top of one more call for each success.
constexpr double growth_acceleration = 0.008;
constexpr double top_growth = 0.12;
constexpr double poll_seconds = 0.2;
constexpr double timer_slack_seconds = 0.02;  // A late timer must not slow the pace.

constexpr double calls_a_refusal = 105;  // Keeps throttled calls near 1%.
constexpr double least_hold_seconds = 4;
constexpr double allowance_a_second = 0.3;  // So that a tiny quota is probed at all.

constexpr double deepest_cut = 0.7;
constexpr double margin = 0.985;
constexpr double least_pace = 1.0 / 60;
constexpr double least_share_of_minute = 0.4;
constexpr double peak_memory_seconds = 5;

constexpr double blockade_seconds = 2.5;
constexpr double transit_seconds = 0.02;  // How much the trips of two calls may differ.
constexpr double least_window_calls = 3;
constexpr double window_burst = 2.5;

}  // namespace

LimitFinder::LimitFinder(std::size_t max_concurrency)
    : max_slots_(max_concurrency),
      slots_(std::min(first_slots, max_slots_)),
      allowance_(2 * calls_a_refusal) {}

void LimitFinder::set_max_concurrency(std::size_t calls) {
  // If only the old maximum held it back, the new one is to be found quickly.
  starting_ |= slots_ == max_slots_ && calls > max_slots_ && !pace_;
  max_slots_ = calls;
  slots_ = std::min(slots_, max_slots_);
}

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
  const Call call{now, static_cast<float>(tokens), static_cast<std::uint32_t>(++in_flight_)};
  if (pace_)
    next_start_ = std::max(next_start_, now - timer_slack_seconds) + history_.weight_of(call) / *pace_;
  allowance_ = std::min(allowance_ + 1, 2 * calls_a_refusal);
  return history_.add(call);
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

void LimitFinder::throttled(Ticket ticket, double now, bool about_tokens) {
  end_call(now);
  if (about_tokens) history_.weigh_by_tokens();
  const Call* refused = history_.mark_refused(ticket);
  if (refused == nullptr || ticket < first_since_cut_) return;

  // While nothing passes at all, as in an outage, slowing down further would teach nothing.
  const bool is_news = starting_ || history_.passed(refused_at_, refused->time) > 0;
  const bool was_probe = window_ && window_->calls > pace_after_cut_ * window_->seconds + 0.5;
  if (is_news || was_probe) allowance_ = std::max(allowance_ - calls_a_refusal, -1.5 * calls_a_refusal);
  if (is_news) {
    const bool is_concurrency = !window_ && learn_concurrency(*refused, ticket);
    if (!is_concurrency && !learn_window(*refused)) learn_pace(*refused, now);
  } else if (window_) {
    // Refused though the window has emptied a little: its limit has fallen, and by how much is unknown.
    const double share = was_probe || refusals_in_a_row_ < 2 ? 1 : 0.9;
    window_->calls = std::min(window_->calls, calls_before(refused->time, window_->seconds) * share);
    if (window_->calls < least_window_calls) leave_window();
  }
  refusals_in_a_row_ = is_news || was_probe ? 1 : refusals_in_a_row_ + 1;
  if (pace_) next_start_ = std::max(next_start_, now + 1 / *pace_);
  refused_at_ = refused->time;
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
  if (window_) {
    // One misfit can be two calls that overtook each other, and a long window is slow to find again.
    const bool misfits = excess_passed(refused, window_->seconds) > window_->tolerance;
    const bool is_forgiven = !std::exchange(window_->misfitted, misfits) && window_->seconds > 1;
    if (misfits && !is_forgiven) leave_window();
  }
  for (Suspicion& suspicion : suspicions_) {
    const double calls = calls_before(refused.time, suspicion.seconds);
    // Counts are rough when calls overtake each other or differ in size. A bucket would pass for a window
    // if we allowed for that, but no bucket lets nothing pass for so long.
    const double from = suspicion.since + transit_seconds;
    const double until = from + std::max(blockade_seconds, 8 * suspicion.seconds / std::max(calls, 1.0));
    const bool blocked =
        until - from < suspicion.seconds && until < refused.time && history_.passed(from, until) < 2;
    const double tolerance = blocked && calls > 20 ? 2 + calls / 100 : history_.weighs_tokens() ? 0.7 : 0.1;
    const bool repeats = calls >= least_window_calls && std::abs(calls - suspicion.calls) <= tolerance &&
                         std::max(suspicion.excess, excess_passed(refused, suspicion.seconds)) <= tolerance;
    // Our own back-off after refusals also makes bursts that repeat, at a far lower rate than lately.
    if (!repeats || calls / suspicion.seconds < least_share_of_minute * minute_rate(refused.time)) {
      suspicion = {suspicion.seconds, calls, excess_passed(refused, suspicion.seconds), refused.time};
    } else if (!window_ &&
               history_.passed(suspicion.since, refused.time) >= (blocked ? 1 : least_window_calls + 1)) {
      window_ = {suspicion.seconds, calls, tolerance};
    }
  }
  if (!window_) return false;
  window_->calls = std::min(calls_before(refused.time, window_->seconds), window_->calls);
  pace_after_cut_ = window_->calls / window_->seconds;
  pace_ = window_burst * pace_after_cut_;
  slots_ = max_slots_;
  return true;
}

// A window never lets a call pass when it is as full as it was for the refused one.
double LimitFinder::excess_passed(const Call& refused, double seconds) const {
  return history_.fullest_window(refused.time - peak_memory_seconds, refused.time,
                                 seconds - transit_seconds) -
         calls_before(refused.time, seconds);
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
  // With far fewer in flight than lately, some other limit has just reopened.
  const bool is_plausible = 4 * room >= history_.highest_level(refused.time - 60, ticket);
  const bool fell = ceiling_ && room < *ceiling_;
  const bool is_known = at_peak && is_plausible && ceiling_ && room + slack >= *ceiling_ &&
                        !(fell && ceiling_fell_) && (room <= *ceiling_ + slack || !pace_);
  ceiling_fell_ = fell;
  ceiling_ = at_peak ? std::optional(room) : std::nullopt;
  slots_ = is_known ? room : std::min(max_slots_, std::max(slots_, 2.0 * refused.level));
  if (is_known) pace_.reset();
  return is_known;
}

// The provider's bucket was empty at both refusals, so what passed between them is what it refills.
void LimitFinder::learn_pace(const Call& refused, double now) {
  // At first, or after an outage, only the last few seconds tell anything.
  const double earliest = starting_ ? history_.oldest_time() - 1e-6 : refused_at_;
  const double from = starting_ || refusals_in_a_row_ > 4 ? std::max(refused.time - 3, earliest) : earliest;
  double pace = history_.passed(from, now) / std::max(refused.time - from, starting_ ? 1 : 1e-3);
  if (pace_) {
    // If we were far too slow, the bucket overflowed in between, and it refills faster than that.
    pace += std::max(pace - pace_after_cut_ / margin, 0.0);
    pace = std::clamp(pace, *pace_ * deepest_cut, *pace_);
  }
  // A few refusals at a bad moment must not outweigh what passed in the last minute.
  pace = std::max(pace, minute_rate(refused.time) * (pace_ ? least_share_of_minute : 1));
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
  allowance_ = std::min(allowance_ + elapsed * allowance_a_second / sharers_, 2 * calls_a_refusal);
  if (allowance_ < 0) probing_from_ = std::max(probing_from_, now);
  const double growth =
      starting_ ? starting_growth
                : std::clamp((now - probing_from_) * growth_acceleration / sharers_, 0.0, top_growth);
  const double factor = std::min(std::exp(growth * elapsed), 1.1);
  if (holding_ == Holding::slots) slots_ = std::min(slots_ * factor, max_slots_);
  if (holding_ == Holding::rate && pace_) *pace_ *= factor;
  if (holding_ == Holding::rate && window_) window_->calls *= factor;
  holding_ = Holding::nothing;
}

}  // namespace winnow::quota

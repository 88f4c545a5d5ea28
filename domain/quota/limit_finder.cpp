#include "domain/quota/limit_finder.hpp"

#include <algorithm>
#include <cmath>

namespace winnow::quota {
namespace {

constexpr double first_window = 8;
constexpr double starting_growth = 0.2;  // A second, on top of one more call for each success.
constexpr double growth_acceleration = 0.007;
constexpr double top_growth = 0.12;
constexpr double window_poll_seconds = 0.2;
constexpr double timer_slack_seconds = 0.02;  // A late timer must not slow the pace.

constexpr double calls_a_refusal = 80;  // Keeps throttled calls near 1.25%.
constexpr double least_hold_seconds = 4;
constexpr double allowance_a_second = 0.3;  // So that a tiny quota is probed at all.

constexpr double deepest_cut = 0.7;
constexpr double margin = 0.985;
constexpr double least_pace = 1.0 / 60;
constexpr double peak_memory_seconds = 5;
constexpr double blockade_seconds = 3;

constexpr double minute = 60;
constexpr std::size_t max_history = 20'000;

}  // namespace

LimitFinder::LimitFinder(std::size_t max_concurrency)
    : max_window_(max_concurrency),
      window_(std::min(first_window, max_window_)),
      allowance_(2 * calls_a_refusal) {}

double LimitFinder::wait(double now) {
  grow(now);
  if (in_flight_ >= window()) {
    holding_ = Holding::window;
    return window_poll_seconds;
  }
  if (!pace_ || next_start_ <= now) return 0;
  holding_ = Holding::pace;
  return next_start_ - now;
}

LimitFinder::Ticket LimitFinder::start(double now, double tokens) {
  grow(now);
  mean_tokens_ += (tokens - mean_tokens_) / std::min<double>(next_ticket_ + 1, 200);
  const double weight = counts_tokens_ && mean_tokens_ > 0 ? tokens / mean_tokens_ : 1;
  if (pace_) next_start_ = std::max(next_start_, now - timer_slack_seconds) + weight / *pace_;
  history_.push_back({now, static_cast<float>(weight), static_cast<std::uint32_t>(++in_flight_)});
  while (history_.size() > max_history || history_.front().time < now - 2 * minute) history_.pop_front();
  allowance_ = std::min(allowance_ + 1, 2 * calls_a_refusal);
  return next_ticket_++;
}

void LimitFinder::succeeded(double now) {
  if (starting_ && 2 * in_flight_ >= window()) window_ = std::min(window_ + 1, max_window_);
  end_call(now);
}

void LimitFinder::failed(double now) {
  end_call(now);
}

// A server that queues calls never throttles: it only answers too late.
void LimitFinder::timed_out(Ticket ticket, double now) {
  end_call(now);
  if (ticket < first_since_cut_) return;
  window_ = std::max(1.0, window_ * deepest_cut);
  starting_ = false;
  first_since_cut_ = next_ticket_;
  cut_at_ = now;
  probing_from_ = now + least_hold_seconds;
}

void LimitFinder::throttled(Ticket ticket, double now, bool about_tokens) {
  end_call(now);
  counts_tokens_ = counts_tokens_ || about_tokens;
  Sent* refused = find(ticket);
  if (refused == nullptr) return;
  refused->throttled = true;
  if (ticket < first_since_cut_) return;

  if (!starting_ && passed_between(refused_at_, refused->time) == 0) {
    learn_from_blockade(now);
  } else {
    blocked_since_.reset();
    learn_from(*refused, ticket, now);
    allowance_ = std::max(allowance_ - calls_a_refusal, -1.5 * calls_a_refusal);
  }
  if (pace_) next_start_ = std::max(next_start_, now + 1 / *pace_);
  starting_ = false;
  first_since_cut_ = next_ticket_;
  cut_at_ = now;
  refused_at_ = refused->time;
  probing_from_ = now + least_hold_seconds;
}

void LimitFinder::forget() {
  pace_.reset();
  ceiling_.reset();
  window_ = std::min(window_, std::max<double>(in_flight_, first_window));
  starting_ = true;
}

void LimitFinder::learn_from(const Sent& refused, Ticket ticket, double now) {
  // Replies on their way back make our count of calls in flight a little higher than the provider's.
  const std::size_t room = refused.level - 1;
  const std::size_t slack = 1 + room / 32;
  const bool at_peak =
      room > 0 && room + slack >= highest_level_passed(refused.time - peak_memory_seconds, ticket);
  const bool fell = ceiling_ && room < *ceiling_;
  const bool same_height =
      ceiling_ && room + slack >= *ceiling_ && room <= *ceiling_ + slack && !(fell && ceiling_fell_);
  ceiling_fell_ = fell;
  ceiling_ = at_peak ? std::optional(room) : std::nullopt;
  window_ = at_peak ? room : std::min(max_window_, std::max(window_, 2.0 * refused.level));
  if (at_peak && same_height) return pace_.reset();

  // The provider's bucket was empty at both refusals, so what passed between them is what it refills.
  const double from = starting_ ? std::max(refused.time - 3, history_.front().time - 1e-6) : refused_at_;
  const double span = std::max(refused.time - from, starting_ ? 1 : 1e-3);
  const double measured = passed_between(from, now) / span;
  const double pace = pace_ ? std::clamp(measured, *pace_ * deepest_cut, *pace_) : measured;
  pace_ = std::max(pace * margin, least_pace);
}

// Nothing passes at all: an outage, or a minute's quota is spent. Slowing down further would teach nothing.
void LimitFinder::learn_from_blockade(double now) {
  if (!blocked_since_) blocked_since_ = refused_at_;
  if (now - *blocked_since_ < blockade_seconds || history_.front().time > *blocked_since_) return;
  const double passed = passed_between(*blocked_since_ - minute, *blocked_since_);
  pace_ = std::max(passed / minute * margin, std::min(pace_.value_or(1), 1.0));
  window_ = std::min(max_window_, std::max(window_, first_window));
}

void LimitFinder::end_call(double now) {
  grow(now);
  --in_flight_;
}

void LimitFinder::grow(double now) {
  const double elapsed = now - updated_at_;
  updated_at_ = now;
  allowance_ = std::min(allowance_ + elapsed * allowance_a_second, 2 * calls_a_refusal);
  if (allowance_ < 0) probing_from_ = std::max(probing_from_, now);
  const double factor = std::min(std::exp(growth_rate(now) * elapsed), 1.1);
  if (holding_ == Holding::window) window_ = std::min(window_ * factor, max_window_);
  if (holding_ == Holding::pace && pace_) *pace_ *= factor;
  holding_ = Holding::nothing;
}

double LimitFinder::growth_rate(double now) const {
  return starting_ ? starting_growth
                   : std::clamp((now - probing_from_) * growth_acceleration, 0.0, top_growth);
}

double LimitFinder::passed_between(double from, double to) const {
  double weight = 0;
  for (auto sent = history_.rbegin(); sent != history_.rend() && sent->time > from; ++sent) {
    if (!sent->throttled && sent->time <= to) weight += sent->weight;
  }
  return weight;
}

std::size_t LimitFinder::highest_level_passed(double from, Ticket before) const {
  std::size_t highest = 0;
  for (auto sent = history_.rbegin() + (next_ticket_ - before); sent != history_.rend(); ++sent) {
    if (sent->time < from) break;
    if (!sent->throttled) highest = std::max<std::size_t>(highest, sent->level);
  }
  return highest;
}

LimitFinder::Sent* LimitFinder::find(Ticket ticket) {
  const Ticket age = next_ticket_ - ticket;
  return age <= history_.size() ? &history_[history_.size() - age] : nullptr;
}

}  // namespace winnow::quota

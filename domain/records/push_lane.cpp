#include "domain/records/push_lane.hpp"

#include <algorithm>
#include <utility>

namespace winnow::records {
namespace {

using namespace std::chrono_literals;

constexpr int doubts_for_an_outage = 20;
constexpr int strikes_for_an_attempt = 3;
constexpr std::size_t max_doubts = 10'000;
constexpr auto wait_after_doubt = 500ms;

}  // namespace

Delivery delivery_of_status(int http_status) {
  if (http_status >= 200 && http_status < 300) return Delivery::accepted;
  if (http_status == 400 || http_status == 409 || http_status == 413 || http_status == 422)
    return Delivery::refused;
  return http_status == 500 ? Delivery::doubtful : Delivery::outage;
}

std::size_t PushLane::room(Clock::time_point now) const {
  if (outage_.empty()) return window_ - claims_.size();
  return claims_.empty() && now >= next_probe_ ? 1 : 0;
}

bool PushLane::admit(const Claim& claim, Clock::time_point now) {
  if (woken_ > 0) --woken_;
  if (room(now) == 0) return false;
  claims_.emplace(std::pair(claim.subject, claim.token), claim);
  return true;
}

outcome::Deferred PushLane::held_back() const {
  return {std::nullopt, std::string(waits_on::destination) + name_};
}

std::optional<Outcome::Result> PushLane::settle(const Receipt& receipt, Clock::time_point now) {
  if (claims_.erase({receipt.claim.subject, receipt.claim.token}) == 0) return std::nullopt;
  if (receipt.delivery == Delivery::doubtful) return doubt(receipt, now);
  if (receipt.delivery == Delivery::outage) {
    go_down(receipt.reason, now);
    return held_back();
  }
  outage_.clear();
  doubts_in_a_row_ = 0;
  doubts_.erase(receipt.claim.subject);
  if (receipt.delivery == Delivery::refused) return outcome::Failed{name_ + " refused it: " + receipt.reason};
  ++successes_;
  return outcome::Done{};
}

void PushLane::go_down(const std::string& reason, Clock::time_point now) {
  if (outage_.empty()) down_since_ = now;
  outage_ = reason.empty() ? "no answer" : reason;
  next_probe_ = now + std::clamp<Clock::duration>((now - down_since_) / 2, 250ms, 5s);
}

// The failure is the record's own only if it comes again and again while others get through.
Outcome::Result PushLane::doubt(const Receipt& receipt, Clock::time_point now) {
  doubts_in_a_row_ = std::min(doubts_in_a_row_ + 1, doubts_for_an_outage);
  if (doubts_in_a_row_ == doubts_for_an_outage || !outage_.empty()) {
    go_down(receipt.reason, now);
    return held_back();
  }
  if (doubts_.size() == max_doubts) doubts_.clear();
  Doubt& doubt = doubts_.try_emplace(receipt.claim.subject, Doubt{0, successes_}).first->second;
  if (std::exchange(doubt.successes, successes_) != successes_) ++doubt.strikes;
  if (doubt.strikes < strikes_for_an_attempt) return outcome::Deferred{wait_after_doubt, "backoff"};
  doubts_.erase(receipt.claim.subject);
  return outcome::Failed{name_ + " fails on it while it takes others: " + receipt.reason};
}

std::size_t PushLane::wanted(Clock::time_point now) const {
  const std::size_t free = room(now) - std::min(room(now), now < woken_until_ ? woken_ : 0);
  return !outage_.empty() || free * 2 >= window_ ? free : 0;
}

void PushLane::note_woken(std::size_t count, Clock::time_point now) {
  woken_ = count + (now < woken_until_ ? woken_ : 0);
  woken_until_ = now + 1s;
}

std::vector<Claim> PushLane::claims() const {
  std::vector<Claim> all;
  all.reserve(claims_.size());
  for (const auto& [key, claim] : claims_) all.push_back(claim);
  return all;
}

PushLane::Clock::duration PushLane::down_for(Clock::time_point now) const {
  return outage_.empty() ? Clock::duration::zero() : now - down_since_;
}

}  // namespace winnow::records

#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <vector>

#include "domain/providers/provider.hpp"
#include "domain/quota/lane.hpp"
#include "tools/fake_provider/rate_limit.hpp"

namespace winnow::test {

/// A lane with endless work, against a provider with hidden limits and a latency of 1 to 8 s.
class Simulation {
 public:
  struct Figures {
    double calls_a_second = 0;
    double tokens_a_second = 0;
    double mean_in_flight = 0;
    double throttled_share = 0;
  };

  fake::RateLimit requests;
  fake::RateLimit tokens;
  std::size_t concurrency = 0;
  bool sends_retry_after = false;
  bool states_limit = false;
  bool refuses_all = false;
  providers::Endpoint endpoint = providers::endpoint_for("deepseek");

  explicit Simulation(unsigned seed) : random_(seed) {}

  Figures run(double seconds) {
    if (!lane_) lane_.emplace(endpoint);
    totals_ = {};
    calls_ = 0;
    const double end = now_ + seconds;
    while (now_ < end) {
      double wait = 0;
      while ((wait = lane_->wait(now_)) == 0) send();
      const double next =
          std::min(now_ + wait + uniform(0, 0.003), events_.empty() ? end : events_.begin()->first);
      totals_.mean_in_flight += serving_ * (next - now_);
      now_ = next;
      while (!events_.empty() && events_.begin()->first <= now_) events_.extract(events_.begin()).mapped()();
    }
    return {totals_.calls_a_second / seconds, totals_.tokens_a_second / seconds,
            totals_.mean_in_flight / seconds, calls_ > 0 ? totals_.throttled_share / calls_ : 0};
  }

  const quota::Lane& lane() const { return *lane_; }

 private:
  double uniform(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

  double trip() { return uniform(0.010, 0.015); }

  void send() {
    const std::size_t size = uniform(0, 1) < 0.75 ? uniform(9'000, 13'000) : uniform(2'000, 6'000);
    const auto permit = lane_->start(now_, size, 0, 0, lane_->breaker().is_open());
    events_.emplace(now_ + trip(), [this, permit] { arrive(permit); });
  }

  void arrive(const quota::Lane::Permit& permit) {
    ++calls_;
    providers::Reply reply;
    if (states_limit) reply.rate.requests_per_minute = requests.a_minute;
    const double token_wait = tokens.wait(permit.tokens, now_);
    const double wait = std::max(requests.wait(1, now_), token_wait);
    if (wait > 0 || refuses_all || (concurrency > 0 && serving_ >= concurrency)) {
      ++totals_.throttled_share;
      reply.cause = providers::Cause::rate_limit;
      reply.about_tokens = token_wait > 0;
      if (sends_retry_after) reply.rate.retry_after_seconds = std::max(std::ceil(wait), 1.0);
      return answer(permit, reply);
    }
    requests.take(1, now_);
    tokens.take(permit.tokens, now_);
    ++serving_;
    ++totals_.calls_a_second;
    totals_.tokens_a_second += permit.tokens;
    events_.emplace(now_ + uniform(1, 8), [this, permit, reply] {
      --serving_;
      answer(permit, reply);
    });
  }

  void answer(const quota::Lane::Permit& permit, const providers::Reply& reply) {
    events_.emplace(now_ + trip(), [this, permit, reply] { lane_->finish(permit, reply, now_); });
  }

  std::mt19937 random_;
  std::optional<quota::Lane> lane_;
  std::multimap<double, std::function<void()>> events_;
  double now_ = 1'000;
  std::size_t serving_ = 0;
  std::size_t calls_ = 0;
  Figures totals_;
};

}  // namespace winnow::test

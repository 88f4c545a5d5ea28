#include "domain/quota/lane.hpp"

#include "domain/providers/provider.hpp"

namespace winnow::quota {
namespace {

using providers::Cause;

double lower_limit(double one, double other) {
  return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
}

}  // namespace

Lane::Lane(const providers::Endpoint& endpoint) : endpoint_(&endpoint), finder_(endpoint.max_concurrency) {
  obey({});
}

double Lane::wait(double now) {
  if (breaker_.is_open() && is_probing()) return 1;
  const double known = std::max({breaker_.wait(now), requests_.wait(now), tokens_.wait(now)});
  return known > 0 ? known : finder_.wait(now);
}

Lane::Permit Lane::start(double now, std::size_t input_tokens, std::size_t expected_output,
                         std::size_t output_cap, bool is_probe) {
  const double tokens =
      input_tokens + (endpoint_->provider->counts_output_cap ? output_cap : expected_output);
  requests_.spend(1, now);
  tokens_.spend(tokens, now);
  probes_ += is_probe ? 1 : 0;
  return {finder_.start(now, tokens), now, tokens, is_probe};
}

void Lane::finish(const Permit& permit, const providers::Reply& reply, double now) {
  probes_ -= permit.is_probe ? 1 : 0;
  if (reply.ok()) {
    finder_.succeeded(now);
  } else if (reply.cause == Cause::rate_limit) {
    finder_.throttled(permit.ticket, now, reply.about_tokens);
  } else if (reply.cause == Cause::timeout) {
    finder_.timed_out(permit.ticket, now);
  } else {
    finder_.failed(now);
  }
  if (reply.usage.total() > 0 && !endpoint_->provider->counts_output_cap) {
    tokens_.refund(permit.tokens - reply.usage.total());
  }
  obey(reply.rate);
  breaker_.record(reply, permit.sent_at, now, permit.is_probe,
                  reply.cause == Cause::rate_limit ? finder_.refusals_in_a_row() : 0);
}

void Lane::abandon(const Permit& permit, double now) {
  probes_ -= permit.is_probe ? 1 : 0;
  finder_.failed(now);
}

void Lane::obey(const providers::RateHints& hints) {
  const auto update = [&](double& known, double stated) {
    if (known > 0 && stated > known) finder_.forget();
    if (stated > 0) known = stated;
  };
  update(stated_.requests_per_minute, hints.requests_per_minute);
  update(stated_.tokens_per_minute, hints.tokens_per_minute);
  requests_.set_limit(lower_limit(endpoint_->requests_per_minute, stated_.requests_per_minute));
  tokens_.set_limit(lower_limit(endpoint_->tokens_per_minute, stated_.tokens_per_minute));
}

}  // namespace winnow::quota

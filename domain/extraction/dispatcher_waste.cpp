#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/dispatcher.hpp"
#include "domain/providers/provider.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/tasks/set_aside.hpp"

// How the Dispatcher keeps bad answers from costing much, or from being blamed on rows.
namespace winnow::extraction {
namespace {

using providers::Cause;

// Providers charge about four times as much for output.
constexpr double output_weight = 4;
constexpr double most_cost_of_each = 3;

// Time for the rows that were set aside to come back and be tried.
constexpr double retry_margin_seconds = 30;

/// What the user pays in: tokens under a budget of tokens, and else money. Empty if calls are free.
std::optional<providers::Prices> prices_that_count(const providers::Endpoint& endpoint, quota::Cost budget) {
  if (budget.tokens > 0) return providers::Prices{1, 1, 1, 1};
  if (endpoint.prices.are_set()) return endpoint.prices;
  if (!endpoint.provider->needs_key) return std::nullopt;
  return providers::Prices{.input = 1, .cache_write = 1, .output = output_weight};
}

}  // namespace

void Dispatcher::charge(const Flight& flight, std::size_t useful, double now) {
  const providers::Usage& usage = flight.ended->reply.usage;
  const auto prices = prices_that_count(router_[flight.lane].endpoint(), options_.daily_budget);
  if (!prices || usage.total() == 0) return;
  const std::size_t sent = flight.pack.size();
  quota::WasteAccount::Entry entry{sent, useful, flight.pack_size, price_of(usage, *prices)};
  if (sent > 0) {
    providers::Usage prefix;
    prefix.input = usage.input - usage.input * flight.own_input_tokens / flight.input_tokens;
    prefix.cached = std::min(usage.cached, prefix.input);
    prefix.cache_writes = std::min(usage.cache_writes, prefix.input - prefix.cached);
    // The length of a reply that mostly failed says nothing of a good one's.
    providers::Usage usual = usage;
    if (useful * 4 < sent * 3)
      usual.output = std::min<std::int64_t>(usage.output, usage.reasoning + flight.expected_output_tokens);
    // Had nothing failed, its rows would have shared the prefix with those that wait.
    const std::size_t at_hand = flight.was_cut_down ? sent + inquiries_.size() : sent;
    const std::size_t sharing = flight.is_first_try ? std::min(flight.pack_size, at_hand) : flight.pack_size;
    const double prefix_cost = price_of(prefix, *prices);
    entry.cost_of_row = (price_of(usual, *prices) - prefix_cost) / sent + prefix_cost / sharing;
  }
  router_[flight.lane].guard(flight.kind).charge(entry, now);
}

void Dispatcher::weigh(const Flight& flight, std::size_t answered, const Pack& failed,
                       const Retries::Failure& failure, double now) {
  quota::WasteGuard& guard = router_[flight.lane].guard(flight.kind);
  const providers::Reply& reply = flight.ended->reply;
  const auto is_new = [&](const Inquiry* inquiry) { return inquiry->failures.strikes == 0; };
  quota::WasteGuard::Result result{.sent = flight.pack.size(),
                                   .answered = answered,
                                   .failed = static_cast<std::size_t>(std::ranges::count_if(failed, is_new)),
                                   .is_paid = reply.usage.total() > 0 || reply.may_be_billed,
                                   .is_first_try = flight.is_first_try,
                                   .cause = failure.cause,
                                   .reason = failure.reason};
  if (!flight.ticket) {
    if (concerns_the_question(failure.cause)) guard.canary_failed(result, now);
    return;
  }
  if (!result.is_paid && !concerns_the_question(failure.cause) && !reply.ok())
    return guard.abandon(*flight.ticket);

  const auto cost = [&](double output) { return flight.own_input_tokens + output_weight * output; };
  // A question that is taken out of its pack pays for the instructions alone.
  const bool left_its_pack = result.sent == 1 && guard.packs();
  if (result.is_paid) {
    result.cost_of_each = std::clamp(cost(reply.usage.output) / cost(flight.expected_output_tokens),
                                     left_its_pack ? 2.0 : 1.0, most_cost_of_each);
  } else if (result.sent > 1) {
    result.cost_of_each = 0.5;
  }
  if (guard.finish(*flight.ticket, result, now)) {
    host_.warn(fmt::format("endpoint {}: packs of {} questions fail, as {}. They go singly until packs work.",
                           router_[flight.lane].endpoint().name, name_of(flight.kind), failure.reason));
  }
}

void Dispatcher::convict(const Retries::Suspect& suspect, double now) {
  Inquiry& inquiry = *suspect.inquiry;
  const auto& [lane, cause, reason] = suspect.failure;
  const TaskKind kind = inquiry.kind();
  const Claim& claim = inquiry.askers.front().claim;
  quota::WasteGuard& guard = router_[lane].guard(kind);
  // Only a provider's refusal of its text is a row's own failure. A bad answer is the model's.
  const bool names_the_text = cause == Cause::moderation || cause == Cause::too_long;
  const bool is_refusal = cause == Cause::refused;
  const bool is_rare =
      !names_the_text && guard.is_rare(claim.attempts > 0 || (!is_refusal && claim.times_set_aside > 0));
  if (names_the_text || (is_refusal && is_rare)) return inquiries_.fail(inquiry, reason.english());

  outcome::Deferred deferred = set_aside(claim, is_rare);
  deferred.reason = reason.english();
  if (!is_long_wait(deferred)) return inquiries_.defer(inquiry, deferred);
  Hold& hold = holds_[kind];
  hold.why_set_aside = {Code::questions_set_aside, name_of(kind), router_[lane].endpoint().name,
                        with_advice(reason, cause)};
  const double back_at = now + std::chrono::duration<double>(*deferred.wait).count();
  hold.set_aside_until = std::max(hold.set_aside_until, back_at + retry_margin_seconds);
  inquiries_.defer(inquiry, deferred);
}

// While their kind is paused no witness can come. They stay away past the pause, so that other rows try the
// model next.
void Dispatcher::release_suspects(std::size_t lane, TaskKind kind, const Moment& now) {
  const std::chrono::duration<double> pause(router_[lane].guard(kind).paused_for(now.seconds));
  if (pause.count() == 0) return;
  const bool has_other_lane = !router_.stall(kind, now);
  for (Inquiry* inquiry : retries_.remove(kind, lane)) {
    if (has_other_lane) {
      packer_.add_again({inquiry}, now.seconds);
    } else {
      inquiries_.defer(*inquiry,
                       {std::chrono::ceil<std::chrono::milliseconds>(2 * pause),
                        set_aside_name(std::max(inquiry->askers.front().claim.times_set_aside, 1))});
    }
  }
}

}  // namespace winnow::extraction

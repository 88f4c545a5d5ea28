#include "domain/extraction/dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace winnow::extraction {
namespace {

constexpr double everything = std::numeric_limits<double>::infinity();
constexpr double idle_seconds = 1;

}  // namespace

Dispatcher::Dispatcher(DispatcherOptions options, Host& host)
    : options_(std::move(options)),
      host_(host),
      inquiries_(options_.endpoints, host),
      router_(options_.endpoints),
      tunings_(options_.endpoints.begin(), options_.endpoints.end()),
      probes_(options_.endpoints.size()),
      spending_(options_.daily_budget, options_.owed),
      random_(options_.seed) {
  // A row would otherwise wait too long for a full pack, a pause or a batch.
  inquiries_.may_follow_up = [this](TaskKind row, TaskKind question) {
    return demand_.fills_packs(row) && !holds_[question].since &&
           std::ranges::none_of(options_.endpoints, &providers::Endpoint::batch);
  };
}

void Dispatcher::ask(const Claim& claim, prompts::Question question, const Moment& now) {
  for (const Tuning& tuning : tunings_)
    demand_.note_pack_size(claim.kind, pack_limit(question, tuning.limits()));
  inquiries_.add({claim, std::move(question)}, now.seconds);
}

void Dispatcher::store_restarted() {
  inquiries_.look_up_again();
  for (const auto& [id, record] : uncommitted_) host_.record(record);
  shares_.store_restarted();
}

double Dispatcher::advance(const Moment& now) {
  inquiries_.look_up_new();
  is_paced_ = false;
  double next_due = now.seconds + idle_seconds;
  spending_.reconsider(draining_);
  if (draining_) {
    give_back_waiting();
    bid(now, next_due);
    return next_due - now.seconds;
  }
  // Claimed afresh, those that another node has answered meanwhile are found in the cache.
  if (shares_.is_cut_off(options_.lease_seconds, now.seconds)) give_back_waiting();
  if (spending_.budget.knows(quota::day_name(now.local))) {
    send_probes(now, next_due);
    const auto send = [&](const quota::Opening& opening) { return send_pack(opening, false, now, next_due); };
    while (std::ranges::any_of(router_.working(now), send)) continue;
  }
  bid(now, next_due);
  for (const TaskKind kind : kinds_) {
    watch_stall(kind, now);
    give_back_stale(kind, now.seconds);
  }
  demand_.state(router_, now);
  if (inquiries_.size() > 0) next_due = std::min(next_due, now.seconds + 2 * Demand::period_seconds);
  return next_due - now.seconds;
}

std::string Dispatcher::summary() const {
  std::string text = fmt::format("{} questions", inquiries_.size());
  for (std::size_t index = 0; index < router_.size(); ++index) {
    const quota::EndpointLimiter& lane = router_[index];
    const auto pace = lane.finder().calls_a_second();
    text += fmt::format("; {}: {} of {} calls{}{}", lane.endpoint().name, lane.finder().in_flight(),
                        std::min(lane.finder().most_in_flight(), lane.max_concurrency()),
                        pace ? fmt::format(", {:.0f} a minute", *pace * 60) : "",
                        lane.breaker().is_open() ? ", paused" : "");
  }
  return text;
}

Waiting Dispatcher::waiting(const Moment& now) const {
  Waiting waiting;
  bool is_throttled = is_paced_;
  for (std::size_t index = 0; index < router_.size(); ++index) {
    const quota::CircuitBreaker& breaker = router_[index].breaker();
    is_throttled |=
        breaker.is_open() ? breaker.cause() == providers::Cause::rate_limit : breaker.wait(now.seconds) > 0;
    waiting.on += (index == 0 ? "" : ", ") + router_[index].endpoint().name;
  }
  if (!flights_.empty()) waiting.cause = Waiting::For::model;
  if (is_throttled) waiting.cause = Waiting::For::quota;
  if (spending_.is_exhausted()) waiting.cause = Waiting::For::budget;
  return waiting;
}

std::int64_t Dispatcher::next_id(const Moment& now) {
  return last_id_ = std::max(last_id_ + 1, id_at(now.unix_ms, random_()));
}

std::optional<quota::Stall> Dispatcher::stall_of(TaskKind kind, const Moment& now) const {
  auto stall = router_.stall(kind, now);
  if (stall && stall->holds_work) return stall;
  if (auto over_budget = spending_.stall(options_.currency)) return over_budget;
  if (stall || now.seconds >= holds_[kind].set_aside_until) return stall;
  return quota::Stall{.reason = holds_[kind].why_set_aside, .needs_person = true, .holds_work = false};
}

void Dispatcher::watch_stall(TaskKind kind, const Moment& now) {
  auto& since = holds_[kind].since;
  auto& announced = holds_[kind].announced;
  const auto stall = stall_of(kind, now);
  if (!stall) {
    since.reset();
    if (std::exchange(announced, std::nullopt)) host_.pause(kind, std::nullopt);
    return;
  }
  if (!since) since = now.seconds;
  if (!announced && now.seconds - *since < stall->patience_seconds) return;
  // A provider may word each refusal differently, and that is no news.
  const bool is_news = !announced || announced->needs_person != stall->needs_person ||
                       announced->holds_work != stall->holds_work ||
                       !announced->reason.is_like(stall->reason);
  if (is_news) announced = stall;
  if (is_news || (stall->holds_work && packer_.waiting(kind) > 0)) host_.pause(kind, announced);
  if (stall->holds_work) give_back(kind);
}

void Dispatcher::bid(const Moment& now, double& next_due) {
  auto bid = shares_.bid(inquiries_.size() > 0, draining_, now, next_due);
  if (!bid) return;
  shares_.await(bid->id = next_id(now));
  host_.bid(*std::move(bid));
}

void Dispatcher::give_back_waiting() {
  for (const TaskKind kind : kinds_) give_back(kind);
}

void Dispatcher::give_back(TaskKind kind) {
  for (const Pack& pack : {retries_.remove(kind), packer_.remove_older_than(kind, everything)}) {
    for (Inquiry* inquiry : pack) inquiries_.defer(*inquiry);
  }
}

void Dispatcher::give_back_stale(TaskKind kind, double now) {
  for (Inquiry* inquiry : packer_.remove_older_than(kind, now - options_.longest_hold_seconds)) {
    if (is_under_suspicion(inquiry->failures)) inquiries_.remember(*inquiry);
    inquiries_.defer(*inquiry);
  }
}

}  // namespace winnow::extraction

#include "domain/asking/caller.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "domain/asking/canary.hpp"

namespace winnow::asking {
namespace {

constexpr double everything = std::numeric_limits<double>::infinity();
constexpr double idle_seconds = 1;

constexpr double demand_period_seconds = 0.1;
constexpr std::size_t spare_packs = 3;
constexpr std::size_t least_growth_packs = 8;
constexpr double spare_seconds = 2;
constexpr double most_spare_rows = 1'024;
constexpr std::size_t most_rows = 8'192;
// At this many postings a second, a pack of skill questions fills with no wait to speak of.
constexpr double brisk_rate = 64;

}  // namespace

Caller::Caller(CallerOptions options, std::shared_ptr<const Edition> edition, Outbox& outbox)
    : options_(std::move(options)),
      edition_(std::move(edition)),
      outbox_(outbox),
      inquiries_(options_.endpoints, outbox),
      router_(options_.endpoints),
      tunings_(options_.endpoints.begin(), options_.endpoints.end()),
      probes_(options_.endpoints.size(), Probe{canary_posting(0)}),
      budget_(options_.daily_budget, options_.owed),
      random_(options_.seed) {}

void Caller::ask(const Claim& claim, Subject subject, const PostingOptions& options, std::string raw_digest,
                 const Moment& now) {
  Asker asker{claim, edition_->prompts.question(std::move(subject)), options, std::move(raw_digest)};
  if (pack_rows_[claim.kind] == 0) {
    for (const Tuning& tuning : tunings_) {
      pack_rows_[claim.kind] =
          std::max(pack_rows_[claim.kind], prompts::Prompts::pack_limit(asker.question, tuning.limits()));
    }
  }
  inquiries_.add(std::move(asker), edition_, now.seconds);
}

void Caller::store_restarted() {
  inquiries_.look_up_again();
  for (const auto& [id, record] : uncommitted_) outbox_.record(record);
  awaited_bid_.reset();
  holds_something_ = true;  // Its bid may have been committed.
}

double Caller::advance(const Moment& now) {
  inquiries_.look_up_new();
  is_paced_ = false;
  double next_due = now.seconds + idle_seconds;
  if (unaffordable_ && (draining_ || budget_.can_afford(*unaffordable_))) unaffordable_.reset();
  if (draining_) {
    give_back(everything, now.seconds);
    bid(now, next_due);
    return next_due - now.seconds;
  }
  // Claimed afresh, those that another node has answered meanwhile are found in the cache.
  if (holds_something_ && now.seconds - heard_at_ > options_.lease_seconds)
    give_back(everything, now.seconds);
  if (budget_.knows(quota::day_name(now.local))) {
    send_probes(now, next_due);
    const auto send = [&](std::size_t lane) { return send_pack(lane, false, now, next_due); };
    while (std::ranges::any_of(router_.working(now), send)) continue;
  }
  bid(now, next_due);
  watch_stall(now);
  give_back(now.seconds - options_.longest_hold_seconds, now.seconds);
  state_demand(now);
  if (inquiries_.size() > 0) next_due = std::min(next_due, now.seconds + 2 * demand_period_seconds);
  return next_due - now.seconds;
}

std::string Caller::summary() const {
  std::string text = fmt::format("{} questions", inquiries_.size());
  for (std::size_t index = 0; index < router_.size(); ++index) {
    const quota::Lane& lane = router_[index];
    const auto pace = lane.finder().calls_a_second();
    text += fmt::format("; {}: {} of {} calls{}{}", lane.endpoint().name, lane.finder().in_flight(),
                        std::min(lane.finder().most_in_flight(), lane.max_concurrency()),
                        pace ? fmt::format(", {:.0f} a minute", *pace * 60) : "",
                        lane.breaker().is_open() ? ", paused" : "");
  }
  return text;
}

Waiting Caller::waiting(const Moment& now) const {
  Waiting waiting;
  bool is_throttled = is_paced_;
  for (std::size_t index = 0; index < router_.size(); ++index) {
    const quota::Breaker& breaker = router_[index].breaker();
    is_throttled |=
        breaker.is_open() ? breaker.cause() == providers::Cause::rate_limit : breaker.wait(now.seconds) > 0;
    waiting.on += (index == 0 ? "" : ", ") + router_[index].endpoint().name;
  }
  if (!flights_.empty()) waiting.cause = Waiting::For::model;
  if (is_throttled) waiting.cause = Waiting::For::quota;
  if (is_over_budget()) waiting.cause = Waiting::For::budget;
  return waiting;
}

std::int64_t Caller::next_id(const Moment& now) {
  const std::int64_t fresh = (now.unix_ms << id_time_shift) + random_() % (1U << id_time_shift);
  return last_id_ = std::max(last_id_ + 1, fresh);
}

void Caller::watch_stall(const Moment& now) {
  auto stall = router_.stall(now);
  if (!stall && is_over_budget() && !budget_.has_reservations()) {
    stall = {budget_.refusal(*unaffordable_, options_.currency), !budget_may_return_};
  }
  if (!stall) {
    stalled_since_.reset();
    if (std::exchange(announced_, std::nullopt)) outbox_.pause(std::nullopt);
    return;
  }
  if (!stalled_since_) stalled_since_ = now.seconds;
  if (!announced_ && now.seconds - *stalled_since_ < stall->patience_seconds) return;
  const auto holds_rows = [&](TaskKind kind) { return packer_.waiting(kind) > 0; };
  // A provider may word each refusal differently, and that is no news.
  const bool is_news = !announced_ || announced_->needs_person != stall->needs_person ||
                       !announced_->reason.starts_with(stall->reason.substr(0, stall->reason.find('(')));
  if (is_news) announced_ = stall;
  if (is_news || std::ranges::any_of(task_kinds, holds_rows)) outbox_.pause(announced_);
  give_back(everything, now.seconds);
}

// Enough rows to fill the calls that could start soon, and no more, as a claim does not last for ever.
void Caller::state_demand(const Moment& now) {
  const double elapsed = now.seconds - demand_stated_at_;
  if (elapsed < demand_period_seconds) return;
  const bool repeats = std::floor(now.seconds) != std::floor(demand_stated_at_) && inquiries_.size() > 0;
  demand_stated_at_ = now.seconds;
  std::size_t packs = spare_packs;
  for (const std::size_t lane : router_.working(now)) {
    const auto& finder = router_[lane].finder();
    const std::size_t free = finder.most_in_flight() - std::min(finder.most_in_flight(), finder.in_flight());
    packs += std::min(free, finder.in_flight() / 4 + least_growth_packs);
  }
  for (const TaskKind kind : task_kinds) {
    if (pack_rows_[kind] == 0) continue;
    double& rate = rows_a_second_[kind];
    rate += (inquiries_.take_ended(kind) / elapsed - rate) * std::min(elapsed, 1.0);
    const std::size_t spare = std::min(rate * spare_seconds, most_spare_rows);
    const std::size_t held = kind == TaskKind::posting ? inquiries_.held_jobs() : 0;
    const std::size_t rows =
        held + std::min(packer_.rows_in_calls(kind) + packs * pack_rows_[kind] + spare, most_rows);
    if (std::exchange(wanted_[kind], rows) != rows || repeats) outbox_.want(kind, rows);
  }
  const bool is_brisk = rows_a_second_[TaskKind::posting] >= brisk_rate &&
                        std::ranges::none_of(options_.endpoints, &providers::Endpoint::batch);
  inquiries_.hold_jobs(is_brisk ? most_rows : 0);
}

void Caller::give_back(double asked_before, double now) {
  if (asked_before == everything) {
    for (std::size_t lane = 0; lane < router_.size(); ++lane) setbacks_.clear(lane, now);
  }
  for (Inquiry* inquiry : packer_.remove_older_than(asked_before)) {
    if (asked_before != everything && is_under_suspicion(inquiry->troubles)) inquiries_.remember(*inquiry);
    inquiries_.defer(*inquiry);
  }
}

}  // namespace winnow::asking

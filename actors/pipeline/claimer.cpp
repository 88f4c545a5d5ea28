#include <fmt/core.h>

#include "actors/children.hpp"
#include "actors/pipeline/dispatch.hpp"
#include "actors/runtime/spawn.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/tasks/claim_policy.hpp"
#include "infra/log.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto wait_after_outage = 1s;

/// A pause that has run out is still shown for this long, as its cause may well be there still.
constexpr auto time_to_pause_again = 5s;

class Claimer {
 public:
  using Protocol = ClaimerActor;

  Claimer(Self<Protocol> self, Context& context) : self_(self), context_(context), db_(context.database) {
    for (const TaskKind kind : task_kinds()) {
      book_.set_capacity(kind, initial_capacity(context, kind));
      // Nothing would end a pause from before a restart. One that still holds is sent again.
      context.progress.set_pause(std::string(name_of(kind)), {});
    }
    if (context.run.engine == PostingEngine::none) {
      on(Paused{context.run.main_kind, Code::no_endpoint, std::chrono::years(100), true});
    }
    self_.send(Tick{});
  }

  void on(const Tick& /*tick*/) {
    work(true);
    self_.send_after(ClaimPolicy::poll_period, Tick{});
  }

  void on(const Flush& /*flush*/) { work(false); }
  void on(const WorkArrived& /*arrived*/) { self_.flush_soon(); }
  void on(const Drain& /*drain*/) { self_.flush_soon(); }

  void on(const Written& written) {
    for (const Claim& claim : written.ended) context_.progress.ended[claim.kind] += int{book_.remove(claim)};
    for (const Claim& claim : written.returned) book_.remove(claim);
    const auto now = Clock::now();
    for (const Claim& claim : written.ended) end_visit(claim, now);
    for (const Claim& claim : written.returned) end_visit(claim, now);
    self_.flush_soon();
  }

  void on(const CapacityChanged& change) {
    if (change.rows > book_.capacity(change.kind)) self_.flush_soon();
    book_.set_capacity(change.kind, std::max<std::size_t>(change.rows, 1));
  }

  void on(const Paused& pause) {
    const bool lasts = pause.duration > 0ms;
    shown_until_[pause.kind].reset();
    if (policy_.queue(pause.kind).paused_until) self_.flush_soon();
    policy_.set_pause(pause.kind, lasts && pause.holds_claims ? std::optional(Clock::now() + pause.duration)
                                                              : std::nullopt);
    needs_person_[pause.kind] = lasts && pause.needs_person ? pause.reason.english() : "";
    context_.progress.set_pause(std::string(name_of(pause.kind)), lasts ? pause.reason : Reason());
  }

  void on(const Recover& recover) {
    for (const TaskKind kind : recover.kinds) book_.expire(kind);
    is_recovering_ = true;
    self_.flush_soon();
  }

 private:
  void work(bool on_timer) {
    if (Clock::now() < retry_at_) return;
    const bool worked = try_database(context_, "claimer", [&] {
      release_lost_claims(on_timer);
      if (context_.progress.draining) {
        if (book_.in_flight() == 0) context_.progress.finish();
        return;
      }
      for (const TaskKind kind : task_kinds()) claim(kind, on_timer);
      if (context_.run.until_idle && book_.in_flight() == 0) finish_if_idle();
    });
    if (!worked) retry_at_ = Clock::now() + wait_after_outage;
    publish_figures();
  }

  void publish_figures() {
    self_.meter().describe(fmt::format("{} claims in flight", book_.in_flight()));
    context_.progress.is_ending = context_.run.until_idle && (policy_.queue(context_.run.main_kind).ran_dry ||
                                                              left_under_limit(context_.run.main_kind) == 0);
    for (const TaskKind kind : task_kinds()) {
      context_.progress.is_dry[kind] = policy_.queue(kind).ran_dry;
      context_.progress.capacity[kind] = static_cast<std::int64_t>(book_.capacity(kind));
      context_.progress.in_flight[kind] = static_cast<std::int64_t>(book_.in_flight(kind));
    }
  }

  void release_lost_claims(bool on_timer) {
    const RetryPolicy& retry = context_.settings.tasks.retry;
    if (unbooked_) store::release_tasks(db_, *unbooked_, retry);
    unbooked_.reset();
    if (!is_recovering_ && !on_timer) return;
    const auto lost = book_.overdue(Clock::now());
    const store::Release release{context_.node.id, true, sorted_distinct(list_of(lost, &Claim::token))};
    if (const std::size_t freed = lost.empty() ? 0 : store::release_tasks(db_, release, retry))
      log::warning("released {} tasks {}", freed, is_recovering_ ? "of a dead actor" : "past their deadline");
    for (const Claim& claim : lost) book_.remove(claim);
    is_recovering_ = false;
  }

  std::size_t allowed_rows(TaskKind kind) const {
    // After a partition the heartbeat's connection may be the last to recover. Until then we would be taken
    // for dead, and lose each claim as it is being paid for.
    const bool has_lease = Clock::now() - context_.last_beat.load() <= context_.settings.tasks.lease;
    return has_lease && !context_.progress.held[kind] ? left_under_limit(kind) : 0;
  }

  /// Undoes the claims whose rows would take too much memory. Returns the large rows' sizes.
  ClaimBook::Sizes keep_what_fits(TaskKind kind, std::vector<Claim>& claims) {
    const store::Ids ids = list_of(claims, &Claim::subject);
    auto sizes = store::large_rows(db_, work_of(kind).traits.sizes, ids);
    claims.resize(book_.weigh(kind, claims, sizes));
    store::return_claims(db_, kind, std::span(ids).subspan(claims.size()));
    return sizes;
  }

  std::size_t left_under_limit(TaskKind kind) const {
    if (kind != context_.run.main_kind || !context_.run.limit) return SIZE_MAX;
    const auto taken = context_.progress.ended[kind] + static_cast<std::int64_t>(book_.in_flight(kind));
    return std::max<std::int64_t>(*context_.run.limit - taken, 0);
  }

  void claim(TaskKind kind, bool on_timer) {
    const ClaimPolicy::Queue& queue = policy_.queue(kind);
    const auto started = Clock::now();
    if (queue.paused_until && started >= *queue.paused_until) {
      policy_.set_pause(kind, std::nullopt);
      needs_person_[kind].clear();
      shown_until_[kind] = started + time_to_pause_again;
    }
    if (shown_until_[kind] && started >= *shown_until_[kind]) on(Paused{kind, "", 0ms});
    const std::size_t rows = policy_.rows_to_claim(kind, allowed_rows(kind), on_timer, started);
    if (rows == 0) return;
    if (policy_.must_peek(kind) && !store::has_claimable_tasks(db_, kind, context_.run.scope))
      return policy_.note_empty_peek(kind, started, Clock::now());

    const store::ClaimRequest request{
        kind, context_.node.id, ++last_token_, rows, book_.in_flight(), queue.reserved, queue.resume_after};
    unbooked_ = {.owner = request.owner, .tokens = {request.token}};
    ClaimBook::Sizes sizes;
    auto result = db_.transaction([&] {
      auto claimed = store::claim_tasks(db_, request, context_.run.scope);
      sizes = keep_what_fits(kind, claimed.claims);
      return claimed;
    });
    const auto deadline = Clock::now() + context_.settings.tasks.deadline;
    for (Claim& claim : result.claims) {
      claim.deadline = deadline;
      self_.meter().admit(claim, started);
    }
    dispatch(context_, db_, result.claims);
    for (const Claim& claim : result.claims) book_.add(claim, sizes[claim.subject]);
    unbooked_.reset();
    policy_.note_claim(kind, result.claims.size() < rows, std::move(result.reserved), result.last_fresh);
    if (!queue.ran_dry) self_.flush_soon();
  }

  void finish_if_idle() {
    std::string stuck;
    for (const TaskKind kind : task_kinds()) {
      if (book_.capacity(kind) == 0 || left_under_limit(kind) == 0) continue;
      if (!store::has_unfinished_tasks(db_, kind, context_.run.scope)) continue;
      if (needs_person_[kind].empty()) return;
      stuck = needs_person_[kind];
    }
    context_.progress.finish(stuck);
  }

  Self<Protocol> self_;
  Context& context_;
  db::Connection db_;
  ClaimBook book_{store::max_large_bytes};
  ClaimPolicy policy_{book_};
  PerKind<std::string> needs_person_;  ///< Why the kind is paused, if waiting will not help.
  PerKind<std::optional<Clock::time_point>> shown_until_{};
  std::int64_t last_token_ = store::random_id();
  /// Claims that the database may have given us and the book lacks: at first those from before a restart,
  /// and later those of a claim that failed halfway.
  std::optional<store::Release> unbooked_{{.owner = context_.node.id, .crashed = true}};
  Clock::time_point retry_at_;
  bool is_recovering_ = false;
};

}  // namespace

Child claimer_child(Context& context) {
  return make_child<Claimer, blocking>(
      "claimer", [&context](const ClaimerActor& handle) { context.claimer.set(handle); }, std::ref(context));
}

}  // namespace winnow

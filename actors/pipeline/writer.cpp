#include "actors/children.hpp"
#include "actors/pipeline/dispatch.hpp"
#include "actors/runtime/spawn.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/tasks/blame.hpp"
#include "infra/log.hpp"
#include "infra/store/tasks/outcomes.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_group_rows = 1'024;
constexpr auto wait_to_write_again = 1s;
constexpr auto wait_after_refusal = 2s;

/// Whatever arrives during one commit forms the next group, so groups grow with the load and a lone row
/// never waits.
class Writer {
 public:
  using Protocol = WriterActor;

  Writer(Self<Protocol> self, Context& context) : self_(self), context_(context), db_(context.database) {}

  void on(Outcome& outcome) {
    waiting_[outcome.claim.kind].push_back(std::move(outcome));
    if (!std::exchange(flush_sent_, true)) self_.send(Flush{});
  }

  void on(const Flush& /*flush*/) {
    const bool worked = try_database(context_, "writer", [&] {
      for (const TaskKind kind : task_kinds()) commit_group(kind);
    });
    flush_sent_ = std::ranges::any_of(waiting_, [](const auto& outcomes) { return !outcomes.empty(); });
    if (flush_sent_) self_.send_after(worked ? 0s : wait_to_write_again, Flush{});
  }

 private:
  /// A group ends before a subject repeats, as it does when a void claim is followed by a new one.
  static std::span<Outcome> next_group(std::vector<Outcome>& waiting) {
    std::set<std::int64_t> subjects;
    for (const Outcome& outcome : waiting) {
      if (subjects.size() == max_group_rows || !subjects.insert(outcome.claim.subject).second) break;
    }
    return std::span(waiting).first(subjects.size());
  }

  void commit_group(TaskKind kind) {
    const std::span<Outcome> group = next_group(waiting_[kind]);
    std::vector<std::pair<const Outcome*, Reason>> refused;
    bool any_written = false;
    store::write_isolating(
        group, [&](std::span<Outcome> part) { any_written |= commit(part); },
        [&](const Outcome& outcome, const db::Error& error) {
          if (!carries_data(outcome)) throw error;
          refused.emplace_back(&outcome, Reason(Code::database_refused, error.what()));
        });
    if (any_written) blame_[kind].note_success();
    std::vector<Outcome> judged;
    judged.reserve(refused.size());
    for (const auto& [outcome, reason] : refused) {
      const bool has_witness = any_written || store::takes_stand_in(db_, ids_, *outcome, context_.settings);
      judged.push_back({outcome->claim, judge(outcome->claim, reason, has_witness)});
    }
    waiting_[kind].erase(waiting_[kind].begin(), waiting_[kind].begin() + std::ssize(group));
    std::ranges::move(judged, std::back_inserter(waiting_[kind]));
  }

  static bool carries_data(const Outcome& outcome) {
    return std::holds_alternative<outcome::Done>(outcome.result);
  }

  /// Returns whether that proved that the database takes such rows. A discarded row proves little.
  bool commit(std::span<Outcome> group) {
    const auto settlements = store::commit_outcomes(db_, ids_, group, context_.settings);
    if (std::ranges::count(settlements, store::Settlement::outdated) > 0) {
      if (const auto problem = try_to_refresh_dictionaries(context_, db_))
        pause(group.front().claim.kind, *problem);
    }
    Written written;
    bool proved = false;
    for (std::size_t i = 0; i < group.size(); ++i) {
      const Outcome& outcome = group[i];
      if (settlements[i] == store::Settlement::resumed) {
        resume(group[i]);
        continue;
      }
      const bool ended = settlements[i] == store::Settlement::ended;
      (ended ? written.ended : written.returned).push_back(outcome.claim);
      proved |= ended && work_of(outcome.claim.kind).proves_writable(outcome);
      if (const auto* failed = std::get_if<outcome::Failed>(&outcome.result); failed != nullptr && ended) {
        log::warning("parked {} {}: {}", name_of(outcome.claim.kind), outcome.claim.subject, failed->reason);
      }
    }
    context_.claimer.send(std::move(written));
    return proved;
  }

  void resume(Outcome outcome) {
    prompts::Step step = work_of(outcome.claim.kind).resume(outcome);
    pass_on(context_, std::move(outcome.claim), std::move(step));
  }

  Outcome::Result judge(const Claim& claim, const Reason& reason, bool has_witness) {
    if (blame_[claim.kind].is_own_failure(claim, has_witness)) return outcome::Failed{reason.english()};
    pause(claim.kind, reason);
    return outcome::Deferred{wait_after_refusal, "database"};
  }

  void pause(TaskKind kind, const Reason& reason) {
    context_.claimer.send(
        Paused{kind, Reason(Code::cannot_write, name_of(kind), reason), wait_after_refusal / 2, true});
  }

  Self<Protocol> self_;
  Context& context_;
  db::Connection db_;
  store::IdBlock ids_;
  PerKind<std::vector<Outcome>> waiting_;
  PerKind<Blame> blame_;
  bool flush_sent_ = false;
};

}  // namespace

Child writer_child(Context& context) {
  const auto publish = [&context](const WriterActor& handle) { context.writer.set(handle); };
  return holding_claims(context, make_child<Writer, blocking>("writer", publish, std::ref(context)));
}

}  // namespace winnow

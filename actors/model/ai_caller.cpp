#include "actors/cluster/mesh.hpp"
#include "actors/model/ai_children.hpp"
#include "actors/pipeline/dispatch.hpp"
#include "actors/runtime/spawn.hpp"
#include "infra/llm/calling.hpp"
#include "infra/log.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

extraction::DispatcherOptions options_owing(const Settings& settings, const quota::Hold& owed) {
  extraction::DispatcherOptions options = llm::dispatcher_options(settings);
  options.owed = owed;
  return options;
}

class AiCaller final : extraction::Host {
 public:
  using Protocol = AiCallerActor;

  AiCaller(Self<Protocol> self, Context& context, AiContext& ai)
      : self_(self),
        context_(context),
        ai_(ai),
        dispatcher_(options_owing(context.settings, *ai.owed.load()), *this) {
    for (const TaskKind kind : model_kinds())
      pause(kind, std::nullopt);  // One may be left from before a restart.
    if (context.progress.draining) dispatcher_.drain();
    on(WorkersListed{});
  }

  ~AiCaller() override { ai_.owed = std::make_shared<const quota::Hold>(dispatcher_.owed()); }

  void on(Ask& ask) {
    if (ask.claim.deadline < Clock::now()) return;
    if (ask.claim.dictionaries && ask.claim.dictionary_version < context_.dictionary_version)
      return conclude({ask.claim, outcome::Deferred{}});
    dispatcher_.ask(ask.claim, std::move(ask.question), event());
  }

  void on(const extraction::Found& found) { dispatcher_.on(found, event()); }
  void on(const extraction::Committed& recorded) { dispatcher_.on(recorded, event()); }

  void on(extraction::CallEnded& ended) {
    assigned_.erase(ended.id);
    dispatcher_.on(std::move(ended), event());
  }

  void on(const extraction::Grant& standing) { dispatcher_.on(standing, event()); }

  void on(const WorkersListed& listed) {
    const quota::Moment moment = event();
    for (const std::int64_t id : workers_.set_offers(listed.offers, moment.seconds)) {
      ordered_.erase(id);
      dispatcher_.call_lost(id, moment);
    }
    count_slots();
  }

  void on(Answered& answered) {
    cluster::Answer& answer = answered.answer;
    const auto ending = workers_.end(answered.link, answer, now().seconds);
    if (!ending) return;
    const auto call = ordered_.extract(answer.id);
    if (ending->is_new_fault)
      log::warning("endpoint {} fails at one worker, so the others make its calls: {}",
                   call.mapped().endpoint->name, answer.reply.reason);
    if (ending->is_benched) count_slots();
    if (ending->is_returned) return dispatcher_.call_returned(answer.id, event());
    dispatcher_.on(extraction::judge(call.mapped(), std::move(answer.reply)), event());
  }

  void on(const WorkerRestarted& restarted) {
    const std::uint64_t generation = ai_.workers.at(restarted.worker).generation();
    std::erase_if(assigned_, [&](const auto& entry) {
      const bool is_lost = entry.second.worker == restarted.worker && entry.second.generation < generation;
      if (is_lost) dispatcher_.call_lost(entry.first, event());
      return is_lost;
    });
  }

  void on(const StoreRestarted& /*restarted*/) {
    dispatcher_.store_restarted();
    self_.flush_soon();
  }

  void on(const Drain& /*drain*/) {
    dispatcher_.drain();
    self_.flush_soon();
  }

  void on(const Flush& /*flush*/) { advance(); }

  void on(const Alarm& alarm) {
    if (alarm.number != alarms_) return;
    alarm_at_ = Clock::time_point::max();
    advance();
  }

 private:
  struct Assignment {
    std::size_t worker;
    std::uint64_t generation;  ///< Of the worker's Address.
  };

  void send(extraction::Call call) override {
    if (const auto link = workers_.assign(call.id, *call.endpoint)) return order(*link, std::move(call));
    const std::size_t worker = calls_sent_++ % ai_.workers.size();
    const std::int64_t id = call.id;
    assigned_[id] = {worker, ai_.workers.at(worker).send(std::move(call))};
  }

  void count_slots() {
    const auto& endpoints = context_.settings.ai.endpoints;
    for (std::size_t index = 0; index < endpoints.size(); ++index)
      dispatcher_.set_remote_slots(index, workers_.slots(endpoints[index]), now());
  }

  void order(cluster::LinkId link, extraction::Call call) {
    prompts::Request prompt = std::exchange(call.prompt, {});
    context_.mesh->links.send(
        link, cluster::Order{call.id, call.endpoint->name, std::move(prompt.system), std::move(prompt.user),
                             prompt.max_output_tokens, prompt.input_tokens, call.concessions,
                             std::move(prompt.answer_schema), prompt.members});
    ordered_.emplace(call.id, std::move(call));
  }

  void look_up(extraction::Lookup lookup) override { ai_.store.send(std::move(lookup)); }
  void record(extraction::Commit record) override { ai_.store.send(std::move(record)); }
  void bid(extraction::Bid bid) override { ai_.store.send(std::move(bid)); }
  void conclude(Outcome outcome) override { context_.writer.send(std::move(outcome)); }
  void want(TaskKind kind, std::size_t rows) override { context_.claimer.send(CapacityChanged{kind, rows}); }
  void warn(const std::string& message) override { log::warning("{}", message); }

  void pause(TaskKind kind, const std::optional<quota::Stall>& stall) override {
    context_.claimer.send(stall ? Paused{kind, stall->reason, 24h, stall->needs_person, stall->holds_work}
                                : Paused{kind, "", 0ms});
  }

  /// The time of an event. What follows from it is done once the mailbox has been read.
  quota::Moment event() {
    self_.flush_soon();
    return now();
  }

  quota::Moment now() { return clock_.now(); }

  void advance() {
    // An answer about earlier dictionaries would be paid for and thrown away.
    if (const std::int64_t version = context_.dictionary_version;
        std::exchange(dictionary_version_, version) < version)
      dispatcher_.give_back_waiting();
    dispatcher_.set_ending(context_.progress.is_ending);
    for (const TaskKind kind : task_kinds()) dispatcher_.set_dry(kind, context_.progress.is_dry[kind]);
    const auto delay = std::chrono::ceil<std::chrono::milliseconds>(Seconds(dispatcher_.advance(now())));
    context_.progress.calls = static_cast<std::int64_t>(assigned_.size() + ordered_.size());
    if (Clock::now() + delay + 1ms >= alarm_at_) return;
    alarm_at_ = Clock::now() + delay;
    self_.send_after(delay, Alarm{++alarms_});
    self_.meter().describe(dispatcher_.summary());
    self_.meter().report(dispatcher_.waiting(now()), static_cast<std::int64_t>(dispatcher_.questions()));
  }

  Self<Protocol> self_;
  Context& context_;
  AiContext& ai_;
  extraction::Dispatcher dispatcher_;
  std::map<std::int64_t, Assignment> assigned_;
  cluster::WorkerPool workers_;
  std::map<std::int64_t, extraction::Call> ordered_;  ///< The calls that worker nodes have.
  std::int64_t dictionary_version_ = context_.dictionary_version;
  std::size_t calls_sent_ = 0;
  std::uint64_t alarms_ = 0;
  Clock::time_point alarm_at_ = Clock::time_point::max();
  llm::Clock clock_{context_.settings.ai.time_zone};
};

}  // namespace

Child ai_caller_child(Context& context, const std::shared_ptr<AiContext>& ai) {
  topics_for(
      context,
      context.dictionaries);  // A faulty prompt file is a mistake in the settings, and no reason to restart.
  const auto publish = [&context, ai](const AiCallerActor& handle) {
    ai->caller.set(handle);
    context.ai_caller.set(handle);
    if (context.mesh != nullptr) context.mesh->ai_caller.set(handle);
    // Its constructor may have asked the store for something before this address could take the answer.
    ai->caller.send(StoreRestarted{});
  };
  return holding_claims(context,
                        make_child<AiCaller, pooled>("ai-caller", publish, std::ref(context), std::ref(*ai)));
}

}  // namespace winnow

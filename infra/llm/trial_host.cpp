#include "infra/llm/trial_host.hpp"

#include "domain/jobs/eval/forecast.hpp"
#include "infra/log.hpp"
#include "infra/store/model/answers.hpp"
#include "infra/store/model/shares.hpp"
#include "infra/store/tasks/nodes.hpp"

namespace winnow::llm {
namespace {

extraction::DispatcherOptions options_for(const Settings& settings, const providers::Endpoint& endpoint) {
  extraction::DispatcherOptions options = dispatcher_options(settings);
  options.endpoints = {&endpoint, 1};
  return options;
}

/// A person is waiting for the answers.
providers::Endpoint at_once(providers::Endpoint endpoint) {
  endpoint.batch = false;
  endpoint.hours = {};
  return endpoint;
}

}  // namespace

TrialHost::TrialHost(const Settings& settings, providers::Endpoint endpoint, db::Connection& ledger,
                     std::optional<std::string> stopped)
    : endpoint_(at_once(std::move(endpoint))),
      ledger_(ledger),
      node_(store::random_id()),
      clock_(settings.ai.time_zone),
      dispatcher_(options_for(settings, endpoint_), *this),
      stopped_(std::move(stopped)) {
  dispatcher_.set_ending(true);
}

std::vector<Outcome::Result> TrialHost::ask(std::vector<prompts::Question> questions) {
  questions_ = std::move(questions);
  results_.clear();
  for (const auto& question : questions_)
    results_.push_back(question.topic().without_answer(question).value_or(outcome::Deferred{}));
  for (std::size_t index = 0; index < questions_.size() && !stopped_; ++index) {
    ++unfinished_;
    put(index);
  }
  while (unfinished_ > 0) {
    const double wait = dispatcher_.advance(clock_.now());
    run_events(unfinished_ > 0 ? wait : 0);
  }
  return std::move(results_);
}

void TrialHost::finish() {
  run_events(0);
  store::publish_bid(ledger_, node_, {.hold = dispatcher_.owed()});
}

void TrialHost::put(std::size_t index) {
  const prompts::Question& question = questions_[index];
  dispatcher_.ask({question.topic().traits.kind, static_cast<std::int64_t>(index)}, question, clock_.now());
}

void TrialHost::send(extraction::Call call) {
  ++unfinished_;
  http::Request request = providers::chat_request(endpoint_, call.prompt, call.concessions);
  client_.send(std::move(request), call_options(endpoint_),
               [this, call = std::move(call)](http::Response response) {
                 post([this, call, response = std::move(response)] { end_call(call, response); });
               });
}

void TrialHost::end_call(const extraction::Call& call, const http::Response& response) {
  extraction::CallEnded ended =
      extraction::judge(call, logged_reply(endpoint_, response, call.prompt.input_tokens));
  ++requests_;
  eval::add_usage(usage_, ended.reply.usage);
  for (const auto& verdict : ended.verdicts) {
    if (const auto* rejected = std::get_if<prompts::Rejected>(&verdict)) ++rejections_[rejected->reason];
  }
  if (ended.verdicts.empty() && concerns_the_question(ended.reply.cause) && !ended.reply.concession)
    rejections_[meaning_of(ended.reply.cause).english()] += call.questions.size();
  dispatcher_.on(std::move(ended), clock_.now());
  --unfinished_;
}

void TrialHost::look_up(extraction::Lookup lookup) {
  post([this, found = extraction::Found{std::move(lookup.keys)}] { dispatcher_.on(found, clock_.now()); });
}

void TrialHost::record(extraction::Commit record) {
  record.answers.clear();
  record.spent.value().topic = "eval";
  record.spent->members.clear();  // They are no rows of this database.
  store::commit_records(ledger_, {&record, 1});
  post([this, id = record.id] { dispatcher_.on(extraction::Committed{id}, clock_.now()); });
}

void TrialHost::bid(extraction::Bid bid) {
  store::publish_bid(ledger_, node_, bid);
  post([this, standing = store::read_standing(ledger_, node_, bid)] {
    dispatcher_.on(standing, clock_.now());
  });
}

void TrialHost::conclude(Outcome outcome) {
  const auto index = static_cast<std::size_t>(outcome.claim.subject);
  const auto* deferred = std::get_if<outcome::Deferred>(&outcome.result);
  // One that was merely held too long is given back, as to a claimer.
  if (deferred != nullptr && deferred->waits_on.empty() && !stopped_)
    return post([this, index] { put(index); });
  results_[index] = std::move(outcome.result);
  --unfinished_;
}

void TrialHost::pause(TaskKind /*kind*/, const std::optional<quota::Stall>& stall) {
  if (!stall || !stall->holds_work || stopped_) return;
  stopped_ = log::redact(stall->reason.english());
  post([this] { dispatcher_.drain(); });
}

void TrialHost::warn(const std::string& message) {
  log::warning("{}", message);
}

void TrialHost::post(std::function<void()> event) {
  const std::lock_guard lock(mutex_);
  events_.push_back(std::move(event));
  posted_.notify_one();
}

void TrialHost::run_events(double most_wait_seconds) {
  std::unique_lock lock(mutex_);
  posted_.wait_for(lock, std::chrono::duration<double>(most_wait_seconds), [&] { return !events_.empty(); });
  const auto events = std::exchange(events_, {});
  lock.unlock();
  for (const auto& event : events) event();
}

}  // namespace winnow::llm

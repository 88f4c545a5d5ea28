#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "infra/db/database.hpp"
#include "infra/llm/calling.hpp"
#include "infra/llm/chat.hpp"

namespace winnow::llm {

/// Runs the daemon's Dispatcher on one thread, for `eval`. Its calls share the quota and the budget and are
/// in the ledger, but it neither reads nor stores answers.
class TrialHost final : extraction::Host {
 public:
  /// One that starts as `stopped` asks nothing.
  TrialHost(const Settings& settings, providers::Endpoint endpoint, db::Connection& ledger,
            std::optional<std::string> stopped);

  /// An eval::Model. Where the daemon would pause, it stops, and the rest are deferred.
  std::vector<Outcome::Result> ask(std::vector<prompts::Question> questions);

  /// Gives back its part of the quota and the budget.
  void finish();

  /// Why it has stopped, if it has.
  const std::optional<std::string>& stopped() const { return stopped_; }

  const providers::Usage& usage() const { return usage_; }
  std::int64_t requests() const { return requests_; }

  /// How often each reason rejected an answer.
  const std::map<std::string, std::size_t>& rejections() const { return rejections_; }

 private:
  void send(extraction::Call call) override;
  void look_up(extraction::Lookup lookup) override;
  void record(extraction::Commit record) override;
  void bid(extraction::Bid bid) override;
  void conclude(Outcome outcome) override;
  void pause(TaskKind kind, const std::optional<quota::Stall>& stall) override;
  void want(TaskKind /*kind*/, std::size_t /*rows*/) override {}
  void warn(const std::string& message) override;

  void put(std::size_t index);
  void end_call(const extraction::Call& call, const http::Response& response);

  /// From any thread. The event runs on that of `ask`.
  void post(std::function<void()> event);
  void run_events(double most_wait_seconds);

  const providers::Endpoint endpoint_;
  db::Connection& ledger_;
  const std::int64_t node_;
  Clock clock_;
  extraction::Dispatcher dispatcher_;

  std::vector<prompts::Question> questions_;
  std::vector<Outcome::Result> results_;
  std::size_t unfinished_ = 0;  ///< Questions and calls.
  std::optional<std::string> stopped_;
  providers::Usage usage_;
  std::int64_t requests_ = 0;
  std::map<std::string, std::size_t> rejections_;

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> events_;
  http::Client client_;  // Last, so that no callback outlives the rest.
};

}  // namespace winnow::llm

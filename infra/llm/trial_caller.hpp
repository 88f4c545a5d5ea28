#pragma once

#include <mutex>

#include "domain/eval/trial.hpp"
#include "infra/llm/chat.hpp"

namespace winnow::llm {

/// Calls one endpoint for `eval`, a few requests at a time, and adds up what they used.
class TrialCaller {
 public:
  explicit TrialCaller(providers::Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  /// Throws if the endpoint is unusable, or stays busy: that says nothing of the model's answers.
  std::vector<eval::CallResult> call_all(std::span<const prompts::Request> requests);

  const providers::Usage& usage() const { return usage_; }
  std::int64_t requests() const { return requests_; }

 private:
  eval::CallResult call(const prompts::Request& request);

  const providers::Endpoint endpoint_;
  http::Client client_;
  std::mutex mutex_;
  providers::Usage usage_;
  std::int64_t requests_ = 0;
};

}  // namespace winnow::llm

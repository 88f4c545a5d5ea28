#include "infra/llm/trial_caller.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "domain/eval/forecast.hpp"
#include "infra/log.hpp"

namespace winnow::llm {
namespace {

constexpr std::size_t most_at_once = 4;
constexpr int most_tries = 5;
constexpr double longest_wait_seconds = 60;

}  // namespace

eval::CallResult TrialCaller::call(const prompts::Request& request) {
  using providers::Action;
  for (int tries = 1;; ++tries) {
    auto reply = ask(client_, endpoint_, request);
    {
      const std::lock_guard lock(mutex_);
      ++requests_;
      eval::add_usage(usage_, reply.usage);
    }
    if (reply.ok()) return std::move(reply.content);
    const Action action = providers::action_for(reply.cause, request.shares.size());
    if (action == Action::pause_endpoint || (action == Action::wait && tries == most_tries))
      throw std::runtime_error(fmt::format("endpoint {}: {}", endpoint_.name, reply.reason));
    if (action != Action::wait) return prompts::Rejected{std::string(providers::meaning_of(reply.cause))};
    const double seconds =
        std::clamp(reply.rate.retry_after_seconds, 0.25 * (1 << tries), longest_wait_seconds);
    log::info("endpoint {}: {}; trying again in {:.1f} s", endpoint_.name, reply.reason, seconds);
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  }
}

std::vector<eval::CallResult> TrialCaller::call_all(std::span<const prompts::Request> requests) {
  std::vector<eval::CallResult> results(requests.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (auto index = next++; index < requests.size(); index = next++)
        results[index] = call(requests[index]);
    } catch (...) {
      next = requests.size();  // Nothing more is spent on a run that has failed.
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min(most_at_once, endpoint_.max_concurrency));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return results;
}

}  // namespace winnow::llm

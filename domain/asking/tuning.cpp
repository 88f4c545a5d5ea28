#include "domain/asking/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "domain/providers/request.hpp"

namespace winnow::asking {
namespace {

constexpr double first_input_ratio = 1.5;  // Some tokenizers take half as many more for Chinese.
constexpr double input_margin = 1.1;
constexpr std::size_t least_context = 1'024;

}  // namespace

Tuning::Tuning(const providers::Endpoint& endpoint)
    : endpoint_(&endpoint), limits_(providers::limits_of(endpoint)), input_ratio_(first_input_ratio) {}

void Tuning::widen_cap(prompts::Request& prompt, bool needs_room) const {
  const std::size_t input = std::min<std::size_t>(prompt.input_tokens * input_margin, limits_.context_tokens);
  const std::size_t wanted = (prompt.max_output_tokens + thinking_room_) * (needs_room ? 2 : 1);
  prompt.max_output_tokens = std::max(
      prompt.max_output_tokens, std::min({wanted, limits_.output_tokens, limits_.context_tokens - input}));
}

std::optional<std::string> Tuning::learn(const providers::Reply& reply, std::size_t estimated_input) {
  if (reply.usage.input > 0 && estimated_input > 0) {
    const double seen = input_margin * reply.usage.input / estimated_input;
    input_ratio_ = std::max(seen, input_ratio_ + (seen - input_ratio_) / 10);
  }
  if (reply.context_tokens >= least_context && reply.context_tokens < limits_.context_tokens) {
    limits_.context_tokens = reply.context_tokens;
    return fmt::format("its context holds only {} tokens, so requests are made smaller. Set context_tokens.",
                       reply.context_tokens);
  }
  if (reply.cause == providers::Cause::timeout && !std::exchange(has_timed_out_, true)) {
    return fmt::format("{}. {}", reply.reason, advice_for(reply.cause));
  }
  const bool thought_before = thinking_room_ > 0;
  thinking_room_ = std::max<std::size_t>(thinking_room_, 2 * reply.usage.reasoning);
  if (thought_before || thinking_room_ == 0) return std::nullopt;
  return "the model spends tokens on thinking. Switch that off in extra_body if it allows.";
}

quota::Cost Tuning::worst_cost(const prompts::Request& prompt) const {
  const auto& prices = endpoint_->prices;
  const std::int64_t input = prompt.input_tokens * input_ratio_;
  const providers::Usage usage{.input = input,
                               .cache_writes = prices.cache_write > prices.input ? input : 0,
                               .output = static_cast<std::int64_t>(prompt.max_output_tokens)};
  return {price_of(usage, prices), usage.total()};
}

}  // namespace winnow::asking

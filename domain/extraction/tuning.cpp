#include "domain/extraction/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "domain/providers/request.hpp"

namespace winnow::extraction {
namespace {

constexpr double first_input_ratio = 1.5;  // Some tokenizers take half as many more for Chinese.
constexpr double input_margin = 1.1;
constexpr std::size_t least_context = 1'024;
constexpr double planned_margin = 1.25;  // What a pack is given on top of our estimate.
// Past this, the count holds a relay's own instructions, and says nothing of the tokenizer.
constexpr double most_overcount = 2.5;

}  // namespace

Tuning::Tuning(const providers::Endpoint& endpoint)
    : endpoint_(&endpoint),
      limits_(providers::limits_of(endpoint)),
      context_tokens_(limits_.context_tokens),
      input_ratio_(first_input_ratio) {}

void Tuning::widen_cap(prompts::Request& prompt, Cap cap) const {
  const std::size_t input = std::min<std::size_t>(prompt.input_tokens * input_margin, limits_.context_tokens);
  const std::size_t wanted =
      cap == Cap::whole ? SIZE_MAX
                        : (prompt.max_output_tokens + thinking_room_) * (cap == Cap::doubled ? 2 : 1);
  prompt.max_output_tokens = std::max(
      prompt.max_output_tokens, std::min({wanted, limits_.output_tokens, limits_.context_tokens - input}));
}

std::optional<std::string> Tuning::learn(const providers::Reply& reply, std::size_t estimated_input) {
  if (reply.usage.input > 0 && estimated_input > 0) {
    const double seen = input_margin * reply.usage.input / estimated_input;
    input_ratio_ = std::max(seen, input_ratio_ + (seen - input_ratio_) / 10);
  }
  const double counted = std::max<double>(reply.usage.input, reply.prompt_tokens);
  if (estimated_input > 0 && counted > estimated_input * planned_margin * overcount_) {
    // With some to spare, as each change of the limits can cost a cached prefix.
    overcount_ = std::min(input_margin * counted / (estimated_input * planned_margin), most_overcount);
    fit_context();
  }
  if (reply.context_tokens >= least_context && reply.context_tokens < context_tokens_) {
    context_tokens_ = reply.context_tokens;
    fit_context();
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

void Tuning::fit_context() {
  limits_.context_tokens = std::max<std::size_t>(context_tokens_ / overcount_, least_context);
}

quota::Cost Tuning::worst_cost(const prompts::Request& prompt) const {
  const auto& prices = endpoint_->prices;
  const std::int64_t input = prompt.input_tokens * input_ratio_;
  const providers::Usage usage{.input = input,
                               .cache_writes = prices.cache_write > prices.input ? input : 0,
                               .output = static_cast<std::int64_t>(prompt.max_output_tokens)};
  return {price_of(usage, prices), usage.total()};
}

}  // namespace winnow::extraction

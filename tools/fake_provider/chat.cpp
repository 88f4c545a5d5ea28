#include "tools/fake_provider/chat.hpp"

#include <fmt/core.h>

#include <cmath>

#include "domain/errors.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/text/utf8.hpp"
#include "tools/fake_provider/answers.hpp"
#include "tools/fake_provider/contrary.hpp"
#include "tools/fake_provider/known_answers.hpp"
#include "tools/fake_provider/quirks.hpp"
#include "tools/fake_provider/tool_calls.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;
using providers::list_at;
using providers::number_at;
using providers::text_at;

constexpr double hang_seconds = 3'600;
constexpr std::size_t max_prefixes = 10'000;

bool says_json(std::string_view text) {
  return text::contains(text, "JSON") || text::contains(text::ascii_lower(text), "json");
}

}  // namespace

Chat::Chat(Behaviour& behaviour, const std::string& record_file) : behaviour_(behaviour) {
  for (const char* name :
       {"requests", "answered", "members", "throttled", "refused", "input_tokens", "cached_tokens",
        "output_tokens", "peak_in_flight", "batches", "batch_lines", "refused_batches", "overflows"}) {
    count(name, 0);
  }
  if (record_file.empty()) return;
  record_.open(record_file);
  if (!record_) throw UsageError("cannot write " + record_file);
}

Chat::Result Chat::call(const json::value& request, double now) {
  count("requests");
  const Prompt prompt = read_prompt(request);
  Result result;
  auto refusal = refuse_model(behaviour_, request, false);
  if (!refusal) refusal = refuse(request, prompt);
  if (!refusal) refusal = throttle(prompt, now);
  if (refusal) {
    count(refusal->status == 429 ? "throttled" : "refused");
    result.response = std::move(*refusal);
  } else {
    result.response = complete(request, prompt, result.tokens);
    result.overflows = overflows_;
    tokens_in_flight_ += result.tokens;
    if (behaviour_.shared_context_tokens > 0 && tokens_in_flight_ > behaviour_.shared_context_tokens)
      counters_["overflows"] = ++overflows_;
    behaviour_.requests.take(1, now);
    behaviour_.tokens.take(result.tokens, now);
    std::uniform_real_distribution latency(behaviour_.least_latency_seconds, behaviour_.most_latency_seconds);
    result.latency_seconds = prompt.fault == "hang" ? hang_seconds : latency(random_);
    count_busy_time(now);
    counters_["peak_in_flight"] = std::max<double>(counters_["peak_in_flight"], ++in_flight_);
  }
  if (behaviour_.rate_headers) add_rate_headers(result.response, now);
  return result;
}

http::Response Chat::leave(Result call, double now) {
  count_busy_time(now);
  --in_flight_;
  tokens_in_flight_ -= call.tokens;
  if (call.overflows == overflows_) return std::move(call.response);
  return error_response(500, "server_error", "Context size has been exceeded.");
}

http::Response Chat::batch_line(const json::value& request) {
  count("batch_lines");
  const Prompt prompt = read_prompt(request);
  if (auto refusal = refuse_model(behaviour_, request, true)) return *refusal;
  if (auto refusal = refuse(request, prompt)) return *refusal;
  std::size_t tokens = 0;
  return complete(request, prompt, tokens);
}

json::object Chat::counters(double now) {
  count_busy_time(now);
  json::object all{{"in_flight", in_flight_}, {"seconds", now}};
  for (const auto& [name, value] : counters_) {
    all[name] = name == "busy_seconds" ? json::value(value) : json::value(std::llround(value));
  }
  return all;
}

Chat::Prompt Chat::read_prompt(const json::value& request) {
  Prompt prompt;
  for (const auto& message : list_at(request, "/messages")) {
    std::string& text = text_at(message, "/role") == "system" ? prompt.system : prompt.user;
    if (const auto* content = providers::value_at(message, "/content").if_string()) text += *content;
    for (const auto& part : list_at(message, "/content")) text += text_at(part, "/text");
  }
  if (prefixes_.size() > max_prefixes) prefixes_.clear();
  Prefix& prefix = prefixes_[prompt.system];
  if (prefix.seen++ == 0) {
    prefix.tokens = prompts::estimate_tokens(prompt.system);
    prefix.says_json = says_json(prompt.system);
  }
  prompt.says_json = prefix.says_json || says_json(prompt.user);
  prompt.tokens = (prefix.tokens + prompts::estimate_tokens(prompt.user)) * behaviour_.token_factor;
  prompt.cached_tokens = prefix.seen > 2 ? prefix.tokens : 0;  // As DeepSeek: from the third request.
  for (Fault& fault : behaviour_.faults) {
    if (fault.times == 0 || !text::contains(prompt.user, fault.containing)) continue;
    if (std::uniform_real_distribution(0.0, 1.0)(random_) >= fault.share) continue;
    --fault.times;
    prompt.fault = fault.kind;
    break;
  }
  return prompt;
}

std::optional<http::Response> Chat::refuse(const json::value& request, const Prompt& prompt) {
  if (prompt.user.empty()) return error_response(400, "invalid_request_error", "There is no user message.");
  if (auto refusal = refuse_fields(behaviour_, request)) return refusal;
  if (text_at(request, "/response_format/type") == "json_object" && !prompt.says_json) {
    return error_response(400, "invalid_request_error",
                          "With this response_format the prompt must say json.");
  }
  if (behaviour_.context_tokens > 0 && prompt.tokens > behaviour_.context_tokens) {
    return error_response(
        400, "context_length_exceeded",
        fmt::format("This model's maximum context length is {} tokens. You sent {} input tokens.",
                    behaviour_.context_tokens, prompt.tokens));
  }
  return refusal_for(prompt.fault);
}

std::optional<http::Response> Chat::throttle(const Prompt& prompt, double now) {
  const double token_wait = behaviour_.tokens.wait(prompt.tokens, now);
  const double wait = std::max(behaviour_.requests.wait(1, now), token_wait);
  if (wait == 0 && (behaviour_.concurrency == 0 || in_flight_ < behaviour_.concurrency)) return std::nullopt;
  auto response =
      error_response(429, "rate_limit_exceeded",
                     token_wait > 0 ? "Rate limit reached on tokens per min." : "Rate limit reached.");
  if (behaviour_.retry_after) {
    response.headers.emplace_back("Retry-After", fmt::format("{}", std::max(std::ceil(wait), 1.0)));
  }
  return response;
}

http::Response Chat::complete(const json::value& request, const Prompt& prompt, std::size_t& tokens) {
  const Care care = behaviour_.hasty ? Care::hasty : Care::careful;
  const json::value& tool = providers::value_at(request, "/tools/0/function");
  const json::value& parameters = providers::value_at(tool, "/parameters");
  Completion completion;
  if (!behaviour_.known_answers.empty())
    completion.content = known_reply(behaviour_.known_answers, prompt.user, parameters);
  else if (tool.is_null())
    completion.content = answer(prompt.system, prompt.user, care);
  else
    completion.content = tool_arguments(prompt.user, parameters, care);
  count("members", list_at(providers::parse_json(completion.content), "/answers").size());
  if (behaviour_.contrary) completion.content = contradict(completion.content, prompt.system, prompt.user);
  spoil(completion, prompt.fault);
  if (behaviour_.contrary) completion.content = wrap_oddly(completion.content);
  std::size_t output = prompts::estimate_tokens(completion.content + completion.reasoning);
  const double cap =
      std::max(number_at(request, "/max_tokens"), number_at(request, "/max_completion_tokens"));
  if (cap > 0 && output > cap) {
    spoil(completion, "length");
    output = cap;
  }
  tokens = prompt.tokens + output;
  count("answered");
  count("input_tokens", prompt.tokens);
  count("cached_tokens", prompt.cached_tokens);
  count("output_tokens", output);
  if (record_.is_open()) {
    record_ << json::serialize(json::object{{"request", request}, {"content", completion.content}}) << '\n'
            << std::flush;
  }

  json::object message{{"role", "assistant"}, {"content", completion.content}};
  if (behaviour_.content_parts) message["content"] = in_parts(completion.content);
  if (!completion.reasoning.empty()) message["reasoning_content"] = completion.reasoning;
  if (!tool.is_null()) {
    const json::object function{{"name", text_at(tool, "/name")}, {"arguments", completion.content}};
    message["content"] = nullptr;
    message["tool_calls"].emplace_array().push_back(
        json::object{{"id", "call"}, {"type", "function"}, {"function", function}});
  }
  json::object usage{
      {"prompt_tokens", prompt.tokens}, {"completion_tokens", output}, {"total_tokens", tokens}};
  usage["prompt_tokens_details"].emplace_object()["cached_tokens"] = prompt.cached_tokens;
  json::object body{{"object", "chat.completion"}, {"model", text_at(request, "/model")}, {"usage", usage}};
  body["choices"].emplace_array().push_back(
      json::object{{"index", 0}, {"message", message}, {"finish_reason", completion.finish_reason}});
  return json_response(200, json::serialize(body));
}

void Chat::add_rate_headers(http::Response& response, double now) {
  const auto add = [&](const std::string& unit, RateLimit& limit) {
    if (limit.a_minute <= 0) return;
    const double period = limit.window_seconds > 0 ? limit.window_seconds : 60;
    if (period != 60)
      response.headers.emplace_back("x-ratelimit-renewalperiod-" + unit, fmt::format("{}", period));
    response.headers.emplace_back("x-ratelimit-limit-" + unit,
                                  fmt::format("{:.0f}", limit.a_minute * period / 60));
    response.headers.emplace_back("x-ratelimit-remaining-" + unit,
                                  fmt::format("{:.0f}", std::floor(limit.remaining(now))));
    response.headers.emplace_back("x-ratelimit-reset-" + unit, fmt::format("{:.3f}s", limit.wait(1, now)));
  };
  add("requests", behaviour_.requests);
  add("tokens", behaviour_.tokens);
}

void Chat::count_busy_time(double now) {
  count("busy_seconds", in_flight_ * (now - counted_until_));
  counted_until_ = now;
}

}  // namespace winnow::fake

#include "domain/providers/reply.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/json.hpp"
#include "domain/providers/json.hpp"
#include "domain/providers/provider.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::providers {
namespace {

constexpr std::size_t quoted_chars = 200;
// Tokenizers differ from our estimate by less than this, so a smaller count means a cut prompt.
constexpr double least_share_of_estimate = 0.6;

struct Error {
  int status = 0;
  std::vector<std::string> codes;
  std::string message;
};

std::string first_text(const json::value& root, std::initializer_list<std::string_view> pointers) {
  for (const std::string_view pointer : pointers) {
    if (std::string found = text_at(root, pointer); !found.empty()) return found;
  }
  return {};
}

std::int64_t first_count(const json::value& root, std::initializer_list<std::string_view> pointers) {
  for (const std::string_view pointer : pointers) {
    if (const double count = number_at(root, pointer); count > 0) return std::min(count, 1e9);
  }
  return 0;
}

Error error_in(const http::Response& response, const json::value& body) {
  Error error{.status = response.status,
              .message = first_text(
                  body, {"/error/message", "/error", "/message", "/msg", "/detail", "/detail/0/msg"})};
  if (error.message.empty() && !body.is_structured()) error.message = response.body.substr(0, 4'096);
  for (const char* pointer : {"/error/code", "/error/type", "/error/innererror/code", "/code", "/type"}) {
    if (const std::string code = text_at(body, pointer); !code.empty()) {
      error.codes.push_back(text::ascii_lower(code));
    }
  }
  // A relay that wraps an error in a 200 often gives the real status as its code.
  if (const auto status = first_count(body, {"/error/code", "/error/status", "/code"});
      response.ok() && status >= 400 && status < 600) {
    error.status = status;
  }
  return error;
}

bool fits(const ErrorRule& rule, const Error& error, std::string_view lower_message) {
  const auto has_code = [&](const std::string& wanted) {
    const bool is_number = wanted.front() <= '9';
    return std::ranges::any_of(error.codes, [&](const std::string& code) {
      return is_number ? code == wanted : text::contains(code, wanted);
    });
  };
  const auto has_text = [&](const std::string& wanted) { return text::contains(lower_message, wanted); };
  return (rule.statuses.empty() || std::ranges::count(rule.statuses, error.status) > 0) &&
         (rule.codes.empty() || std::ranges::any_of(rule.codes, has_code)) &&
         (rule.texts.empty() || std::ranges::any_of(rule.texts, has_text));
}

/// The provider's words, fit for one line of a log or a database.
std::string quoted(std::string_view words, const Endpoint& endpoint) {
  static const RE2 breaks(R"([\s\pC]+)");
  std::string line = text::storable(words);
  if (endpoint.api_key.size() >= 6) RE2::GlobalReplace(&line, RE2::QuoteMeta(endpoint.api_key), "***");
  line = text::first_chars(line, quoted_chars);
  RE2::GlobalReplace(&line, breaks, " ");
  return std::string(text::trim(line));
}

std::size_t context_size_in(const json::value& body, const std::string& message) {
  static const RE2 stated(R"(maximum context length is (\d{4,8}) tokens)");
  std::size_t size = first_count(body, {"/error/n_ctx"});
  RE2::PartialMatch(message, stated, &size);
  return size;
}

std::size_t prompt_size_in(const json::value& body, const std::string& message) {
  static const RE2 stated(R"((\d{3,8}) (?:in the messages|input tokens))");
  std::size_t size = first_count(body, {"/error/n_prompt_tokens"});
  RE2::PartialMatch(message, stated, &size);
  return size;
}

Reply sort_error(const Endpoint& endpoint, const http::Response& response, const json::value& body) {
  const Error error = error_in(response, body);
  const std::string lower_message = text::ascii_lower(error.message);
  const auto& rules = endpoint.provider->errors;
  const auto rule =
      std::ranges::find_if(rules, [&](const ErrorRule& each) { return fits(each, error, lower_message); });
  const bool is_ours = error.status / 100 == 4 && http::header(response.headers, "x-should-retry") != "true";
  Cause cause = rule != rules.end() ? rule->cause : is_ours ? Cause::refused : Cause::overload;
  std::optional<Concession> concession;
  if (cause == Cause::settings || cause == Cause::refused)
    concession = concession_in(endpoint, text_at(body, "/error/param"), lower_message);
  if (concession) cause = Cause::settings;
  const std::string code = error.codes.empty() ? "" : ' ' + error.codes.front();
  Reply reply = failed_reply(cause, quoted(fmt::format("HTTP {}{}{}{}", response.status, code,
                                                       error.message.empty() ? "" : ": ", error.message),
                                           endpoint));
  reply.about_tokens = rule != rules.end() && rule->about_tokens;
  reply.concession = std::move(concession);
  reply.may_be_billed = action_for(cause, 1) == Action::ask_again;  // The model has run.
  if (cause == Cause::too_long) {
    reply.context_tokens = context_size_in(body, error.message);
    reply.prompt_tokens = prompt_size_in(body, error.message);
  }
  return reply;
}

Cause cause_of(http::Failure failure) {
  switch (failure) {
    case http::Failure::bad_request:
      return Cause::url;
    case http::Failure::unreachable:
      return Cause::unreachable;
    case http::Failure::tls:
      return Cause::tls;
    case http::Failure::timeout:
      return Cause::timeout;
    case http::Failure::too_large:
      return Cause::unusable;
    default:
      return Cause::overload;
  }
}

Usage usage_in(const json::value& usage) {
  Usage counts{.input = first_count(usage, {"/prompt_tokens"}),
               .cached = first_count(usage, {"/prompt_tokens_details/cached_tokens",
                                             "/prompt_cache_hit_tokens", "/cached_tokens"}),
               .cache_writes = first_count(usage, {"/prompt_tokens_details/cache_write_tokens"}),
               .output = first_count(usage, {"/completion_tokens"}),
               .reasoning = first_count(usage, {"/completion_tokens_details/reasoning_tokens"})};
  counts.cached = std::min(counts.cached, counts.input);
  counts.cache_writes = std::min(counts.cache_writes, counts.input - counts.cached);
  return counts;
}

struct Message {
  std::string content;
  std::string reasoning;
  std::string refusal;
};

/// A string, or a part that holds one, or a list of such.
std::string text_in(const json::value& value) {
  std::string all = value.is_object() ? first_text(value, {"/text", "/text/value"}) : text_at(value, "");
  for (const auto& part : list_at(value, "")) all += text_in(part);
  return all;
}

Message message_in(const json::value& fields) {
  Message message{text_at(fields, "/content"), first_text(fields, {"/reasoning_content", "/reasoning"}),
                  text_at(fields, "/refusal")};
  for (const auto& part : list_at(fields, "/content")) {
    const std::string type = text_at(part, "/type");
    const bool is_thought = type == "thinking" || type.starts_with("reasoning");
    (is_thought ? message.reasoning : message.content) += text_in(part);
    message.reasoning += text_in(value_at(part, "/thinking"));
    message.refusal += text_at(part, "/refusal");
  }
  return message;
}

Reply sort_choice(const Endpoint& endpoint, const json::value& choice, Message message) {
  auto& [content, reasoning, refusal] = message;
  const std::string finish = text_at(choice, "/finish_reason");
  const std::string ending = quoted("finish_reason " + finish, endpoint);
  if (!refusal.empty()) return failed_reply(Cause::unusable, quoted(refusal, endpoint));
  if (finish == "content_filter" || finish == "sensitive") return failed_reply(Cause::moderation, ending);
  if (finish == "model_context_window_exceeded") return failed_reply(Cause::too_long, ending);
  if (finish == "length") {
    return failed_reply(Cause::cut_short, reasoning.empty() ? ending : "thinking used it up");
  }
  if (finish == "insufficient_system_resource" || finish.starts_with("abort") || finish.ends_with("error")) {
    return failed_reply(Cause::stopped_early, ending);
  }
  if (!text::trim(content).empty()) return {.content = std::move(content)};
  if (text::trim(reasoning).starts_with('{')) {
    return failed_reply(Cause::settings,
                        "the server filed the answer as reasoning: check its reasoning parser");
  }
  return failed_reply(Cause::unusable, "no content, " + ending);
}

Reply read_completion(const Endpoint& endpoint, const json::value& body, std::size_t input_tokens) {
  const json::value& choice = value_at(body, "/choices/0");
  Message message = message_in(value_at(choice, "/message"));
  Usage usage = usage_in(value_at(body, "/usage"));
  if (usage.reasoning == 0) usage.reasoning = prompts::estimate_tokens(message.reasoning);
  if (usage.input == 0) usage.input = input_tokens;
  if (usage.output == 0) usage.output = prompts::estimate_tokens(message.content) + usage.reasoning;
  usage.reasoning = std::min(usage.reasoning, usage.output);

  Reply reply = sort_choice(endpoint, choice, std::move(message));
  if (endpoint.provider->cuts_long_prompts && usage.input < input_tokens * least_share_of_estimate) {
    reply = failed_reply(Cause::too_long, fmt::format("the server cut a prompt of about {} tokens to {}",
                                                      input_tokens, usage.input));
  }
  reply.usage = usage;
  return reply;
}

Reply sort_response(const Endpoint& endpoint, const http::Response& response, std::size_t input_tokens) {
  if (!response.ok()) return read_error(endpoint, response);
  const std::string_view text = text::trim(response.body);
  if (text.empty()) return failed_reply(Cause::overload, "an empty response");
  if (text.starts_with('<')) return failed_reply(Cause::url, "it answered with a web page");
  const json::value body = parse_json(text);
  if (value_at(body, "/error").is_null() && value_at(body, "/choices/0").is_object()) {
    return read_completion(endpoint, body, input_tokens);
  }
  Reply reply = sort_error(endpoint, response, body);
  reply.usage = usage_in(value_at(body, "/usage"));
  return reply;
}

}  // namespace

Reply failed_reply(Cause cause, std::string_view detail) {
  return {.cause = cause, .reason = {Code::detailed, meaning_of(cause), detail}};
}

Reply read_error(const Endpoint& endpoint, const http::Response& response) {
  if (response.status != 0) return sort_error(endpoint, response, parse_json(response.body));
  using enum http::Failure;
  Reply reply = failed_reply(cause_of(response.failure), response.error);
  reply.may_be_billed =
      response.failure == timeout || response.failure == cut_off || response.failure == too_large;
  return reply;
}

Reply read_reply(const Endpoint& endpoint, const http::Response& response, std::size_t input_tokens,
                 std::int64_t unix_now) {
  Reply reply = sort_response(endpoint, response, input_tokens);
  reply.rate = read_rate_headers(response.headers, unix_now);
  return reply;
}

}  // namespace winnow::providers

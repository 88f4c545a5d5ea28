#include "domain/providers/request.hpp"

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/json.hpp"
#include "domain/providers/json.hpp"
#include "domain/providers/provider.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::providers {
namespace {

void lay_over(json::object& body, std::string_view fields) {
  if (fields.empty()) return;
  const json::value parsed = json::parse(fields);
  for (const auto& [key, value] : parsed.as_object()) {
    if (value.is_null()) {
      body.erase(key);
    } else {
      body[key] = value;
    }
  }
}

json::object message(std::string_view role, std::string_view content) {
  return {{"role", role}, {"content", content}};
}

void bound_lists(json::value& schema, std::size_t most) {
  if (auto* choices = schema.if_array()) {
    for (json::value& choice : *choices) bound_lists(choice, most);
  } else if (auto* object = schema.if_object()) {
    for (auto& entry : *object) bound_lists(entry.value(), most);
    if (text_at(schema, "/type") == "array") (*object)["maxItems"] = most;
  }
}

json::value response_format(const Provider& provider, const prompts::Request& prompt) {
  const prompts::AnswerSchema& answer = prompt.answer_schema;
  const bool is_grammar = provider.json_schema == "grammar";
  if (answer.json.empty() || provider.json_schema.empty() || (!is_grammar && !answer.is_strict))
    return json::parse(provider.json_format);
  json::object answers{{"type", "array"}, {"items", json::parse(answer.json)}};
  // Small models stop early or run on. A hosted provider caches the schema, which must then not vary.
  if (is_grammar) answers["minItems"] = answers["maxItems"] = prompt.members;
  // They also invent lists without end, but a text holds no more entries than tokens. Long bounds are
  // refused.
  constexpr std::size_t longest_bound = 200;
  if (const std::size_t most = prompts::estimate_tokens(prompt.user); is_grammar && most <= longest_bound)
    bound_lists(answers["items"], most);
  const json::object schema{{"type", "object"},
                            {"properties", json::object{{"answers", answers}}},
                            {"required", json::array{"answers"}},
                            {"additionalProperties", false}};
  return json::object{
      {"type", "json_schema"},
      {"json_schema", json::object{{"name", "answers"}, {"strict", true}, {"schema", schema}}}};
}

}  // namespace

prompts::Limits limits_of(const Endpoint& endpoint) {
  return {endpoint.context_tokens, endpoint.max_output_tokens, endpoint.pack_size};
}

http::Request api_request(const Endpoint& endpoint, std::string method, std::string_view path,
                          std::string body) {
  const std::size_t query = std::min(endpoint.base_url.find('?'), endpoint.base_url.size());
  std::string url = endpoint.base_url.substr(0, query);
  url.erase(url.find_last_not_of('/') + 1);
  url += path;
  if (query < endpoint.base_url.size()) {
    url += (text::contains(path, "?") ? '&' : '?') + endpoint.base_url.substr(query + 1);
  }
  http::Request request{
      std::move(method), std::move(url), {{"Content-Type", "application/json"}}, std::move(body)};
  if (endpoint.api_key.empty()) return request;
  if (const std::string& header = endpoint.provider->key_header; !header.empty()) {
    request.headers.emplace_back(header, endpoint.api_key);
  } else {
    request.headers.emplace_back("Authorization", "Bearer " + endpoint.api_key);
  }
  return request;
}

std::string chat_body(const Endpoint& endpoint, const prompts::Request& prompt,
                      std::span<const Concession> concessions) {
  json::object body{{"model", endpoint.model}, {endpoint.cap_field, prompt.max_output_tokens}};
  json::array& messages = body["messages"].emplace_array();
  messages.push_back(message("system", prompt.system));
  messages.push_back(message("user", prompt.user));
  if (endpoint.temperature) body["temperature"] = *endpoint.temperature;
  if (endpoint.json_mode) body["response_format"] = response_format(*endpoint.provider, prompt);
  lay_over(body, own_fields(endpoint));
  concede(body, concessions);
  lay_over(body, endpoint.extra_body);
  std::string text;
  // It is held for the whole call, so it should not grow by doubling.
  text.reserve((prompt.system.size() + prompt.user.size()) * 17 / 16 + 512);
  text::append_json(text, body);
  return text;
}

http::Request chat_request(const Endpoint& endpoint, const prompts::Request& prompt,
                           std::span<const Concession> concessions) {
  return api_request(endpoint, "POST", "/chat/completions", chat_body(endpoint, prompt, concessions));
}

}  // namespace winnow::providers

#include "domain/providers/concession.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "domain/json.hpp"
#include "domain/providers/json.hpp"
#include "domain/providers/provider.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::providers {
namespace {

// Further on, an error may be quoting the row.
constexpr std::size_t telling_chars = 300;

bool is_cap(std::string_view field) {
  return field == "max_tokens" || field == "max_completion_tokens";
}

bool is_ours(const Endpoint& endpoint, const std::string& field) {
  const auto has_field = [&](std::string_view fields) {
    return !value_at(parse_json(fields), '/' + field).is_null();
  };
  if (has_field(endpoint.extra_body)) return false;
  const Provider& provider = *endpoint.provider;
  if (is_cap(field)) return endpoint.cap_field == provider.defaults.cap_field;
  if (field == "temperature") return endpoint.temperature == provider.defaults.temperature;
  return field == "response_format" || has_field(own_fields(endpoint));
}

/// Left out, the effort would be the model's default, which can cost many times as much.
std::string least_effort_in(std::string_view message) {
  const std::size_t list = message.find("supported values");
  if (list == std::string_view::npos) return {};
  for (const char* effort : {"none", "minimal", "low"}) {
    if (text::contains(message.substr(list), fmt::format("'{}'", effort))) return effort;
  }
  return {};
}

}  // namespace

std::optional<Concession> concession_in(const Endpoint& endpoint, std::string_view param,
                                        std::string_view lower_message) {
  static const RE2 unknown("unsupported parameter|unrecognized|unknown (?:parameter|field)|not permitted");
  static const RE2 unwanted("unsupported|not support|invalid|unavailable|deprecated|restricted|only");
  static const RE2 word("([a-z_]+)");
  const std::string message(text::first_chars(lower_message, telling_chars));
  const bool is_unknown = RE2::PartialMatch(message, unknown);
  if (!is_unknown && !RE2::PartialMatch(message, unwanted)) return std::nullopt;
  re2::StringPiece rest(param.empty() ? std::string_view(message) : param);
  for (std::string field; RE2::FindAndConsume(&rest, word, &field);) {
    // A cap that is merely too large must keep its name: some servers ignore the other one.
    if (!is_ours(endpoint, field) || (is_cap(field) && !is_unknown)) continue;
    return Concession{field, field == "reasoning_effort" ? least_effort_in(message) : ""};
  }
  return std::nullopt;
}

void concede(json::object& body, std::span<const Concession> concessions) {
  for (const auto& [field, value] : concessions) {
    if (!body.contains(field)) continue;
    if (!value.empty()) {
      body[field] = value;
      continue;
    }
    const json::value old = body[field];
    body.erase(field);
    if (is_cap(field)) body[field == "max_tokens" ? "max_completion_tokens" : "max_tokens"] = old;
  }
}

std::string describe(const Concession& concession) {
  const auto& [field, value] = concession;
  if (!value.empty()) return fmt::format("the model needs another {}, so it is set to {}", field, value);
  return fmt::format("the model refuses {}, so {}", field,
                     is_cap(field) ? "the cap is sent under its other name" : "it is left out");
}

bool Concessions::make(const Concession& concession, std::size_t had) {
  const std::size_t place = std::ranges::find(made_, concession) - made_.begin();
  if (place == made_.size()) made_.push_back(concession);
  return place >= had;
}

}  // namespace winnow::providers

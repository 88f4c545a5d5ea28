#include "domain/alerts/pauses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/tasks/pause_wording.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::alerts {
namespace {

constexpr std::size_t name_chars = 200;

}  // namespace

// A provider's own words stand in brackets, and may hold anything.
void Pauses::add_reasons(std::string_view joined) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < joined.size(); ++at) {
    const std::string_view rest = joined.substr(at);
    if (rest.front() == '(') ++depth;
    if (rest.front() == ')' && depth > 0) --depth;
    const bool endpoint_follows =
        rest.starts_with(". ") && rest.substr(2).starts_with(pause_wording::endpoint);
    if (depth > 0 || !(endpoint_follows || rest.starts_with(pause_wording::separator))) continue;
    add_reason(joined.substr(start, at - start + (endpoint_follows ? 1 : 0)));
    start = at + 2;
  }
  add_reason(joined.substr(start));
}

void Pauses::add_reason(std::string_view reason) {
  if (reason.empty() || reason.starts_with(pause_wording::no_endpoint)) return;
  holds_records_ = holds_records_ || !reason.starts_with(pause_wording::pushes);
  if (reason.starts_with(pause_wording::by_operator) || text::contains(reason, pause_wording::off_hours))
    return;
  const std::string_view name = text::trim(reason.substr(0, reason.find_first_of(":(,")));
  troubles_[std::string(text::first_chars(name, name_chars))] = reason;
}

void Pauses::add_endpoint(const std::string& endpoint, std::span<const LatestCall> calls,
                          std::int64_t since_ms) {
  std::int64_t answered_ms = 0;
  LatestCall failure;
  for (const LatestCall& call : calls) {
    if (call.endpoint != endpoint) continue;
    const providers::Action action = action_for(call.cause, 1);
    if (action == providers::Action::accept) answered_ms = call.at_ms;
    const bool is_endpoints_fault =
        action == providers::Action::wait || action == providers::Action::pause_endpoint;
    if (is_endpoints_fault && call.at_ms > failure.at_ms) failure = call;
  }
  const std::string name = std::string(pause_wording::endpoint) + endpoint;
  if (answered_ms == 0) unproven_.insert(name);
  if (failure.at_ms <= answered_ms || answered_ms >= since_ms) return;
  const std::string reason =
      fmt::format("{}: {}. {}", name, meaning_of(failure.cause), advice_for(failure.cause));
  troubles_.emplace(name, text::trim(reason));
}

Sign Pauses::sign_of(const std::string& name) const {
  if (troubles_.contains(name)) return Sign::bad;
  return unproven_.contains(name) ? Sign::unsure : Sign::good;
}

}  // namespace winnow::alerts

#include "domain/alerts/pauses.hpp"

#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::alerts {
namespace {

constexpr std::size_t name_chars = 200;

}  // namespace

void Pauses::add_reasons(const Reason& reasons) {
  for (const Reason& reason : reasons.parts()) {
    holds_records_ |= reason.code != Code::no_endpoint && reason.code != Code::pushes_wait &&
                      reason.code != Code::questions_set_aside;
    if (const std::string name = reason.in("alert"); !name.empty())
      troubles_[std::string(text::first_chars(name, name_chars))] = reason;
  }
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
  const Reason reason(Code::endpoint_down, endpoint, with_advice(meaning_of(failure.cause), failure.cause));
  const std::string name = reason.in("alert");
  if (answered_ms == 0) unproven_.insert(name);
  if (failure.at_ms <= answered_ms || answered_ms >= since_ms) return;
  troubles_.emplace(name, reason);
}

Sign Pauses::sign_of(const std::string& name) const {
  if (troubles_.contains(name)) return Sign::bad;
  return unproven_.contains(name) ? Sign::unsure : Sign::good;
}

}  // namespace winnow::alerts

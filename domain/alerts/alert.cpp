#include "domain/alerts/alert.hpp"

#include <algorithm>
#include <optional>

#include "domain/reasons/codes.hpp"

namespace winnow::alerts {
namespace {

/// The cause within it that only a person can end, if there is one.
std::optional<Code> lasting_cause(const Reason& reason) {
  constexpr std::array lasting{Code::call_key, Code::call_money,     Code::call_model,   Code::call_url,
                               Code::call_tls, Code::call_forbidden, Code::call_settings};
  if (std::ranges::count(lasting, reason.code) > 0) return reason.code;
  for (const Reason& value : reason.values) {
    if (const auto cause = lasting_cause(value)) return cause;
  }
  return std::nullopt;
}

}  // namespace

bool has_new_cause(const Reason& before, const Reason& now) {
  // 0.1.0 stored a sentence, which names no cause.
  return before.code != Code::verbatim && lasting_cause(before) != lasting_cause(now);
}

void advance(Alert& alert, Sign sign, std::int64_t now_ms, std::int64_t patience_ms) {
  if (alert.state == State::pending) {
    if (sign != Sign::bad) {
      alert.state = State::dropped;
    } else if (now_ms - alert.opened_ms >= patience_ms) {
      alert.state = State::open;
      alert.opened_ms = now_ms;
    }
    return;
  }
  if (sign != Sign::good) {
    alert.clear_since_ms = 0;
  } else if (alert.clear_since_ms == 0) {
    alert.clear_since_ms = now_ms;
  }
  // One record ends a silence, and a pause that still shows is never normal.
  if (sign == Sign::good && (alert.kind == Kind::silence || now_ms - alert.clear_since_ms >= patience_ms)) {
    alert.state = State::over;
  } else if (now_ms - alert.opened_ms >= lapse_ms && (alert.kind != Kind::pause || sign == Sign::unsure)) {
    alert.state = State::lapsed;
  }
  if (alert.state != State::open) alert.ended_ms = now_ms;
}

}  // namespace winnow::alerts

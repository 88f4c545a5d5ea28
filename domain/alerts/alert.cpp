#include "domain/alerts/alert.hpp"

namespace winnow::alerts {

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

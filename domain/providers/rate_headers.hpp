#pragma once

#include <cstdint>

#include "domain/http/message.hpp"

namespace winnow::providers {

/// What a response's headers say of the quota. 0 means that they say nothing.
struct RateHints {
  double retry_after_seconds = 0;
  double exhausted_for_seconds = 0;  ///< Nothing remains of some limit, which resets after this long.
  double requests_per_minute = 0;
  double tokens_per_minute = 0;
};

RateHints read_rate_headers(const http::Headers& headers, std::int64_t unix_now);

}  // namespace winnow::providers

#pragma once

#include <cstdint>

namespace winnow::providers {

struct Usage {
  std::int64_t input = 0;
  std::int64_t cached = 0;        ///< Part of `input`.
  std::int64_t cache_writes = 0;  ///< Part of `input`.
  std::int64_t output = 0;
  std::int64_t reasoning = 0;  ///< Part of `output`.

  std::int64_t total() const { return input + output; }
};

/// For a million tokens, in the user's one currency. All 0 if none are set.
struct Prices {
  double input = 0;
  double cached_input = 0;
  double cache_write = 0;
  double output = 0;

  bool are_set() const { return input > 0 || output > 0; }
};

inline double price_of(const Usage& usage, const Prices& prices) {
  return ((usage.input - usage.cached - usage.cache_writes) * prices.input +
          usage.cached * prices.cached_input + usage.cache_writes * prices.cache_write +
          usage.output * prices.output) /
         1e6;
}

}  // namespace winnow::providers

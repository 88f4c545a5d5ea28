#pragma once

#include <stdexcept>

namespace winnow {

/// Wrong usage or settings: the command exits 2. Any other exception exits 1.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace winnow

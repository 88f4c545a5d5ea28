#pragma once

#include <cstdint>
#include <limits>
#include <stdexcept>

// What people ask of the stores, and why they may be refused.
namespace winnow::store {

/// Lists run from the newest row down.
struct PageRequest {
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  std::int64_t count = 50;
};

struct NotFound : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The change does not fit what is stored now.
struct Conflict : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace winnow::store

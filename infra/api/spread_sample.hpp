#pragma once

#include "infra/store/chunks.hpp"

namespace winnow::api {

/// Counts the rows of a step, and keeps a few that are spread over all of them, to price it by.
struct SpreadSample {
  void add(const store::Ids& page) {
    constexpr std::size_t most = 400;
    for (const store::Id id : page) {
      if (total++ % stride == 0) ids.push_back(id);
      if (ids.size() < most) continue;
      for (std::size_t index = 0; index < most / 2; ++index) ids[index] = ids[2 * index];
      ids.resize(most / 2);
      stride *= 2;
    }
  }

  store::Ids ids;
  std::int64_t total = 0;
  std::int64_t stride = 1;
};

}  // namespace winnow::api

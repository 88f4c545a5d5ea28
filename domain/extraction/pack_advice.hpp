#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace winnow::extraction {

/// Whether a model answers in packs as it does when asked about one row at a time.
struct PackAdvice {
  struct Trial {
    std::size_t pack_size;
    double agreement;
  };

  /// First a second run of single questions, which shows how far the model differs from itself.
  std::vector<Trial> trials;
  std::size_t pack_size = 1;
};

/// Halves the pack size until it costs at most two points. `agreement` asks about the rows again at a size,
/// and says from 0 to 1 how far the answers agree with those of a first run of single questions.
inline PackAdvice advise_pack_size(std::size_t largest, const std::function<double(std::size_t)>& agreement) {
  constexpr double tolerance = 0.02;
  PackAdvice advice{{{1, agreement(1)}}};
  for (std::size_t size = largest; size > 1 && advice.pack_size == 1; size /= 2) {
    advice.trials.push_back({size, agreement(size)});
    if (advice.trials.back().agreement >= advice.trials.front().agreement - tolerance)
      advice.pack_size = size;
  }
  return advice;
}

}  // namespace winnow::extraction

#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace winnow::cli {

/// One line on stderr with the rate and the time left. It shows nothing unless stderr is a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ~ProgressBar();

  static bool is_visible();

  /// `share` is the part that is done, from 0 to 1.
  void update(std::int64_t rows, double share, const std::string& note = {});

 private:
  std::string label_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point drawn_ = started_;
};

}  // namespace winnow::cli

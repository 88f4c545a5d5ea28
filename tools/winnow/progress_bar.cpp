#include "tools/winnow/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace winnow::cli {
namespace {

constexpr int width = 20;
constexpr const char* erase_line = "\r\033[K";

std::string time_left(double elapsed_seconds, double share) {
  if (share <= 0 || share >= 1) return "";
  const auto seconds = static_cast<std::int64_t>(elapsed_seconds * (1 - share) / share) + 1;
  return fmt::format("  {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)) {}

ProgressBar::~ProgressBar() {
  if (drawn_ != started_) std::fputs(erase_line, stderr);
}

bool ProgressBar::is_visible() {
  return isatty(STDERR_FILENO) == 1;
}

void ProgressBar::update(std::int64_t rows, double share, const std::string& note) {
  const auto now = std::chrono::steady_clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100) || !is_visible()) return;
  drawn_ = now;
  share = std::clamp(share, 0.0, 1.0);
  const double seconds = std::chrono::duration<double>(now - started_).count();
  // The cursor goes back to the start, so that a log line overwrites the bar.
  fmt::print(stderr, "{}{} [{:<{}}] {:3.0f}%  {} rows  {:.0f}/s{}  {}\r", erase_line, label_,
             std::string(static_cast<std::size_t>(share * width), '#'), width, share * 100, rows,
             static_cast<double>(rows) / seconds, time_left(seconds, share), note);
}

}  // namespace winnow::cli

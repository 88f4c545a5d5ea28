#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

namespace winnow::log {

enum class Level { debug, info, warning, error };

/// A JSON line has `time`, `level` and `message`.
enum class Format { text, json };

void set_level(Level level);
void set_format(Format format);

/// From now on `secret` is masked in every log line and by `redact`.
void hide(std::string_view secret);

/// For text that is shown or stored by another route than the log.
std::string redact(std::string_view text);

/// Writes one line to stderr.
void write(Level level, std::string_view message);

template <class... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::debug, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace winnow::log

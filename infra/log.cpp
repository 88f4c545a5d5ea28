#include "infra/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/json/serialize.hpp>
#include <mutex>
#include <set>

#include "domain/text/utf8.hpp"

namespace winnow::log {
namespace {

constexpr const char* text_pattern = "%Y-%m-%d %H:%M:%S %l: %v";
constexpr const char* json_pattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%v})";

std::atomic<Format> chosen_format = Format::text;

struct Secrets {
  std::mutex mutex;
  std::set<std::string, std::greater<>> values;  // A secret is masked before any that is its prefix.
};

Secrets& secrets() {
  static Secrets instance;
  return instance;
}

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger created("winnow", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    created.set_pattern(text_pattern);
    return created;
  }();
  return instance;
}

spdlog::level::level_enum native(Level level) {
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err};
  return levels.at(static_cast<std::size_t>(level));
}

}  // namespace

void set_level(Level level) {
  logger().set_level(native(level));
}

void set_format(Format format) {
  chosen_format = format;
  logger().set_pattern(format == Format::json ? json_pattern : text_pattern);
}

void hide(std::string_view secret) {
  if (secret.empty()) return;
  const std::lock_guard lock(secrets().mutex);
  secrets().values.emplace(secret);
}

std::string redact(std::string_view text) {
  constexpr std::string_view mask = "***";
  std::string result(text);
  const std::lock_guard lock(secrets().mutex);
  for (const std::string& secret : secrets().values) {
    for (std::size_t at = 0; (at = result.find(secret, at)) != std::string::npos; at += mask.size()) {
      result.replace(at, secret.size(), mask);
    }
  }
  return result;
}

void write(Level level, std::string_view message) {
  if (!logger().should_log(native(level))) return;
  std::string line = redact(message);
  // Crawled text must not forge a log line or steer the terminal.
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  if (chosen_format == Format::json)
    line = boost::json::serialize(boost::json::string_view(text::storable(line)));
  logger().log(native(level), line);
}

}  // namespace winnow::log

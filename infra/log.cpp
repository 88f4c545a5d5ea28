#include "infra/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/json/serialize.hpp>
#include <cctype>
#include <mutex>
#include <set>
#include <vector>

#include "domain/text/utf8.hpp"

namespace winnow::log {
namespace {

constexpr const char* text_pattern = "%Y-%m-%d %H:%M:%S %l: %v";
constexpr const char* json_pattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%v})";

std::atomic<Format> chosen_format = Format::text;

struct Secrets {
  std::mutex mutex;
  std::set<std::string> values;
};

Secrets& secrets() {
  static Secrets instance;
  return instance;
}

/// A short secret turns up inside other words by chance. Masking it there garbles them, and gives it away.
bool is_chance_match(std::string_view text, std::size_t begin, std::size_t end) {
  constexpr std::size_t longest_by_chance = 5;
  const auto is_inside_word = [&](std::size_t at) {
    const auto is_word = [](unsigned char byte) { return std::isalnum(byte) != 0; };
    return at > 0 && at < text.size() && is_word(text[at - 1]) && is_word(text[at]);
  };
  return end - begin <= longest_by_chance && (is_inside_word(begin) || is_inside_word(end));
}

/// Each secret is sought in the text as it came, because one can hold or overlap another.
std::vector<bool> secret_bytes(std::string_view text) {
  std::vector<bool> is_secret(text.size());
  const std::lock_guard lock(secrets().mutex);
  for (const std::string& secret : secrets().values) {
    for (std::size_t at = 0; (at = text.find(secret, at)) != std::string_view::npos; ++at) {
      if (!is_chance_match(text, at, at + secret.size()))
        std::fill_n(is_secret.begin() + static_cast<std::ptrdiff_t>(at), secret.size(), true);
    }
  }
  return is_secret;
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
  const std::vector<bool> is_secret = secret_bytes(text);
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_secret[at]) {
      result += text[at];
    } else if (at == 0 || !is_secret[at - 1]) {
      result += "***";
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

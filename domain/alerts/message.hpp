#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::alerts {

enum class Language { en, zh };

struct Style {
  Language language = Language::en;
  std::string prefix = "[Winnow]";  ///< Starts every message, for bots that demand a keyword.

  std::string_view pick(std::string_view english, std::string_view chinese) const {
    return language == Language::zh ? chinese : english;
  }
};

/// One thing to tell one recipient. All outside text in it is inert.
struct Notice {
  std::int64_t id = 0;
  std::int64_t alert_id = 0;  ///< Zero for a digest or a test.
  std::string event;          ///< open, over, lapsed, digest or test.
  std::string title;
  std::string body;
  std::string link;
};

struct Message {
  std::string id;  ///< The same when it is sent again.
  std::string subject;
  std::string text;
  std::vector<Notice> notices;  ///< Without repeats.
  std::vector<std::int64_t> settles;
};

/// The next message for an address at which some notices wait, oldest first: all alerts together, or else one
/// digest. Its text has at most `max_bytes`.
Message next_message(std::span<const Notice> waiting, const Style& style, std::size_t max_bytes);

/// How an attempt ended.
struct SendResult {
  enum Result { sent, retry, give_up };

  Result result = sent;
  std::string error;  ///< Holds no secret.
  std::int64_t wait_ms = 0;
};

/// Before the next attempt, after that many failures in a row.
std::int64_t backoff_ms(std::int64_t failures);

}  // namespace winnow::alerts

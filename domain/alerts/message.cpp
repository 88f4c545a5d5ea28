#include "domain/alerts/message.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "domain/alerts/inert.hpp"
#include "domain/text/digest.hpp"

namespace winnow::alerts {
namespace {

constexpr std::size_t most_in_full = 3;
constexpr std::size_t most_titles = 20;
constexpr std::size_t room_for_rest = 60;

/// The body gives way first, a line at a time. Half a link is of no use.
std::string in_full(const Notice& notice, std::size_t room) {
  std::string text(first_bytes(notice.title, room));
  const bool has_link = !notice.link.empty() && text.size() + 1 + notice.link.size() <= room;
  const std::string link = has_link ? '\n' + notice.link : "";
  const std::string body = notice.body.empty() ? "" : '\n' + notice.body;
  const std::string_view kept = first_bytes(body, room - text.size() - link.size());
  const std::size_t line_end = kept.rfind('\n');
  text += kept.size() < body.size() && line_end > 0 ? kept.substr(0, line_end) : kept;
  return text + link;
}

std::string merged(std::span<const Notice> notices, const Style& style, std::size_t room) {
  room -= room_for_rest;
  std::string text;
  std::size_t shown = 0;
  std::size_t whole = 0;
  for (const Notice& notice : notices.first(std::min(notices.size(), most_titles))) {
    // The first one leaves room for some titles.
    std::string entry = "\n\n" + in_full(notice, room * 2 / 3);
    if (whole == shown && whole < most_in_full && text.size() + entry.size() <= room) {
      ++whole;
    } else {
      entry = (whole == shown ? "\n\n" : "\n") + notice.title;
    }
    if (text.size() + entry.size() > room) break;
    text += entry;
    ++shown;
  }
  if (shown < notices.size()) {
    text += fmt::format(fmt::runtime(style.pick("\nand {} more, in the console", "\n另有 {} 条，请见控制台")),
                        notices.size() - shown);
  }
  return text;
}

}  // namespace

Message next_message(std::span<const Notice> waiting, const Style& style, std::size_t max_bytes) {
  const bool has_alerts = std::ranges::any_of(waiting, &Notice::alert_id);
  Message message;
  std::set<std::pair<std::int64_t, std::string>> told;  // People can share a group's bot.
  for (const Notice& notice : waiting) {
    const bool belongs = has_alerts ? notice.alert_id != 0
                                    : notice.title == waiting[0].title && notice.body == waiting[0].body;
    if (!belongs) continue;
    message.settles.push_back(notice.id);
    message.id = text::digest_of({message.id, std::to_string(notice.id), notice.title});
    if (told.emplace(notice.alert_id, notice.event).second) message.notices.push_back(notice);
  }
  const std::string prefix = style.prefix.empty() ? "" : style.prefix + ' ';
  const Notice& first = message.notices.front();
  if (message.notices.size() == 1) {
    message.subject = prefix + first.title;
    message.text = prefix + in_full(first, max_bytes - prefix.size());
    return message;
  }
  const auto opened = std::ranges::count(message.notices, "open", &Notice::event);
  message.subject =
      prefix +
      fmt::format(fmt::runtime(style.pick("Alerts: {} new, {} ended", "告警：新增 {} 条，结束 {} 条")),
                  opened, std::ssize(message.notices) - opened);
  message.text = message.subject + merged(message.notices, style, max_bytes - message.subject.size());
  return message;
}

std::int64_t backoff_ms(std::int64_t failures) {
  constexpr std::int64_t first_ms = 2'000;
  constexpr std::int64_t longest_ms = 15 * 60'000;
  return std::min(first_ms << std::clamp<std::int64_t>(failures - 1, 0, 20), longest_ms);
}

}  // namespace winnow::alerts

#include "domain/alerts/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "domain/alerts/inert.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/encoding.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::alerts {
namespace {

constexpr std::size_t most_examples = 3;
constexpr std::size_t most_subtotals = 5;

std::string percent(double share) {
  return share > 0 && share < 0.0995 ? fmt::format("{:.1f}%", share * 100)
                                     : fmt::format("{:.0f}%", std::min(share, 1.0) * 100);
}

std::string percent(std::int64_t part, std::int64_t whole) {
  return percent(static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1)));
}

/// A reason may quote a provider or a row.
std::string inert_quote(std::string_view text) {
  return inert(text, 400);
}

}  // namespace

std::int64_t Schedule::last_due(std::int64_t now_ms, std::int64_t zone_hours) const {
  constexpr std::int64_t first_monday = 4 * 24;
  const std::int64_t now = now_ms / hour_ms;
  return now - ((now + zone_hours - first_monday - at_hour) % every_hours);
}

std::string console_path(const Alert& alert) {
  if (alert.kind == Kind::pause) return "#/";
  if (alert.kind == Kind::silence) return "#/alerts";
  if (alert.kind == Kind::empty) return "#/fields";
  return fmt::format("#/anomalies?{}={}&since_ms={}", alert.by, text::percent_encoded(alert.name),
                     alert.jump.since_ms);
}

template <class... Values>
std::string Wording::say(std::string_view english, std::string_view chinese, const Values&... values) const {
  return fmt::vformat(style_.pick(english, chinese), fmt::make_format_args(values...));
}

Notice Wording::of_alert(const Alert& alert, std::span<const Example> examples) const {
  Notice notice{
      .alert_id = alert.id, .event = std::string(name_of(alert.state)), .link = link(console_path(alert))};
  const Jump& jump = alert.jump;
  if (alert.state != State::open) {
    notice.title = ending(alert);
    notice.body = say("It began at {}.", "开始于 {}。", time(jump.since_ms));
  } else if (alert.kind == Kind::rate) {
    notice.title = say("{}: {} of records have anomalies (usually {})", "{}：异常率升至 {}（平时 {}）",
                       subject(alert), percent(jump.anomalies, jump.seen), percent(jump.usual));
    notice.body = say("{0} of {1} records since {2}.", "{2} 以来的 {1} 条数据中有 {0} 条异常。",
                      jump.anomalies, jump.seen, time(jump.since_ms)) +
                  lines(examples);
  } else if (alert.kind == Kind::empty) {
    notice.title = say("{} has gone empty", "{} 突然变空", subject(alert));
    notice.body = say("{0} of {1} records since {2} lack it. Usually {3} do.",
                      "{2} 以来的 {1} 条数据中有 {0} 条缺少该字段，平时为 {3}。", jump.anomalies, jump.seen,
                      time(jump.since_ms), percent(jump.usual));
  } else if (alert.kind == Kind::silence) {
    notice.title = say("{} has fallen silent", "{} 没有新数据", subject(alert));
    notice.body = say("Its last record came at {}, {} hours ago. That is well past its usual gaps.",
                      "最后一条数据在 {}，已过 {} 小时，远超平时的间隔。", time(jump.since_ms),
                      (alert.opened_ms - jump.since_ms) / hour_ms);
  } else {
    notice.title = say("Paused: {}", "已暂停：{}", subject(alert));
    notice.body = say("Since {}: {}", "自 {} 起：{}", time(jump.since_ms),
                      alert.reason.filtered(inert_quote).in(style_.pick("en", "zh")));
  }
  return notice;
}

Notice Wording::of_digest(const Digest& digest) const {
  const Subtotal& total = digest.total;
  const bool is_personal = !total.name.empty();
  const std::string period = time(digest.since_ms) + " – " + time(digest.until_ms);
  std::string body;
  if (total.seen > 0) {
    body = say("{0} of {1} records have anomalies ({2}).", "{1} 条数据中有 {0} 条异常（{2}）。",
               total.anomalies, total.seen, percent(total.anomalies, total.seen));
  }
  body += line(style_.pick("Rules: ", "规则："), digest.rules, false) +
          line(style_.pick("Collectors: ", "采集器："), digest.collectors, true) +
          line(style_.pick("Sites: ", "网站："), digest.sites, true) +
          line(style_.pick("Your data types: ", "你负责的数据类型："), digest.types, true) +
          lines(digest.examples);
  std::string path = fmt::format("#/anomalies?since_ms={}&until_ms={}", digest.since_ms, digest.until_ms);
  if (is_personal && digest.types.empty()) path += "&person=" + text::percent_encoded(total.name);
  if (total.anomalies == 0 && digest.types.size() == 1)
    path += "&type=" + text::percent_encoded(digest.types[0].name);
  return {.event = "digest",
          .title = is_personal ? say("Digest for {}, {}", "{} 的数据质量摘要，{}", inert(total.name), period)
                               : say("Digest of all records, {}", "全部数据的质量摘要，{}", period),
          .body = std::string(text::trim(body)),
          .link = link(path)};
}

Notice Wording::of_test(const std::string& route, std::int64_t now_ms) const {
  return {.id = now_ms,
          .event = "test",
          .title = say("Test message", "测试消息"),
          .body = say("Alerts for {} will arrive here.", "发给 {} 的告警会送到这里。",
                      inert(route.substr(route.find(':') + 1))),
          .link = link("#/")};
}

std::string Wording::time(std::int64_t ms) const {
  const std::int64_t wall_time = zone_.wall_time(ms / 1'000);
  const std::int64_t minutes = (wall_time - (ms / 1'000)) / 60;
  std::string zone =
      minutes == 0 ? "UTC" : fmt::format("UTC{}{}", minutes < 0 ? '-' : '+', std::abs(minutes) / 60);
  if (minutes % 60 != 0) zone += fmt::format(":{:02}", std::abs(minutes) % 60);
  return fmt::format("{} {}", gate::format_wall_time(wall_time).substr(0, 16), zone);
}

std::string Wording::subject(const Alert& alert) const {
  if (alert.kind == Kind::pause) {
    const bool is_chinese = style_.language == Language::zh && alert.reason.code != Code::verbatim;
    return inert(is_chinese ? alert.reason.in("alert_zh") : alert.name);
  }
  if (alert.kind == Kind::empty) return say("Field {}", "字段 {}", inert(alert.name));
  return alert.by == "site" ? say("Site {}", "网站 {}", inert(alert.name))
                            : say("Collector {}", "采集器 {}", inert(alert.name));
}

std::string Wording::ending(const Alert& alert) const {
  const std::string what = subject(alert);
  if (alert.state == State::lapsed)
    return say("{}: no recovery in a week, so this alert is closed", "{}：一周仍未恢复，本告警不再跟踪",
               what);
  if (alert.kind == Kind::rate)
    return say("{}: the anomaly rate is back to normal", "{}：异常率已恢复正常", what);
  if (alert.kind == Kind::empty) return say("{} is filled again", "{} 已恢复", what);
  if (alert.kind == Kind::silence) return say("{} is sending again", "{} 已恢复发送数据", what);
  return say("The pause is over: {}", "暂停已结束：{}", what);
}

std::string Wording::lines(std::span<const Example> examples) const {
  // One of each rule comes before a second of any.
  std::vector<const Example*> chosen;
  std::vector<const Example*> repeats;
  std::set<std::string> rules;
  for (const Example& example : examples)
    (rules.insert(example.rule).second ? chosen : repeats).push_back(&example);
  chosen.insert(chosen.end(), repeats.begin(), repeats.end());
  chosen.resize(std::min(chosen.size(), most_examples));
  std::string text;
  for (const Example* example : chosen) {
    text +=
        fmt::format("\n• {}: {}", inert(example->rule), inert(example->message.in(style_.pick("en", "zh"))));
    if (!example->title.empty()) text += fmt::format(" “{}”", inert(example->title, 50));
  }
  return text;
}

std::string Wording::line(std::string_view label, std::span<const Subtotal> subtotals,
                          bool with_rates) const {
  std::string text;
  for (const Subtotal& subtotal : subtotals.first(std::min(subtotals.size(), most_subtotals))) {
    text += text.empty() ? '\n' + std::string(label) : std::string(style_.pick(", ", "，"));
    text += fmt::format("{} {}", inert(subtotal.name, 50), subtotal.anomalies);
    if (with_rates) text += fmt::format(" ({})", percent(subtotal.anomalies, subtotal.seen));
  }
  return text;
}

std::string Wording::link(const std::string& path) const {
  return console_url_.empty() ? "" : console_url_ + '/' + path;
}

}  // namespace winnow::alerts

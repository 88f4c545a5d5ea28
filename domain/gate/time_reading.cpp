#include "domain/gate/time_reading.hpp"

#include <re2/re2.h>

#include <chrono>
#include <cstdlib>
#include <map>
#include <string>

#include "domain/gate/time_patterns.hpp"
#include "domain/gate/time_wording.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

namespace chrono = std::chrono;
using namespace time_patterns;

std::optional<std::int64_t> midnight_of(const Date& date) {
  const chrono::year_month_day civil{chrono::year(date.year), chrono::month(date.month),
                                     chrono::day(date.day)};
  if (!civil.ok() || date.year < 1800 || date.year > 2200) return std::nullopt;
  return chrono::sys_days(civil).time_since_epoch().count() * day;
}

Date date_of(std::int64_t wall_time) {
  const chrono::year_month_day civil{
      chrono::floor<chrono::days>(chrono::sys_seconds(chrono::seconds(wall_time)))};
  return {static_cast<int>(civil.year()), static_cast<int>(static_cast<unsigned>(civil.month())),
          static_cast<int>(static_cast<unsigned>(civil.day()))};
}

/// "20分钟前", "an hour ago" or, in several parts, "1天3小时前".
std::optional<std::int64_t> seconds_ago(const std::string& plain) {
  static const RE2 last_part(
      R"((?:^|[^\d.])(\d{1,4}|半|\ban?) ?个? ?(秒|分|小时|小時|天|周|星期|s|mi|h|d|w)(?:[钟鐘]?之?前|[a-z]* ago\b))");
  static const RE2 earlier_part(R"((?:^|[^\d.])(\d{1,4}|\ban?) ?个? ?(分|小时|小時|天|周|星期|mi|h|d|w))"
                                R"((?:[钟鐘]|(?:n|nute|r|our|ay|eek)s?)?[零又,]?(?: and)? ?$)");
  static const RE2 before_half(R"((\d{1,4})个$)");
  static const std::map<std::string, std::int64_t> seconds_in{
      {"秒", 1},   {"s", 1},    {"分", minute}, {"mi", minute},  {"小时", hour},    {"小時", hour},
      {"h", hour}, {"天", day}, {"d", day},     {"周", 7 * day}, {"星期", 7 * day}, {"w", 7 * day}};
  re2::StringPiece count;
  std::string word;
  if (!RE2::PartialMatch(plain, last_part, &count, &word)) return std::nullopt;
  const auto before = [&] { return std::string_view(plain.data(), count.data()); };
  std::int64_t seconds = 0;
  std::int64_t unit = 0;
  do {
    unit = seconds_in.at(word);
    if (count == "半") {
      seconds += unit / 2;
      if (!before().ends_with("个")) continue;
      if (!RE2::PartialMatch(before(), before_half, &count)) return std::nullopt;
    }
    seconds += count[0] == 'a' ? unit : unit * number({count.data(), count.size()});
  } while (RE2::PartialMatch(before(), earlier_part, &count, &word) && seconds_in.at(word) > unit);
  return seconds;
}

class Reader {
 public:
  Reader(const TimeContext& context, bool names_unknown_zone)
      : context_(context),
        zone_(context.source_zone ? *context.source_zone : *context.gate_zone),
        names_unknown_zone_(names_unknown_zone) {}

  TimeReading read(std::string_view written) const {
    if (const auto usual = read_usual(written, context_.order)) return at(usual->date, usual->clock);
    const std::string plain = time_wording::simplified(written);
    if (const std::string_view published = time_wording::without_update(plain); !published.empty()) {
      const TimeReading reading = read_plain(std::string(text::trim(published)));
      if (reading.problem.code != Code::no_time) return reading;
    }
    return read_plain(plain);
  }

 private:
  TimeReading read_plain(const std::string& plain) const {
    if (const auto counted = read_digits(plain)) return *counted;
    if (const auto found = find_date(plain, context_.order)) return read_dated(*found);
    return read_relative(plain);
  }

  TimeReading at_moment(std::int64_t moment) const { return {context_.gate_zone->wall_time(moment)}; }

  TimeReading at(const Date& date, const std::optional<Clock>& clock) const {
    const auto midnight = midnight_of(date);
    if (!midnight || (clock && !clock->valid)) return {.problem = Code::impossible_time};
    if (!clock) return {.wall_time = midnight, .is_day = true};  // No zone moves a day.
    const std::int64_t wall_time = *midnight + clock->seconds;
    if (clock->utc_offset) return at_moment(wall_time - *clock->utc_offset);
    if (context_.source_zone) return at_moment(zone_.moment(wall_time));
    const bool is_ours = clock->zone_name.empty() ||
                         (clock->zone_name == "cst" && wall_time - zone_.moment(wall_time) == 8 * hour);
    return is_ours && !names_unknown_zone_ ? TimeReading{wall_time}
                                           : TimeReading{.problem = Code::ambiguous_zone};
  }

  /// "yyyyMMdd", "yyyyMMddHHmm" or "yyyyMMddHHmmss".
  TimeReading read_packed(std::string_view digits) const {
    const auto part = [&](std::size_t begin) {
      return begin < digits.size() ? number(digits.substr(begin, 2)) : 0;
    };
    const Clock clock = clock_at(part(8), part(10), part(12));
    return at({part(0) * 100 + part(2), part(4), part(6)},
              digits.size() > 8 ? std::optional(clock) : std::nullopt);
  }

  std::optional<TimeReading> read_digits(const std::string& plain) const {
    static const RE2 stamp(R"((?:\\?/date\()?(\d{10})(?:\d{3}|\d{6})?(?:\.\d+)?(?:(?:[+-]\d{4})?\)\\?/)?)");
    static const RE2 packed(R"((\d{8})(?:[t ]?(\d{4}|\d{6}))?)");
    static const RE2 serial(R"([2-6]\d{4}(\.\d+)?)");
    if (RE2::FullMatch(plain, serial)) return TimeReading{.problem = Code::day_number};
    std::int64_t moment = 0;
    if (reads(plain, stamp, &moment)) return at_moment(moment);
    std::string date;
    std::string clock;
    if (reads(plain, packed, &date, &clock)) return read_packed(date + clock);
    return std::nullopt;
  }

  TimeReading read_dated(const DateMatch& found) const {
    if (!found.problem.empty()) return {.problem = found.problem};
    auto clock = find_clock(found.after);
    static const RE2 unread_clock(R"(^\d|^t\d|\d:\d)");
    if (!clock && RE2::PartialMatch(found.after, unread_clock)) return {.problem = Code::impossible_time};
    if (!clock) clock = find_clock(found.before);
    if (clock) read_distant_zone(*clock, found.before, found.after);
    Date date = found.date;
    if (date.year != 0) return at(date, clock);
    if (!context_.gathered) return {.problem = Code::no_gather_time};
    const std::int64_t latest =
        zone_.wall_time(*context_.gathered) + context_.seconds_ahead - (clock ? clock->seconds : 0);
    constexpr int leap_cycle = 4;
    date.year = date_of(latest).year;
    for (int tries = 0; tries < leap_cycle && midnight_of(date).value_or(latest + 1) > latest; ++tries)
      --date.year;
    return at(date, clock);
  }

  TimeReading read_relative(const std::string& plain) const {
    static const RE2 named_day(R"((今天|今日|昨天|昨日|大?前天|\btoday|\byesterday)(.*))");
    static const RE2 just_now(R"(刚刚|剛剛|\bjust now)");
    static const RE2 clock_alone(R"(\d\d?:\d\d(:\d\d)?)");
    std::string word;
    std::string rest = plain;
    const std::optional<std::int64_t> ago = seconds_ago(plain);
    const bool is_day =
        !ago && (RE2::PartialMatch(plain, named_day, &word, &rest) || RE2::FullMatch(plain, clock_alone));
    if (!ago && !is_day && !RE2::PartialMatch(plain, just_now)) return {.problem = Code::no_time};
    if (!context_.gathered) return {.problem = Code::no_gather_time};
    if (context_.is_gathered_a_day && ago.value_or(0) % day != 0) return {.problem = Code::no_gather_time};
    if (!is_day) return at_moment(*context_.gathered - ago.value_or(0));
    auto clock = find_clock(rest);
    if (clock) read_distant_zone(*clock, "", plain);
    if (!clock && !text::trim(rest).empty()) return {.problem = Code::no_time};  // Such as the name 今日头条.
    const int days_back = word == "大前天"                                ? 3
                          : word == "前天"                                ? 2
                          : word.starts_with("昨") || word == "yesterday" ? 1
                                                                          : 0;
    return at(date_of(zone_.wall_time(*context_.gathered) - days_back * day), clock);
  }

  const TimeContext& context_;
  const TimeZone& zone_;
  bool names_unknown_zone_;
};

}  // namespace

TimeReading read_time(std::string_view text, const TimeContext& context) {
  constexpr std::size_t longest_bytes = 600;
  if (text.size() > longest_bytes) return {.problem = Code::too_long_for_time};
  const auto named_zone = time_wording::zone_named_in(text);
  TimeContext zoned = context;
  if (named_zone.value_or(nullptr) != nullptr) zoned.source_zone = *named_zone;
  TimeReading reading = Reader(zoned, named_zone == nullptr).read(text::trim(text));
  const std::int64_t wall_time = reading.wall_time.value_or(day);
  // A stamp, or a change of zone, can leave the years that a written date may have.
  if (!midnight_of(date_of(wall_time))) return {.problem = Code::impossible_time};
  if (std::abs(wall_time) < day && (wall_time == 0 || context.gate_zone->moment(wall_time) == 0)) {
    return {.problem = Code::epoch_time};
  }
  return reading;
}

}  // namespace winnow::gate

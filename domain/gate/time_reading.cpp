#include "domain/gate/time_reading.hpp"

#include <re2/re2.h>

#include <chrono>
#include <map>
#include <string>

#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t minute = 60;
constexpr std::int64_t hour = 60 * minute;
constexpr std::int64_t day = 24 * hour;

constexpr std::string_view no_time = "holds no date that can be read";
constexpr std::string_view impossible = "is not a real date or time";
constexpr std::string_view unordered = "may have the day or the month first: set the source's date_order";
constexpr std::string_view unanchored = "needs a gather time to count from";
constexpr std::string_view unzoned = "names an ambiguous time zone: set the source's time_zone";
constexpr std::string_view day_number = "may be a spreadsheet's day number: format the column as a date";
constexpr std::string_view two_dates = "holds two dates";

struct Date {
  int year = 0;  ///< 0 if the text has none.
  int month = 0;
  int day = 0;
};

/// A date, and the text around it.
struct Found {
  Date date;
  std::string before;
  std::string after;
  std::string_view problem;
};

struct Clock {
  std::int64_t seconds = 0;
  std::optional<std::int64_t> utc_offset;
  std::string zone_name;  ///< One that means different things around the world.
  bool valid = true;
};

int number(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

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

/// Lower case, with ASCII for full-width forms and one plain space for any run of white space.
std::string simplified(std::string_view written) {
  std::string plain;
  for (std::size_t at = 0; at < written.size();) {
    char32_t character = text::next_char(written, at);
    if (character >= U'！' && character <= U'～') character -= U'！' - U'!';
    if (text::is_space(character)) character = ' ';
    if (character != ' ' || !plain.ends_with(' ')) text::append_char(plain, character);
  }
  return text::ascii_lower(plain);
}

/// RE2 fails several times faster when it has nothing to capture, and most patterns here fail.
template <typename... Parts>
bool reads(const std::string& plain, const RE2& pattern, Parts*... parts) {
  return RE2::FullMatch(plain, pattern) && RE2::FullMatch(plain, pattern, parts...);
}

int full_year(int two_digits) {
  return two_digits + (two_digits < 70 ? 2000 : 1900);
}

void order_day_and_month(Found& found, int first, int second, DateOrder order) {
  const bool is_stated = order == DateOrder::day_first || order == DateOrder::month_first;
  if (!is_stated && first <= 12 && second <= 12 && first != second) found.problem = unordered;
  const bool day_first = is_stated ? order == DateOrder::day_first : first > 12;
  found.date.month = day_first ? second : first;
  found.date.day = day_first ? first : second;
}

std::optional<Found> find_named_month(const std::string& plain) {
  static const std::string month =
      R"((jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?)";
  static const RE2 day_first(R"((|.*?[^\d:])(\d\d?)(?:st|nd|rd|th)?[ -])" + month + R"(,?[ -](\d{4})\b(.*))");
  static const RE2 month_first(R"((.*?)\b)" + month +
                               R"( (\d\d?)(?:st|nd|rd|th)?\b,?(.*?) ?(?:^|[ ,])(\d{4})\b(.*))");
  Found found;
  std::string name;
  std::string between;
  Date& date = found.date;
  if (!reads(plain, day_first, &found.before, &date.day, &name, &date.year, &found.after) &&
      !reads(plain, month_first, &found.before, &name, &date.day, &between, &date.year, &found.after)) {
    return std::nullopt;
  }
  found.after.insert(0, between);
  date.month =
      std::string_view("jan feb mar apr may jun jul aug sep oct nov dec").find(name.substr(0, 3)) / 4 + 1;
  return found;
}

std::optional<Found> find_date(const std::string& plain, DateOrder order) {
  static const RE2 year_first(R"((.*?)((?:1[89]|2[01])\d\d) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(.*))");
  static const RE2 year_last(R"((|.*?\D)(\d\d?)[-/.](\d\d?)[-/.](\d{4})(.*))");
  static const RE2 short_year(R"((|.*?\D)(\d\d?)([-/.年])(\d\d?)[-/.月](\d\d?)(.*))");
  static const RE2 no_year(R"((|.*?[^\d年])(\d\d?) ?月 ?(\d\d?) ?[日号](.*))");
  static const RE2 bare(R"((|.*?[^\d:/.-])(\d\d?)([-/])(\d\d?)( \d\d?:.*|))");
  Found found;
  Date& date = found.date;
  int first = 0;
  int second = 0;
  int third = 0;
  std::string separator;
  if (reads(plain, year_first, &found.before, &date.year, &date.month, &date.day, &found.after)) {
    if (RE2::FullMatch(found.after, year_first)) found.problem = two_dates;
  } else if (reads(plain, year_last, &found.before, &first, &second, &date.year, &found.after)) {
    order_day_and_month(found, first, second, order);
  } else if (reads(plain, short_year, &found.before, &first, &separator, &second, &third, &found.after)) {
    // Sites that join the parts with dashes follow ISO's order.
    if (separator == "年" || order == DateOrder::year_first ||
        (order == DateOrder::unknown && separator == "-")) {
      date = {full_year(first), second, third};
    } else {
      order_day_and_month(found, first, second, order);
      date.year = full_year(third);
      if (order == DateOrder::unknown) found.problem = unordered;
    }
  } else if (reads(plain, no_year, &found.before, &date.month, &date.day, &found.after)) {
    if (text::contains(found.before, "年 ") || found.before.ends_with("年")) return std::nullopt;
  } else if (auto named = find_named_month(plain)) {
    return named;
  } else if (reads(plain, bare, &found.before, &first, &separator, &second, &found.after)) {
    if (!found.before.empty() && found.after.empty()) return std::nullopt;  // Such as "page 1/2".
    const bool is_iso = order == DateOrder::year_first || (order == DateOrder::unknown && separator == "-");
    order_day_and_month(found, first, second, is_iso ? DateOrder::month_first : order);
  } else {
    return std::nullopt;
  }
  return found;
}

void read_zone(Clock& clock, const std::string& after, bool may_be_range) {
  static const RE2 offset(R"(^ ?\(?(utc|gmt)? ?([+-])(\d\d?):?(\d\d)?\b)");
  static const RE2 name(R"(^ ?\(?(z|utc?|[a-z]{1,3}t)\b)");
  static const std::map<std::string, int> hours_east{
      {"z", 0},    {"ut", 0},  {"utc", 0},  {"gmt", 0}, {"est", -5}, {"edt", -4}, {"cdt", -5}, {"pst", -8},
      {"pdt", -7}, {"cet", 1}, {"cest", 2}, {"hkt", 8}, {"sgt", 8},  {"jst", 9},  {"kst", 9}};
  std::string word;
  std::string sign;
  std::string minutes;
  int hours = 0;
  if (RE2::PartialMatch(after, offset, &word, &sign, &hours, &minutes)) {
    if (word.empty() && sign == "-" && may_be_range) return;
    clock.utc_offset = (sign == "-" ? -1 : 1) * (hours * hour + number(minutes) * minute);
    clock.valid = clock.valid && hours <= 14 && number(minutes) < 60;
  } else if (RE2::PartialMatch(after, name, &word)) {
    if (const auto known = hours_east.find(word); known != hours_east.end()) {
      clock.utc_offset = known->second * hour;
    } else {
      clock.zone_name = word;
    }
  }
}

std::optional<Clock> find_clock(const std::string& plain) {
  static const RE2 pattern(
      R"((|.*?\D)(\d\d?)(?: ?: ?(\d\d?)(?::(\d\d?)(?:[.,]\d+)?)?|[时点](?:(\d\d?|半)分?(?:(\d\d?)秒)?)?|( ?[ap]m\b))(?: ?([ap])\.?m\b\.?)?(\D.*|))");
  static const RE2 afternoon("下午|晚|夜里");
  static const RE2 morning("凌晨");
  std::string before, minutes, seconds, chinese_minutes, chinese_seconds, bare_half, half, after;
  int hours = 0;
  if (!RE2::FullMatch(plain, pattern, &before, &hours, &minutes, &seconds, &chinese_minutes, &chinese_seconds,
                      &bare_half, &half, &after)) {
    return std::nullopt;
  }
  minutes += chinese_minutes == "半" ? "30" : chinese_minutes;
  seconds += chinese_seconds;
  half += bare_half;
  const bool is_late = text::contains(half, "p") || RE2::PartialMatch(before, afternoon) ||
                       (text::contains(before, "中午") && hours < 3);
  if (hours < 12 && is_late) hours += 12;
  if (hours == 12 && (text::contains(half, "a") || RE2::PartialMatch(before, morning))) hours = 0;
  Clock clock{.seconds = hours * hour + number(minutes) * minute + number(seconds),
              .valid = hours < 24 && number(minutes) < 60 && number(seconds) < 60};
  read_zone(clock, after, seconds.empty() && !before.ends_with('t'));
  return clock;
}

class Reader {
 public:
  explicit Reader(const TimeContext& context)
      : context_(context), zone_(context.source_zone ? *context.source_zone : *context.gate_zone) {}

  TimeReading read(std::string_view written) const {
    if (const auto standard = read_standard(written)) return *standard;
    const std::string plain = simplified(written);
    if (const auto counted = read_digits(plain)) return *counted;
    if (const auto found = find_date(plain, context_.order)) return read_dated(*found);
    return read_relative(plain);
  }

 private:
  TimeReading at_moment(std::int64_t moment) const { return {context_.gate_zone->wall_time(moment)}; }

  TimeReading at(const Date& date, const std::optional<Clock>& clock) const {
    const auto midnight = midnight_of(date);
    if (!midnight || (clock && !clock->valid)) return {.problem = impossible};
    if (!clock) return {midnight};  // A day is not a moment, so no zone moves it.
    const std::int64_t wall_time = *midnight + clock->seconds;
    if (clock->utc_offset) return at_moment(wall_time - *clock->utc_offset);
    if (context_.source_zone) return at_moment(zone_.moment(wall_time));
    const bool is_ours = clock->zone_name.empty() ||
                         (clock->zone_name == "cst" && wall_time - zone_.moment(wall_time) == 8 * hour);
    return is_ours ? TimeReading{wall_time} : TimeReading{.problem = unzoned};
  }

  /// "yyyyMMdd", "yyyyMMddHHmm" or "yyyyMMddHHmmss".
  TimeReading read_packed(std::string_view digits) const {
    const auto part = [&](std::size_t begin) {
      return begin < digits.size() ? number(digits.substr(begin, 2)) : 0;
    };
    const Clock clock{.seconds = part(8) * hour + part(10) * minute + part(12),
                      .valid = part(8) < 24 && part(10) < 60 && part(12) < 60};
    return at({part(0) * 100 + part(2), part(4), part(6)},
              digits.size() > 8 ? std::optional(clock) : std::nullopt);
  }

  /// The gate's own form is by far the commonest, so it needs no pattern.
  std::optional<TimeReading> read_standard(std::string_view written) const {
    constexpr std::string_view form = "0000-00-00 00:00:00";
    if (written.size() != form.size()) return std::nullopt;
    std::string digits;
    for (std::size_t at = 0; at < form.size(); ++at) {
      const bool is_digit = written[at] >= '0' && written[at] <= '9';
      if ((is_digit ? '0' : written[at]) != form[at]) return std::nullopt;
      if (is_digit) digits += written[at];
    }
    return read_packed(digits);
  }

  std::optional<TimeReading> read_digits(const std::string& plain) const {
    static const RE2 stamp(R"((?:\\?/date\()?(\d{10})(?:\d{3}|\d{6})?(?:\.\d+)?(?:(?:[+-]\d{4})?\)\\?/)?)");
    static const RE2 packed(R"((\d{8})(?:[t ]?(\d{4}|\d{6}))?)");
    static const RE2 serial(R"([2-6]\d{4}(\.\d+)?)");
    if (RE2::FullMatch(plain, serial)) return TimeReading{.problem = day_number};
    std::int64_t moment = 0;
    if (reads(plain, stamp, &moment)) return at_moment(moment);
    std::string date;
    std::string clock;
    if (reads(plain, packed, &date, &clock)) return read_packed(date + clock);
    return std::nullopt;
  }

  TimeReading read_dated(const Found& found) const {
    if (!found.problem.empty()) return {.problem = found.problem};
    auto clock = find_clock(found.after);
    static const RE2 unread_clock(R"(^\d|^t\d|\d:\d)");
    if (!clock && RE2::PartialMatch(found.after, unread_clock)) return {.problem = impossible};
    if (!clock) clock = find_clock(found.before);
    Date date = found.date;
    if (date.year != 0) return at(date, clock);
    if (!context_.gathered) return {.problem = unanchored};
    // Some slack: a site whose clock runs fast has not published a year ago.
    const std::int64_t latest =
        zone_.wall_time(*context_.gathered) + 12 * hour - (clock ? clock->seconds : 0);
    constexpr int leap_cycle = 4;
    date.year = date_of(latest).year;
    for (int tries = 0; tries < leap_cycle && midnight_of(date).value_or(latest + 1) > latest; ++tries)
      --date.year;
    return at(date, clock);
  }

  TimeReading read_relative(const std::string& plain) const {
    static const RE2 ago(
        R"((?:^|[^\d.])(\d{1,4}|半|\ban?) ?个? ?(秒|分|小时|小時|天|周|星期|s|mi|h|d|w)(?:[钟鐘]?之?前|[a-z]* ago\b))");
    static const RE2 named_day(R"((今天|今日|昨天|昨日|前天|\btoday|\byesterday)(.*))");
    static const RE2 just_now(R"(刚刚|剛剛|\bjust now)");
    static const RE2 clock_alone(R"(\d\d?:\d\d(:\d\d)?)");
    static const std::map<std::string, std::int64_t> seconds_in{
        {"秒", 1},   {"s", 1},    {"分", minute}, {"mi", minute},  {"小时", hour},    {"小時", hour},
        {"h", hour}, {"天", day}, {"d", day},     {"周", 7 * day}, {"星期", 7 * day}, {"w", 7 * day}};
    std::string count;
    std::string word;
    std::string rest = plain;
    const bool is_ago = RE2::PartialMatch(plain, ago, &count, &word);
    const bool is_day =
        !is_ago && (RE2::PartialMatch(plain, named_day, &word, &rest) || RE2::FullMatch(plain, clock_alone));
    if (!is_ago && !is_day && !RE2::PartialMatch(plain, just_now)) return {.problem = no_time};
    if (!context_.gathered) return {.problem = unanchored};
    if (is_ago) {
      const std::int64_t unit = seconds_in.at(word);
      return at_moment(*context_.gathered - (count == "半"     ? unit / 2
                                             : count[0] == 'a' ? unit
                                                               : unit * number(count)));
    }
    if (!is_day) return at_moment(*context_.gathered);
    const auto clock = find_clock(rest);
    if (!clock && !text::trim(rest).empty()) return {.problem = no_time};  // Such as the name 今日头条.
    const int days_back = word == "前天" ? 2 : word.starts_with("昨") || word == "yesterday" ? 1 : 0;
    return at(date_of(zone_.wall_time(*context_.gathered) - days_back * day), clock);
  }

  const TimeContext& context_;
  const TimeZone& zone_;
};

}  // namespace

TimeReading read_time(std::string_view text, const TimeContext& context) {
  constexpr std::size_t longest_bytes = 600;
  if (text.size() > longest_bytes) return {.problem = "is too long to be a time"};
  const TimeReading reading = Reader(context).read(text::trim(text));
  if (reading.wall_time && (*reading.wall_time == 0 || context.gate_zone->moment(*reading.wall_time) == 0)) {
    return {.problem = "is the start of 1970, which programs write for a missing time"};
  }
  return reading;
}

}  // namespace winnow::gate

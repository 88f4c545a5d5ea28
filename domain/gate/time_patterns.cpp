#include "domain/gate/time_patterns.hpp"

#include <algorithm>
#include <map>

#include "domain/reasons/codes.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate::time_patterns {
namespace {

int full_year(int two_digits) {
  return two_digits + (two_digits < 70 ? 2000 : 1900);
}

void order_day_and_month(DateMatch& found, int first, int second, DateOrder order) {
  const bool is_stated = order == DateOrder::day_first || order == DateOrder::month_first;
  if (!is_stated && first <= 12 && second <= 12 && first != second) found.problem = Code::unordered_date;
  const bool day_first = is_stated ? order == DateOrder::day_first : first > 12;
  found.date.month = day_first ? second : first;
  found.date.day = day_first ? first : second;
}

std::optional<DateMatch> find_named_month(const std::string& plain) {
  static const std::string month =
      R"((jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?)";
  static const RE2 day_first(R"((|.*?[^\d:])(\d\d?)(?:st|nd|rd|th)?[ -])" + month + R"(,?[ -](\d{4})\b(.*))");
  static const RE2 month_first(R"((.*?)\b)" + month +
                               R"( (\d\d?)(?:st|nd|rd|th)?\b,?(.*?) ?(?:^|[ ,])(\d{4})\b(.*))");
  DateMatch found;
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

enum class Dash { range, offset, either };

/// What follows a clock at `hours`: "-11:00" may end a range, and "-0500" cannot.
Dash dash_after(int hours, const std::string& after) {
  static const RE2 pattern(R"(^( ?)-(0\d|1[0-2])(:?)[03]0\b)");
  std::string space;
  std::string end;
  std::string colon;
  if (!RE2::PartialMatch(after, pattern, &space, &end, &colon)) return Dash::range;
  const bool is_spaced = !space.empty();
  const bool is_earlier = number(end) < hours;
  if (colon.empty() || (is_spaced && is_earlier)) return Dash::offset;
  return is_spaced || is_earlier ? Dash::either : Dash::range;
}

/// `range_start` is the hour as written, if the clock may start a range.
void read_zone(Clock& clock, const std::string& after, std::optional<int> range_start = {}) {
  static const RE2 offset(R"(^ ?\(?(utc|gmt)? ?([+-])(\d\d?):?(\d\d)?\b)");
  static const RE2 name(R"(^ ?\(?(z|utc?|[a-z]{1,3}t|eastern|central|mountain|pacific)\b(.*))");
  // Outlets have such letters too: IT之家, FT Chinese.
  static const RE2 surely_zone("[a-z]{1,2}[sd]t|[ecmp]t");
  static const RE2 nothing_more(R"(\)? ?(?:(?:时间|[,|(\d]).*)?)");
  static const std::map<std::string, int> hours_east{
      {"z", 0},    {"ut", 0},  {"utc", 0},  {"gmt", 0}, {"est", -5}, {"edt", -4}, {"cdt", -5}, {"pst", -8},
      {"pdt", -7}, {"cet", 1}, {"cest", 2}, {"hkt", 8}, {"sgt", 8},  {"jst", 9},  {"kst", 9}};
  std::string word;
  std::string sign;
  std::string minutes;
  int hours = 0;
  if (RE2::PartialMatch(after, offset, &word, &sign, &hours, &minutes)) {
    const Dash dash =
        word.empty() && sign == "-" && range_start ? dash_after(*range_start, after) : Dash::offset;
    if (dash == Dash::either) clock.zone_name = sign;
    if (dash != Dash::offset) return;
    clock.utc_offset = (sign == "-" ? -1 : 1) * (hours * hour + number(minutes) * minute);
    clock.valid = clock.valid && hours <= 14 && number(minutes) < 60;
  } else if (std::string rest; RE2::PartialMatch(after, name, &word, &rest)) {
    if (const auto known = hours_east.find(word); known != hours_east.end()) {
      clock.utc_offset = known->second * hour;
    } else if (RE2::FullMatch(word, surely_zone) || (word.size() > 2 && RE2::FullMatch(rest, nothing_more))) {
      clock.zone_name = word;
    }
  }
}

/// The hour of a 24-hour clock, given the words around it and its "am" or "pm". Only a word next to the clock
/// counts: 晚报 is a newspaper.
int full_hour(int hours, const std::string& before, const std::string& after, std::string half,
              bool has_colon) {
  static const std::string parts = "(凌晨|[上中下]午|午后|[深半午]夜|傍晚|[晚夜][上间里]?)";
  static const RE2 leading(parts + "[ ,:]*(?:(?:星期|周)[一二三四五六日天][ ,]*)?$");
  static const RE2 trailing(R"(^ ?\(?)" + parts + R"((?:$|\P{Han}))");
  static const RE2 leading_half(R"(\b([ap])\.?m\.? ?$)");
  std::string part;
  const bool trails = !RE2::PartialMatch(before, leading, &part) && RE2::PartialMatch(after, trailing, &part);
  // Programs mean "am" by 上午. A person's 上午12点 is noon.
  if (part == "上午" && (trails || has_colon)) half = "a";
  if (half.empty()) RE2::PartialMatch(before, leading_half, &half);
  if (hours == 12 && (text::contains(half, "a") || part == "凌晨")) return 0;
  const bool is_night = text::contains(part, "晚") || text::contains(part, "夜");
  if (is_night && hours == 12) return 24;
  const bool is_late = text::contains(half, "p") || part == "下午" || part == "午后" || part == "傍晚" ||
                       (part == "中午" && hours < 3) || (is_night && hours >= 5);
  return is_late && hours < 12 ? hours + 12 : hours;
}

/// 3.05pm, 下午3.05 and 15h05 are clocks, though 3.05 alone is not.
std::string with_colons(std::string plain) {
  static const RE2 before_half(R"((^|[^\d:])(\d\d?)\.(\d\d(?::\d\d)? ?[ap]\.?m\b))");
  static const RE2 after_part(R"(((?:[上中下]午|凌晨|晚上) ?\d\d?)\.(\d\d\b))");
  static const RE2 lettered(R"(\b(\d\d?)h([0-5]\d)\b)");
  if (plain.find_first_of(".h") == std::string::npos) return plain;
  for (int part = 0; part < 2; ++part) RE2::Replace(&plain, before_half, R"(\1\2:\3)");
  RE2::Replace(&plain, after_part, R"(\1:\2)");
  RE2::Replace(&plain, lettered, R"(\1:\2)");
  return plain;
}

/// Takes `mark` and one or two digits off the front of `rest`.
bool take(std::string_view& rest, char mark, int& value) {
  if (rest.size() < 2 || rest[0] != mark || !text::is_ascii_digit(rest[1])) return false;
  const std::size_t digits = rest.size() > 2 && text::is_ascii_digit(rest[2]) ? 2 : 1;
  value = number(rest.substr(1, digits));
  rest.remove_prefix(1 + digits);
  return true;
}

}  // namespace

std::optional<Stamp> read_usual(std::string_view written, DateOrder order) {
  const auto year_begin = std::ranges::find_if(written, text::is_ascii_digit);
  const auto year_end = std::find_if_not(year_begin, written.end(), text::is_ascii_digit);
  const std::string_view year(year_begin, year_end);
  const bool is_short = year.size() == 2 && (order == DateOrder::unknown || order == DateOrder::year_first);
  if (year.size() != 4 && !is_short) return std::nullopt;
  const std::string_view label(written.begin(), year_begin);
  for (std::size_t at = 0; at < label.size();) {
    // Letters may name a zone.
    const bool is_letter = text::is_ascii_letter(label[at]);
    if (const char32_t character = text::next_char(label, at);
        is_letter || (character >= U'０' && character <= U'９'))
      return std::nullopt;
  }

  Stamp stamp{{is_short ? full_year(number(year)) : number(year)}};
  std::string_view rest(year_end, written.end());
  if (!take(rest, '-', stamp.date.month) || !take(rest, '-', stamp.date.day)) return std::nullopt;
  if (int hours = 0, minutes = 0, seconds = 0; take(rest, ' ', hours)) {
    if (!take(rest, ':', minutes)) return std::nullopt;
    take(rest, ':', seconds);
    stamp.clock = clock_at(hours, minutes, seconds);
  }
  return rest.empty() ? std::optional(std::move(stamp)) : std::nullopt;
}

std::optional<DateMatch> find_date(const std::string& plain, DateOrder order) {
  static const RE2 year_first(R"((.*?)((?:1[89]|2[01])\d\d) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(.*))");
  static const RE2 year_last(R"((|.*?\D)(\d\d?)[-/.](\d\d?)[-/.](\d{4})(.*))");
  static const RE2 short_year(R"((|.*?\D)(\d\d?)([-/.年])(\d\d?)[-/.月](\d\d?)(.*))");
  static const RE2 no_year(R"((|.*?[^\d年])(\d\d?) ?月 ?(\d\d?) ?[日号](.*))");
  static const RE2 bare(R"((|.*?[^\d:/.-])(\d\d?)([-/])(\d\d?)( \d\d?:.*|))");
  // Both parts are padded, or a label says that it is a date. A place or an author may follow.
  static const RE2 padded(R"((|.*?[^\d:/.-])([01]\d)(-)([0-3]\d)(|[ ·|,](?:\D.*)?))");
  static const RE2 labelled(R"((.*?(?:于|时间|日期|发布|更新)[: ]*)(\d\d?)([-/])(\d\d?)(|[ ·|,](?:\D.*)?))");
  DateMatch found;
  Date& date = found.date;
  int first = 0;
  int second = 0;
  int third = 0;
  std::string separator;
  const auto reads_pair = [&](const RE2& pattern) {
    return reads(plain, pattern, &found.before, &first, &separator, &second, &found.after);
  };
  if (reads(plain, year_first, &found.before, &date.year, &date.month, &date.day, &found.after)) {
    if (RE2::FullMatch(found.after, year_first)) found.problem = Code::two_dates;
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
      if (order == DateOrder::unknown) found.problem = Code::unordered_date;
    }
  } else if (reads(plain, no_year, &found.before, &date.month, &date.day, &found.after)) {
    if (text::contains(found.before, "年 ") || found.before.ends_with("年")) return std::nullopt;
  } else if (auto named = find_named_month(plain)) {
    return named;
  } else if (reads_pair(padded) || reads_pair(labelled) ||
             // Not "page 1/2".
             (reads_pair(bare) && (found.before.empty() || !found.after.empty()))) {
    const bool is_iso = order == DateOrder::year_first || (order == DateOrder::unknown && separator == "-");
    order_day_and_month(found, first, second, is_iso ? DateOrder::month_first : order);
  } else {
    return std::nullopt;
  }
  return found;
}

std::optional<Clock> find_clock(const std::string& plain) {
  static const RE2 pattern(
      R"((|.*?\D)(\d\d?)(?: ?: ?(\d\d?)(?::(\d\d?)(?:[.,]\d+)?)?|[时点](?:(\d\d?|半)分?(?:(\d\d?)秒)?)?|( ?[ap]m\b))(?: ?([ap])\.?m\b\.?)?(\D.*|))");
  std::string before, minutes, seconds, chinese_minutes, chinese_seconds, bare_half, half, after;
  int hours = 0;
  if (!RE2::FullMatch(with_colons(plain), pattern, &before, &hours, &minutes, &seconds, &chinese_minutes,
                      &chinese_seconds, &bare_half, &half, &after)) {
    return std::nullopt;
  }
  const bool has_colon = !minutes.empty();
  minutes += chinese_minutes == "半" ? "30" : chinese_minutes;
  seconds += chinese_seconds;
  Clock clock = clock_at(hours, number(minutes), number(seconds));
  clock.seconds += (full_hour(hours, before, after, half + bare_half, has_colon) - hours) * hour;
  read_zone(clock, after, seconds.empty() && !before.ends_with('t') ? std::optional(hours) : std::nullopt);
  return clock;
}

void read_distant_zone(Clock& clock, const std::string& before, const std::string& after) {
  static const RE2 universal(R"(\b((?:utc|gmt)\b.*))");
  // Other letters could be an outlet's name.
  static const RE2 alone(R"((?:^|[(:]) ?([ecmp][sd]t|ces?t|[bijk]st|ae[sd]t|hkt|sgt)\)?[ :,]*$)");
  if (clock.utc_offset || !clock.zone_name.empty()) return;
  std::string zone;
  const auto finds = [&](const std::string& plain, const RE2& pattern) {
    return RE2::PartialMatch(plain, pattern) && RE2::PartialMatch(plain, pattern, &zone);
  };
  if (finds(before, universal) || finds(after, universal) || finds(before, alone) || finds(after, alone))
    read_zone(clock, zone);
}

}  // namespace winnow::gate::time_patterns

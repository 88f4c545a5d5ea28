#include "domain/jobs/postings/salary.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/lexicon.hpp"

namespace winnow::postings {
namespace {

constexpr std::string_view salary_words = "salary.txt";
constexpr double thousand = 1'000;
constexpr double wan = 10'000;
constexpr int months_a_year = 12;

enum class PayWord { hour, day, week, month, year, at_least, at_most, negotiable, unsupported, foreign };

/// What the words around the figures say.
struct Wording {
  std::optional<PayPeriod> period;
  bool at_least = false;
  bool at_most = false;
  bool negotiable = false;
  bool unsupported = false;
  bool foreign = false;
};

struct Amounts {
  double low = 0;
  double high = 0;
  double unit = 1;  ///< Of the upper figure.
};

Wording read_wording(std::string_view text) {
  static const Lexicon<PayWord> lexicon(salary_words, {{"hour", PayWord::hour},
                                                       {"day", PayWord::day},
                                                       {"week", PayWord::week},
                                                       {"month", PayWord::month},
                                                       {"year", PayWord::year},
                                                       {"at least", PayWord::at_least},
                                                       {"at most", PayWord::at_most},
                                                       {"negotiable", PayWord::negotiable},
                                                       {"unsupported", PayWord::unsupported},
                                                       {"other currencies", PayWord::foreign}});
  Wording wording;
  for (const auto& word : lexicon.find(text)) {
    wording.at_least |= word.meaning == PayWord::at_least;
    wording.at_most |= word.meaning == PayWord::at_most;
    wording.negotiable |= word.meaning == PayWord::negotiable;
    wording.unsupported |= word.meaning == PayWord::unsupported;
    wording.foreign |= word.meaning == PayWord::foreign;
    if (word.meaning > PayWord::year) continue;
    const auto period = static_cast<PayPeriod>(word.meaning);
    wording.unsupported |= wording.period && wording.period != period;
    wording.period = period;
  }
  return wording;
}

/// Takes "·16薪" out of the text.
std::optional<int> take_months(std::string& text) {
  static const RE2 pattern(R"((?:^|[^0-9.])(1[2-9]|2[0-4]) ?薪|[*x×] ?(1[2-9]|2[0-4])(?:个月|$))");
  re2::StringPiece named;
  re2::StringPiece multiplied;
  if (!RE2::PartialMatch(text, pattern, &named, &multiplied)) return std::nullopt;
  const re2::StringPiece digits = named.empty() ? multiplied : named;
  const int months = (digits[0] - '0') * 10 + (digits[1] - '0');
  text.replace(digits.data() - text.data(), digits.size(), 1, ' ');
  return months;
}

double unit_of(re2::StringPiece unit) {
  if (unit.empty()) return 1;
  return unit == "k" || unit == "千" ? thousand : wan;
}

std::optional<Amounts> read_amounts(std::string_view text) {
  // The digit after a unit is the spoken form: 1万5.
  static const RE2 pattern(
      R"([^0-9]*([0-9]+(?:\.[0-9]+)?) ?(?:(k|千|万|w\b)(?:([0-9])千?)?)?)"
      R"((?:[ 元]*(?:/(?:[月年天日时周]|小时|[a-z]+))? ?(?:[-~～—–―‒]+|至|到|to) ?(?:cny?|rmb)? ?[¥￥]?)"
      R"(([0-9]+(?:\.[0-9]+)?) ?(?:(k|千|万|w\b)([0-9])?)?)?[^0-9]*)");
  double low = 0;
  std::string high;
  re2::StringPiece low_unit;
  re2::StringPiece low_tenths;
  re2::StringPiece high_unit;
  re2::StringPiece high_tenths;
  if (!RE2::FullMatch(text, pattern, &low, &low_unit, &low_tenths, &high, &high_unit, &high_tenths))
    return {};
  const auto tenths = [](re2::StringPiece digit) { return digit.empty() ? 0 : (digit[0] - '0') / 10.0; };
  low += tenths(low_tenths);
  if (high.empty()) return Amounts{low * unit_of(low_unit), low * unit_of(low_unit), unit_of(low_unit)};
  const double upper = std::strtod(high.c_str(), nullptr) + tenths(high_tenths);
  // One unit serves both figures of 10-20K and 10K-20, but not of 8000-1.2万.
  if (low_unit.empty() && low < thousand) low_unit = high_unit;
  if (high_unit.empty() && upper < thousand) high_unit = low_unit;
  Amounts amounts{low * unit_of(low_unit), upper * unit_of(high_unit), unit_of(high_unit)};
  // Sites keep their bands from overlapping: 6001-8000, or 6000-7999.
  if (amounts.low > thousand && std::fmod(amounts.low, 500) == 1) --amounts.low;
  if (amounts.low >= thousand && std::fmod(amounts.low, 500) == 0 && std::fmod(amounts.high, 500) == 499)
    ++amounts.high;
  return amounts;
}

std::optional<PayPeriod> implied_period(const Amounts& amounts, bool has_months,
                                        std::optional<PayPeriod> at_this_source) {
  if (has_months || amounts.unit == thousand) return PayPeriod::month;
  if (amounts.unit == wan) {
    if (at_this_source >= PayPeriod::month) return at_this_source;
    // As a year's pay, the range would start below any minimum wage.
    const bool too_low = amounts.low > 0 && amounts.low < (amounts.high < 10 * wan ? 2.4 * wan : wan);
    if (amounts.high <= 3 * wan || too_low) return PayPeriod::month;
    return amounts.high >= 10 * wan ? std::optional(PayPeriod::year) : std::nullopt;
  }
  if (amounts.high >= thousand && amounts.low < 5 * wan && amounts.high < 10 * wan) return PayPeriod::month;
  return at_this_source;
}

bool is_plausible(const Amounts& amounts, PayPeriod period) {
  constexpr double widest_range = 50;
  constexpr std::pair<double, double> bounds[] = {{5, 1e4}, {10, 1e5}, {50, 5e5}, {100, 2e6}, {5e3, 5e7}};
  const auto [least, most] = bounds[static_cast<int>(period)];
  return amounts.low <= amounts.high && amounts.high >= least && amounts.high <= most &&
         (amounts.low == 0 || amounts.high <= amounts.low * widest_range);
}

std::string figure(double yuan, PayPeriod period) {
  if (period == PayPeriod::year) return fmt::format("{:g}", std::round(yuan / months_a_year / 100) / 10);
  return fmt::format("{:g}", period == PayPeriod::month ? yuan / thousand : yuan);
}

std::string display(const Salary& salary, bool strict) {
  constexpr std::string_view units[] = {"元/时", "元/天", "元/周", "K", "K"};
  const PayPeriod period = *salary.period;
  const std::string unit(units[static_cast<int>(period)]);
  if (strict && (period < PayPeriod::month || !salary.min_yuan || !salary.max_yuan)) return {};
  if (!salary.max_yuan) return figure(*salary.min_yuan, period) + unit + "以上";
  if (!salary.min_yuan) return figure(*salary.max_yuan, period) + unit + "以下";
  const std::string low = figure(*salary.min_yuan, period);
  const std::string high = figure(*salary.max_yuan, period);
  return (low == high ? low : low + '-' + high) + unit;
}

std::string without_thousands_marks(std::string text) {
  static const RE2 mark("([0-9])[,，]([0-9]{3})");
  while (RE2::Replace(&text, mark, R"(\1\2)")) continue;
  return text;
}

/// 七八千 gives 7-8千, and 一万五 gives 1万5. Numerals away from a unit stay, as in 一天.
std::string with_digits(std::string_view text) {
  std::string written;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    std::string digits;
    while (const int number = read_chinese_number(text, offset))
      digits += fmt::format("{}{}", digits.empty() ? "" : "-", number);
    if (digits.empty()) text::next_char(text, offset);
    const char32_t next = char_at(text, offset);
    const bool at_unit = is_any_of(next, U"千万到至") || (is_any_of(char_before(text, start), U"千万") &&
                                                          !is_any_of(next, U"个天日周月年小险餐休"));
    written += !digits.empty() && at_unit ? std::string_view(digits) : text.substr(start, offset - start);
  }
  return written;
}

/// Takes out the figures that are no pay: hours, days off, years of experience and allowances.
bool drop_other_figures(std::string& text) {
  static const std::string figure = "[0-9]{1,2}(?:[-~.][0-9]{1,2})?";
  static const RE2 allowance(
      "(?:[餐饭房车话]补|补[贴助]|津贴|全勤奖?)[:： ]?[0-9]+(?:[-~.][0-9]+)?"
      "元?(?:/[天日月餐]|每[天日月]|一[天月])?");
  static const RE2 count("(^|[^0-9./元*x×~-])(?:每[天日周月]\\p{Han}{0,2})?(?:" + figure +
                         " ?个?(?:小时|[天年月人名岁餐休]|years?)(?:/[天周月]|以[上下内]|[0-9]休|[0-9]\\b)?|"
                         "[0-9]{1,2}[:：][0-9]{2}(?:-[0-9]{1,2}[:：][0-9]{2})?)");
  return RE2::GlobalReplace(&text, allowance, "") + RE2::GlobalReplace(&text, count, "\\1") > 0;
}

}  // namespace

std::vector<Salary> possible_salaries(std::string_view text, const PostingOptions& options) {
  static const RE2 clause("([^，,；;。+（()）|]+)");
  const std::string whole = with_digits(without_thousands_marks(text::ascii_lower(text)));
  // A currency may be named in another clause than its figure.
  if (read_wording(whole).foreign) return {};
  std::vector<Salary> salaries;
  const auto add = [&](std::string_view part) {
    if (auto certain = parse_salary(part, options)) return salaries.push_back(*std::move(certain));
    for (const PayPeriod period : {PayPeriod::month, PayPeriod::year}) {
      auto assumed = parse_salary(part, {period, options.strict_salary});
      if (assumed && assumed->max_yuan.value_or(assumed->min_yuan.value_or(0)) >= thousand)
        salaries.push_back(*std::move(assumed));
    }
  };
  add(whole);
  re2::StringPiece rest(whole);
  for (std::string part; RE2::FindAndConsume(&rest, clause, &part);) add(part);
  return salaries;
}

bool same_pay(const Salary& one, const Salary& other) {
  if (!one.period || !other.period) return one.period == other.period;
  if (one.period != other.period && std::min(one.period, other.period) < PayPeriod::month) return false;
  const auto monthly = [](const Salary& salary, std::optional<double> yuan, std::optional<double> otherwise) {
    return yuan.value_or(otherwise.value_or(0)) / (salary.period == PayPeriod::year ? months_a_year : 1);
  };
  // A twelfth is rounded as it is written.
  const auto close = [&](double a, double b) {
    return std::abs(a - b) <= (one.period == other.period ? 0 : 500);
  };
  return close(monthly(one, one.min_yuan, one.max_yuan), monthly(other, other.min_yuan, other.max_yuan)) &&
         close(monthly(one, one.max_yuan, one.min_yuan), monthly(other, other.max_yuan, other.min_yuan));
}

std::optional<Salary> parse_salary(std::string_view column, const PostingOptions& options) {
  static const RE2 aside("[0-9]+ ?(?:小时|天|个工作日)内?(?:反馈|回复)|[0-9]险[0-9一]金|[日周月]结|年终奖?");
  // One end of the range is lost.
  if (text::contains(column, "?-") || text::contains(column, "-?")) return std::nullopt;
  std::string text = text::ascii_lower(column);
  RE2::GlobalReplace(&text, aside, "");
  text = with_digits(without_thousands_marks(std::move(text)));
  Salary salary{.months = take_months(text)};
  std::optional<Amounts> amounts = read_amounts(text);
  if (!amounts && drop_other_figures(text)) amounts = read_amounts(text);
  const Wording wording = read_wording(text);
  if (wording.negotiable && text.find_first_of("123456789") == std::string::npos) return Salary{"面议"};
  if (!amounts || wording.unsupported || wording.foreign) return std::nullopt;
  salary.period = wording.period
                      ? wording.period
                      : implied_period(*amounts, salary.months.has_value(), options.bare_salary_period);
  if (!salary.period || !is_plausible(*amounts, *salary.period)) return std::nullopt;
  const bool single = amounts->low == amounts->high;
  const bool open_below = amounts->low == 0 || (single && wording.at_most);
  if (!open_below) salary.min_yuan = std::round(amounts->low * 100) / 100;
  if (open_below || !single || !wording.at_least) salary.max_yuan = std::round(amounts->high * 100) / 100;
  salary.text = display(salary, options.strict_salary);
  return salary;
}

}  // namespace winnow::postings

std::string_view winnow::name_of(PayPeriod period) {
  constexpr std::string_view names[] = {"hour", "day", "week", "month", "year"};
  return names[static_cast<int>(period)];
}

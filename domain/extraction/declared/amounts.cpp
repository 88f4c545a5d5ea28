#include "domain/extraction/declared/amounts.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <span>

#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

template <class Meaning>
using Word = std::pair<std::string_view, Meaning>;

// In folded form, and each before any that it starts with.
constexpr auto currencies = std::to_array<Word<std::string_view>>({
    {"us$", "USD"},      {"hk$", "HKD"},   {"nt$", "TWD"},     {"au$", "AUD"},    {"a$", "AUD"},
    {"ca$", "CAD"},      {"c$", "CAD"},    {"s$", "SGD"},      {"nz$", "NZD"},    {"r$", "BRL"},
    {"$", "USD"},        {"€", "EUR"},     {"£", "GBP"},       {"¥", "CNY"},      {"₹", "INR"},
    {"₩", "KRW"},        {"usd", "USD"},   {"eur", "EUR"},     {"gbp", "GBP"},    {"cny", "CNY"},
    {"rmb", "CNY"},      {"jpy", "JPY"},   {"hkd", "HKD"},     {"twd", "TWD"},    {"aud", "AUD"},
    {"cad", "CAD"},      {"sgd", "SGD"},   {"nzd", "NZD"},     {"chf", "CHF"},    {"inr", "INR"},
    {"krw", "KRW"},      {"yuan", "CNY"},  {"yen", "JPY"},     {"euros", "EUR"},  {"euro", "EUR"},
    {"pounds", "GBP"},   {"pound", "GBP"}, {"dollars", "USD"}, {"dollar", "USD"}, {"us dollars", "USD"},
    {"人民币", "CNY"},   {"美元", "USD"},  {"美金", "USD"},    {"港元", "HKD"},   {"港币", "HKD"},
    {"欧元", "EUR"},     {"英镑", "GBP"},  {"日元", "JPY"},    {"円", "JPY"},     {"韩元", "KRW"},
    {"新台币", "TWD"},   {"台币", "TWD"},  {"澳元", "AUD"},    {"加元", "CAD"},   {"新加坡元", "SGD"},
    {"瑞士法郎", "CHF"}, {"卢布", "RUB"},  {"卢比", "INR"},    {"元", "CNY"},     {"圆", "CNY"},
    {"块", "CNY"},
});

/// With their currency, and how many make one.
constexpr auto coins = std::to_array<Word<std::pair<std::string_view, double>>>({
    {"p", {"GBP", 100}},
    {"pence", {"GBP", 100}},
    {"¢", {"USD", 100}},
    {"cents", {"USD", 100}},
    {"美分", {"USD", 100}},
    {"港仙", {"HKD", 100}},
    {"角", {"CNY", 10}},
    {"毛", {"CNY", 10}},
    {"分", {"CNY", 100}},
});

constexpr auto number_words = std::to_array<Word<double>>({
    {"zero", 0},      {"one", 1},       {"two", 2},       {"three", 3},    {"four", 4},     {"five", 5},
    {"six", 6},       {"seven", 7},     {"eight", 8},     {"nine", 9},     {"ten", 10},     {"eleven", 11},
    {"twelve", 12},   {"thirteen", 13}, {"fourteen", 14}, {"fifteen", 15}, {"sixteen", 16}, {"seventeen", 17},
    {"eighteen", 18}, {"nineteen", 19}, {"twenty", 20},   {"thirty", 30},  {"forty", 40},   {"fifty", 50},
    {"sixty", 60},    {"seventy", 70},  {"eighty", 80},   {"ninety", 90},
});

constexpr auto scales = std::to_array<Word<double>>({
    {"十", 10},
    {"拾", 10},
    {"百", 100},
    {"佰", 100},
    {"千", 1e3},
    {"仟", 1e3},
    {"万", 1e4},
    {"亿", 1e8},
    {"hundred", 100},
    {"thousand", 1e3},
    {"million", 1e6},
    {"billion", 1e9},
    {"trillion", 1e12},
    {"k", 1e3},
});

constexpr auto money_scales =
    std::to_array<Word<double>>({{"w", 1e4}, {"m", 1e6}, {"mn", 1e6}, {"b", 1e9}, {"bn", 1e9}});

constexpr auto chinese_digits = std::to_array<Word<double>>({
    {"〇", 0}, {"零", 0}, {"一", 1}, {"壹", 1}, {"二", 2}, {"贰", 2}, {"两", 2},
    {"三", 3}, {"叁", 3}, {"四", 4}, {"肆", 4}, {"五", 5}, {"伍", 5}, {"六", 6},
    {"陆", 6}, {"七", 7}, {"柒", 7}, {"八", 8}, {"捌", 8}, {"九", 9}, {"玖", 9},
});

/// 1.1万 is 11000, not 11000.000000000002.
double without_binary_noise(double value) {
  return text::parse_number<double>(fmt::format("{:.15g}", value)).value_or(value);
}

/// Reads amounts from a folded text, from left to right.
class AmountReader {
 public:
  AmountReader(std::string_view text, bool is_money) : text_(text), is_money_(is_money) {}

  std::vector<Amount> read_all() {
    std::vector<Amount> amounts;
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      if (auto amount = read_amount()) {
        if (!amounts.empty()) join_range(amounts.back(), *amount);
        amounts.push_back(std::move(*amount));
        continue;
      }
      at_ = begin;
      if (take("百分之")) continue;
      text::next_char(text_, at_);
      while (text::is_ascii_letter(text_[begin]) && is_letter(at_)) ++at_;
    }
    return amounts;
  }

 private:
  bool is_letter(std::size_t at) const { return at < text_.size() && text::is_ascii_letter(text_[at]); }

  /// Moves past the word if it is next, and whole.
  bool take(std::string_view word) {
    if (!text_.substr(at_).starts_with(word)) return false;
    if (text::is_ascii_letter(word.back()) && is_letter(at_ + word.size())) return false;
    at_ += word.size();
    return true;
  }

  /// The same for any of the words, after at most one of the characters in `gap`.
  template <class Meaning, std::size_t count>
  std::optional<Meaning> take(const std::array<Word<Meaning>, count>& words, std::string_view gap = {}) {
    const std::size_t begin = at_;
    if (at_ < text_.size() && gap.find(text_[at_]) != std::string_view::npos) ++at_;
    for (const auto& [word, meaning] : words) {
      if (take(word)) return meaning;
    }
    at_ = begin;
    return std::nullopt;
  }

  std::optional<Amount> read_amount() {
    Amount amount{.span = {at_}, .follows_minus = text_.substr(0, at_).ends_with('-')};
    if (is_money_) amount.currency = take(currencies).value_or("");
    if (!amount.currency.empty()) take(" ");
    if (!read_figure(amount)) return std::nullopt;
    // The last word counts: $5 CAD, or 5元港币.
    while (const auto currency = is_money_ ? take(currencies, " ") : std::nullopt) {
      if (amount.currency.empty() || *currency != "CNY") amount.currency = *currency;
    }
    if (const auto coin = is_money_ && amount.currency.empty() ? take(coins, " ") : std::nullopt) {
      amount.currency = coin->first;
      amount.value /= coin->second;
    }
    amount.span.end = at_;
    // The 2 of m2 is no figure.
    static const RE2 power_of_unit(R"( ?[a-z]{1,2}[23]\b)");
    if (re2::StringPiece rest(text_.substr(at_)); RE2::Consume(&rest, power_of_unit))
      at_ = text_.size() - rest.size();
    if (is_money_ && !amount.has_scale) take_unit_from_label(amount);
    amount.is_unclear |= has_three_decimals_ && amount.currency == "EUR" && !amount.has_scale;
    amount.value = without_binary_noise(amount.value);
    return amount;
  }

  /// Sums such as 1亿2千万, 八百五十 and "two hundred and ten": a scale multiplies all that is smaller before
  /// it.
  bool read_figure(Amount& amount) {
    std::vector<double> terms;
    scale_ = 1;
    has_three_decimals_ = false;
    if (text_.substr(at_).starts_with("十") || text_.substr(at_).starts_with("拾")) terms.push_back(1);
    for (bool takes_number = terms.empty(); true;) {
      if (const auto number = takes_number ? read_number(amount, terms) : std::nullopt) {
        terms.push_back(*number);
        takes_number = *number >= 20 && is_letter(at_ - 1);
      } else if (const auto scale = terms.empty() ? std::nullopt : read_scale()) {
        double smaller = 0;
        do {
          smaller += terms.back();
          terms.pop_back();
        } while (!terms.empty() && terms.back() < *scale);
        terms.push_back(smaller * *scale);
        scale_ = scale_end_ == at_ - scale_bytes_ ? scale_ * *scale : *scale;
        scale_end_ = at_;
        amount.has_scale = takes_number = true;
      } else {
        break;
      }
    }
    // The spoken 1万5 and 三百五 leave out their last scale.
    if (terms.size() > 1 && terms.back() < 10 && scale_ >= 100 &&
        text::char_count(text_.substr(scale_end_, at_ - scale_end_)) == 1)
      terms.back() *= scale_ / 10;
    for (const double term : terms) amount.value += term;
    return !terms.empty();
  }

  std::optional<double> read_scale() {
    static const RE2 unit_of_measure("千[克米瓦卡伏焦赫]|百分");
    const std::size_t begin = at_;
    if (!take("多")) take("余");
    re2::StringPiece rest(text_.substr(at_));
    std::optional<double> scale;
    if (!RE2::Consume(&rest, unit_of_measure)) scale = take(scales, " ");
    if (!scale && is_money_) scale = take(money_scales);
    if (!scale) at_ = begin;
    scale_bytes_ = at_ - begin;
    return scale;
  }

  std::optional<double> read_number(Amount& amount, const std::vector<double>& terms) {
    const std::size_t begin = at_;
    if (!terms.empty() && is_letter(at_ - 1)) take(" and");
    if (const auto word = take(number_words, !terms.empty() && is_letter(begin - 1) ? " -" : "")) return word;
    at_ = begin;
    if (!terms.empty()) take("零");
    if (const auto digits = read_digits(amount)) return digits;
    auto number = take(chinese_digits);
    if (!number) at_ = begin;
    const std::size_t whole_end = at_;
    if (number && take("点")) {
      for (double place = 0.1; const auto digit = take(chinese_digits); place /= 10)
        *number += *digit * place;
      if (at_ == whole_end + std::string_view("点").size()) at_ = whole_end;
    }
    // 两三 is "two or three", though 一两 is also a weight.
    while (number && take(chinese_digits)) amount.is_unclear = true;
    return number;
  }

  std::optional<double> read_digits(Amount& amount) {
    constexpr std::size_t exact_digits = 15;
    static const RE2 with_commas(R"((\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.(\d+))?\b)");
    static const RE2 with_points(R"((\d{1,3}(?:\.\d{3})+),(\d\d?)\b)");
    static const RE2 with_spaces(R"((\d{1,3}(?: \d{3})+)(?:[.,](\d\d?))?\b)");
    static const RE2 decimal_comma(R"((\d+),(\d\d?)\b)");
    static const RE2 plain(R"((\d+)(?:\.(\d+))?)");
    if (at_ == text_.size() || !text::is_ascii_digit(text_[at_])) return std::nullopt;
    // A unit may follow a figure directly, and would hide its end from \b.
    const std::size_t end = std::min(text_.find_first_not_of("0123456789., ", at_), text_.size());
    re2::StringPiece rest(text_.substr(at_, end - at_));
    std::string whole;
    std::string fraction;
    const auto reads = [&](const RE2& form) { return RE2::Consume(&rest, form, &whole, &fraction); };
    if (!reads(with_commas) && !reads(with_points) &&
        !(is_money_ && (reads(with_spaces) || reads(decimal_comma)))) {
      reads(plain);
      has_three_decimals_ = fraction.size() == 3;
    }
    at_ = end - rest.size();
    std::erase_if(whole, [](char byte) { return !text::is_ascii_digit(byte); });
    amount.has_digits = true;
    amount.is_unclear |=
        whole.size() > exact_digits ||
        (rest.size() > 1 && (rest[0] == ',' || rest[0] == '.') && text::is_ascii_digit(rest[1]));
    return text::parse_number<double>(whole + '.' + fraction + '0').value_or(0);
  }

  /// 预算（万元）：850
  void take_unit_from_label(Amount& amount) const {
    constexpr std::size_t label_chars = 20;
    static const RE2 label(R"(\((?:单位:)?([^()\d]{1,8})\)[: ]*$)");
    const Span before = widened(text_, {amount.span.begin, amount.span.begin}, label_chars);
    std::string unit;
    if (!amount.currency.empty() ||
        !RE2::PartialMatch(Span{before.begin, amount.span.begin}.of(text_), label, &unit))
      return;
    const std::string one = "1" + unit;
    const auto named = AmountReader(one, true).read_amount();
    amount.value *= named->value;
    amount.currency = named->currency;
    amount.has_scale = named->has_scale;
  }

  /// One scale and one currency serve both ends of 10-20万元.
  void join_range(Amount& low, Amount& high) const {
    static const RE2 between(R"([^\d\n,;。]{0,2}? ?(?:[-~]+|至|到|to) ?)");
    if (low.ends_range || !RE2::FullMatch(Span{low.span.end, high.span.begin}.of(text_), between)) return;
    high.follows_minus = false;
    if (low.value >= high.value) return;
    high.ends_range = true;
    if (!low.has_scale && scale_ >= 1e3 && low.value * scale_ < high.value) {
      low.value = without_binary_noise(low.value * scale_);
      low.has_scale = true;
    }
    if (low.currency.empty()) low.currency = high.currency;
    if (high.currency.empty()) high.currency = low.currency;
  }

  std::string_view text_;
  bool is_money_;
  std::size_t at_ = 0;

  // Of the figure that was read last.
  double scale_ = 1;  ///< The scales that it ends in, as 千万.
  std::size_t scale_end_ = 0;
  std::size_t scale_bytes_ = 0;
  bool has_three_decimals_ = false;
};

}  // namespace

std::vector<Amount> amounts_in(std::string_view text, bool is_money) {
  const Folded folded(text, Folded::Drops::nothing);
  std::vector<Amount> amounts = AmountReader(folded.text(), is_money).read_all();
  for (Amount& amount : amounts) amount.span = folded.in_source(amount.span);
  return amounts;
}

}  // namespace winnow::declared

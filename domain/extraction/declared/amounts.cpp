#include "domain/extraction/declared/amounts.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "domain/extraction/declared/amount_words.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

/// 1.1万 is 11000, not 11000.000000000002.
double without_binary_noise(double value) {
  return text::parse_number<double>(fmt::format("{:.15g}", value)).value_or(value);
}

bool is_bare_sign(std::string_view currency) {
  return currency == "$" || currency == "¥";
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
      if (take("百分之") || take("#div/0")) continue;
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

  bool sees(const RE2& pattern) const {
    re2::StringPiece rest(text_.substr(at_));
    return RE2::Consume(&rest, pattern);
  }

  /// The pattern ends in $.
  bool follows(const RE2& pattern) const {
    constexpr std::size_t chars = 8;
    return RE2::PartialMatch(Span{widened(text_, {at_, at_}, chars).begin, at_}.of(text_), pattern);
  }

  /// A sign in words, which the 负 of 背负 and of 3胜2负 is not.
  bool take_minus() {
    static const RE2 other_sense(R"((?:[背担肩欺抱辜身自正胜\d]|or )$)");
    const std::size_t begin = at_;
    if (take("零下")) return true;
    if (!take("负") && !take("minus ") && !take("negative ")) return false;
    const std::size_t end = std::exchange(at_, begin);
    if (!follows(other_sense)) at_ = end;
    return at_ == end;
  }

  std::optional<Amount> read_amount() {
    Amount amount{.span = {at_}, .follows_minus = text_.substr(0, at_).ends_with('-')};
    const bool is_negative = take_minus();
    if (is_negative) take(" ");
    if (is_money_) amount.currency = take(currencies).value_or("");
    if (!amount.currency.empty()) take(" ");
    if (!read_figure(amount)) return std::nullopt;
    if (is_negative) amount.value = -amount.value;
    amount.is_unclear |= has_unknown_scale(amount);
    if (is_money_) read_currency(amount);
    if (!amount.has_scale) read_unit_in_brackets(amount);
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
    // Where these are paid, a point parts the thousands.
    constexpr std::array<std::string_view, 4> point_users{"EUR", "BRL", "RUB", ""};
    amount.is_unclear |= is_money_ && may_part_thousands_ && !amount.has_scale &&
                         std::ranges::count(point_users, amount.currency) > 0;
    amount.value = without_binary_noise(amount.value);
    return amount;
  }

  /// The last word counts, as in $5 CAD or 5元港币, unless it says less.
  void read_currency(Amount& amount) {
    static const RE2 next_sum(R"( [a-z]*[$€£¥₹₩]\.?\d)");
    while (const auto currency = sees(next_sum) ? std::nullopt : take(currencies, " ")) {
      const bool says_less = is_bare_sign(*currency) || (*currency == "CNY" && amount.currency != "¥");
      if (amount.currency.empty() || !says_less) amount.currency = *currency;
    }
  }

  /// Whether the words that come next may change the figure's size in a way that we cannot tell.
  bool has_unknown_scale(const Amount& amount) {
    static const RE2 of_any(
        R"( ?[a-z]*[mbr]ill?[ij](?:on|ard|oen)[a-z]*\b| and (?:a|one|two|three) (?:quarter|third)|几|[个年天岁米斤块]半(?:[^导]|$))");
    static const RE2 of_money(R"( ?(?:mil|mill|bil|[mbt])(?:$|[^a-z\d&-])| ?兆| w(?:$|[^a-z\d/]))");
    static const RE2 one_word(R"( ?[a-z]{3,}\.? ?)");
    if (sees(of_any) || (is_money_ && sees(of_money))) return true;
    if (!is_money_ || !amount.currency.empty()) return false;
    // Any word between a figure and its currency.
    AmountReader ahead = *this;
    if (ahead.take(currencies, " ")) return false;
    re2::StringPiece rest(text_.substr(at_));
    if (!RE2::Consume(&rest, one_word)) return false;
    ahead.at_ = text_.size() - rest.size();
    static const RE2 digit(R"( ?\.?\d)");
    return ahead.take(currencies) && !ahead.sees(digit);
  }

  /// Whether the figure after a scale counts something else, as in 2万13薪, 2万五险一金 or 2万一个月.
  bool is_next_apart() const {
    static const RE2 term_of_pay(R"((?:1\d|2[0-4]|十[二三四五六七八])(?:薪|个月)|[三五六七3567]险)");
    static const RE2 for_each("一[个月年天晚平套人次件台]");
    static const RE2 after_letter(R"(\d\d|\p{Han})");
    return sees(term_of_pay) || (is_money_ && sees(for_each)) || (is_letter(at_ - 1) && sees(after_letter));
  }

  /// Whether a sum may end here. Before another word, the 2 of 1万2 may count that, as in 1万2室.
  bool may_end_sum() const {
    static const RE2 word(R"(\p{Han})");
    static const RE2 closing("[左上起以之多每一的至到整不吧了]");
    return !sees(word) || sees(closing) || AmountReader(*this).take(currencies);
  }

  /// Sums such as 1亿2千万, 八百五十 and "two hundred and ten": a scale multiplies all that is smaller before
  /// it.
  bool read_figure(Amount& amount) {
    std::vector<double> terms;
    scale_ = 1;
    may_part_thousands_ = false;
    if (text_.substr(at_).starts_with("十") || text_.substr(at_).starts_with("拾")) {
      static const RE2 some("(?:几|(?:^|[^人总件台次天分])数)$");
      amount.is_unclear |= follows(some);
      terms.push_back(1);
    }
    for (bool takes_number = terms.empty(); true;) {
      const bool is_after_scale = amount.has_scale && at_ == scale_end_;
      if (is_after_scale && scale_ >= 100 && is_next_apart()) break;
      if (!terms.empty() && (take(" and a half") || take(" and one half"))) {
        terms.back() += is_after_scale ? scale_ / 2 : 0.5;
        takes_number = false;
      } else if (const auto number = takes_number ? read_number(amount, terms) : std::nullopt) {
        if (terms.empty() || is_after_scale) terms.push_back(0);
        terms.back() += *number;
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
    amount.is_unclear |= is_money_ && terms.size() > 1 && scale_ >= 1e3 && at_ > scale_end_ &&
                         terms.back() < scale_ / 100 && !may_end_sum();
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
    std::optional<double> scale;
    if (!sees(unit_of_measure)) scale = take(scales, " ");
    if (!scale && is_money_) scale = take(money_scales, " ");
    if (!scale && is_money_) scale = take(money_letters);
    if (!scale) at_ = begin;
    scale_bytes_ = at_ - begin;
    return scale;
  }

  std::optional<double> read_number(Amount& amount, const std::vector<double>& terms) {
    const std::size_t begin = at_;
    // As in "$5 million two years ago".
    if (amount.has_digits && is_letter(at_ - 1)) return read_digits(amount);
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
    static const RE2 plain(R"((\d*)(?:\.(\d+))?)");
    static const RE2 point(R"(\.\d)");
    static const RE2 opening(R"((?:^|[\s$€£¥(:=~-])$)");
    if (at_ == text_.size()) return std::nullopt;
    if (!text::is_ascii_digit(text_[at_]) && !(text_[at_] == '.' && sees(point) && follows(opening)))
      return std::nullopt;
    // A unit may follow a figure directly, and would hide its end from \b.
    const std::size_t end = std::min(text_.find_first_not_of("0123456789., ", at_), text_.size());
    re2::StringPiece rest(text_.substr(at_, end - at_));
    std::string whole;
    std::string fraction;
    const auto reads = [&](const RE2& form) { return RE2::Consume(&rest, form, &whole, &fraction); };
    if (!reads(with_commas) && !reads(with_points) &&
        !(is_money_ && (reads(with_spaces) || reads(decimal_comma)))) {
      reads(plain);
      may_part_thousands_ = fraction.size() == 3 && whole.size() <= 3 && !whole.empty() && whole != "0";
    }
    at_ = end - rest.size();
    std::erase_if(whole, [](char byte) { return !text::is_ascii_digit(byte); });
    amount.has_digits = true;
    amount.is_unclear |=
        whole.size() > exact_digits ||
        (rest.size() > 1 && (rest[0] == ',' || rest[0] == '.') && text::is_ascii_digit(rest[1]));
    return text::parse_number<double>('0' + whole + '.' + fraction + '0').value_or(0);
  }

  /// One of a unit such as 万元, 人民币万元, $m or "in thousands". Empty if it names no scale or currency.
  std::optional<Amount> one_of(std::string_view unit) const {
    AmountReader before(unit, is_money_);
    before.take("in ");
    const std::string_view currency = is_money_ ? before.take(currencies).value_or("") : "";
    before.take(" ");
    const std::string rest(unit.substr(before.at_));
    const std::string text = rest == "000" || rest == "\"000" ? "1k" : "1" + rest;
    AmountReader reader(text, is_money_);
    Amount one{.currency = std::string(currency)};
    reader.read_figure(one);
    one.is_unclear |= reader.has_unknown_scale(one);
    if (is_money_) reader.read_currency(one);
    // Not the start of a word such as 万达 or 十分, nor a size such as M.
    static const RE2 ending("$|[/,; 每]|[人个套台件吨股户次]$");
    static const RE2 letter("^[a-z](?:$|[^a-z])");
    const bool is_size = one.currency.empty() && rest != "k" && RE2::PartialMatch(rest, letter);
    const bool says_something = one.has_scale ? one.value >= 1e3 : !one.currency.empty();
    if (is_size || !(one.is_unclear || (says_something && reader.sees(ending)))) return std::nullopt;
    return one;
  }

  static void apply(const Amount& one, Amount& amount) {
    amount.value *= one.value;
    amount.has_scale = one.has_scale;
    amount.is_unclear |= one.is_unclear;
    if (amount.currency.empty() || (is_bare_sign(amount.currency) && !one.currency.empty()))
      amount.currency = one.currency;
  }

  /// 850（万元）
  void read_unit_in_brackets(Amount& amount) {
    static const RE2 brackets(R"( ?\((?:单位:)?([^()\d]{1,16})\))");
    re2::StringPiece rest(text_.substr(at_));
    std::string unit;
    if (const auto one = RE2::Consume(&rest, brackets, &unit) ? one_of(unit) : std::nullopt) {
      apply(*one, amount);
      scale_ = one->value;
      at_ = text_.size() - rest.size();
    }
  }

  /// 预算（万元）：850
  void take_unit_from_label(Amount& amount) const {
    constexpr std::size_t label_chars = 20;
    static const RE2 label(R"(\((?:单位:)?([^()1-9]{1,16})\)[: ]*$)");
    const Span before = widened(text_, {amount.span.begin, amount.span.begin}, label_chars);
    std::string unit;
    if ((!amount.currency.empty() && !is_bare_sign(amount.currency)) ||
        !RE2::PartialMatch(Span{before.begin, amount.span.begin}.of(text_), label, &unit))
      return;
    // ¥8,500,000 under 万元 is written out in full.
    const auto one = one_of(unit);
    if (one && (amount.currency.empty() || !one->has_scale)) apply(*one, amount);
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
  bool may_part_thousands_ = false;  ///< As the point of 1.299.
};

}  // namespace

std::vector<Amount> amounts_in(std::string_view text, bool is_money) {
  const Folded folded(text, Folded::Drops::nothing);
  std::vector<Amount> amounts = AmountReader(folded.text(), is_money).read_all();
  for (Amount& amount : amounts) amount.span = folded.in_source(amount.span);
  return amounts;
}

}  // namespace winnow::declared

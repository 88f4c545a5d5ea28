#include "domain/extraction/declared/currency_signs.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "domain/extraction/declared/document.hpp"

namespace winnow::declared {

CurrencySigns CurrencySigns::in(const Document& document) {
  // CAD is also a kind of software.
  static const RE2 other_dollar(
      R"((?i)\b(?:hk|nt|au?|ca?|s|nz|r|mx)[$＄]|(?:\b|\d)(?:hkd|twd|aud|sgd|nzd|mxn)(?:\b|\d)|)"
      R"((?:\d ?|prices? (?:are )?in |\()cad\b|\bcad ?[$\d]|港[元币幣]|[台臺][币幣]|澳[元币幣]|加[元币幣]|新加坡元|)"
      R"((?:canadian|australian|hong kong|singapore|zealand|taiwan) dollar)");
  // Chinese shops use a lone の as an ornament.
  static const RE2 japanese(R"([\p{Hiragana}\p{Katakana}]{2}|[はをがにでと]|税込)");
  static const RE2 names_yen(R"((?i)円|日[元圆圓币幣]|(?:\b|\d)(?:jpy|yen)\b)");
  static const RE2 names_yuan(R"((?i)人民[币幣元]|(?:\b|\d)(?:cny|rmb|yuan)\b)");
  static const RE2 han(R"(\p{Han})");
  const auto has = [&](const RE2& pattern) {
    return std::ranges::any_of(document.texts(), [&](const Document::Text& text) {
      return RE2::PartialMatch(text.shown, pattern) || RE2::PartialMatch(text.field, pattern);
    });
  };
  const bool is_japanese = has(japanese);
  const bool may_be_yen = is_japanese || has(names_yen);
  const bool may_be_yuan = has(names_yuan) || (!is_japanese && has(han));
  // Beside HK$, a bare $ is as often its value in US dollars as it is short for it.
  return {has(other_dollar) ? "" : "USD", may_be_yen == may_be_yuan ? "" : may_be_yen ? "JPY" : "CNY"};
}

std::string_view CurrencySigns::code_of(std::string_view currency) const {
  return currency == "$" ? dollar : currency == "¥" ? yen : currency;
}

}  // namespace winnow::declared

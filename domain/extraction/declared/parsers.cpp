#include "domain/extraction/declared/parsers.hpp"

#include <cmath>

#include "domain/extraction/declared/amounts.hpp"
#include "domain/extraction/declared/dates.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

constexpr std::size_t surrounding_chars = 24;

json::value number_json(double number) {
  constexpr double largest_exact = 9e15;
  if (std::abs(number) < largest_exact && number == std::trunc(number))
    return static_cast<std::int64_t>(number);
  return number;
}

json::value amount_json(Type type, double amount, std::string_view currency) {
  if (type == Type::number) return number_json(amount);
  return json::object{{"amount", number_json(amount)},
                      {"currency", currency.empty() ? json::value() : json::value(currency)}};
}

/// Keeps those that pass the test, if any does.
void prefer(std::vector<Amount>& amounts, bool (*is_likelier)(const Amount&)) {
  if (std::ranges::any_of(amounts, is_likelier)) std::erase_if(amounts, std::not_fn(is_likelier));
}

Parsed parse_amount(const CurrencySigns& signs, Type type, std::string_view text, Span words) {
  const Span around = widened(text, words, surrounding_chars);
  std::vector<Amount> amounts = amounts_in(around.of(text), type == Type::money);
  for (Amount& amount : amounts) {
    amount.span = {around.begin + amount.span.begin, around.begin + amount.span.end};
    // A dash before a figure is as often a bullet, so it is a sign only if it is among the words.
    if (amount.follows_minus && words.begin < amount.span.begin) amount.value = -amount.value;
  }
  std::erase_if(amounts, [&](const Amount& each) {
    return each.span.end <= words.begin || each.span.begin >= words.end;
  });
  prefer(amounts, [](const Amount& each) { return each.has_digits; });
  if (type == Type::money)
    prefer(amounts, [](const Amount& each) { return each.has_scale || !each.currency.empty(); });
  if (amounts.empty() || std::ranges::any_of(amounts, &Amount::is_unclear))
    return {.problem = Code::no_figure};

  const Amount& first = amounts.front();
  const std::string_view currency = signs.code_of(first.currency);
  Parsed parsed{amount_json(type, first.value, currency),
                {std::min(words.begin, first.span.begin), std::max(words.end, amounts.back().span.end)}};
  if (currency.empty() && !first.currency.empty()) parsed.doubt = {Code::unclear_currency, first.currency};
  if (type == Type::money && amounts.size() == 2 && amounts[1].ends_range) {
    parsed.value.as_object()["up_to"] = number_json(amounts[1].value);
  } else if (std::ranges::count(amounts, first.value, &Amount::value) != std::ssize(amounts)) {
    return {.problem = Code::several_figures};
  }
  return parsed;
}

json::object place_json(const Dictionaries& dictionaries, std::string_view name) {
  const std::vector<std::string> codes = dictionaries.cities_in(name);
  if (codes.size() != 1) return {{"name", name}, {"city", nullptr}, {"code", nullptr}};
  return {{"name", name}, {"city", dictionaries.region(codes.front())->name}, {"code", codes.front()}};
}

}  // namespace

Parsed Parsers::parse(Type type, std::string_view text, Span words) const {
  if (type == Type::number || type == Type::money) return parse_amount(signs, type, text, words);
  if (type == Type::time) return parse_time(*this, text, words);
  if (type == Type::place) return {place_json(*dictionaries, words.of(text)), words};
  return {json::string(words.of(text)), words};
}

std::optional<Parsed> Parsers::find(Type type, std::string_view text, const json::value& value) const {
  std::vector<Span> candidates;
  if (type == Type::time) candidates = dates_in(text);
  if (type == Type::number || type == Type::money) {
    for (const Amount& amount : amounts_in(text, type == Type::money)) {
      // Every Chinese text has a 一 in some word.
      if (amount.has_digits || amount.has_scale || !amount.currency.empty())
        candidates.push_back(amount.span);
    }
  }
  for (const Span candidate : candidates) {
    if (Parsed parsed = parse(type, text, candidate); agrees(value, parsed.value)) return parsed;
  }
  return std::nullopt;
}

bool agrees(const json::value& given, const json::value& found) {
  // A day agrees with any time on it.
  if (given.is_string() && found.is_string()) return found.get_string().starts_with(given.get_string());
  if (!given.is_object() || !found.is_object()) return !found.is_null() && given == found;
  return std::ranges::all_of(given.get_object(), [&](const auto& entry) {
    const json::value* other = found.get_object().if_contains(entry.key());
    return entry.value().is_null() || (other != nullptr && *other == entry.value());
  });
}

}  // namespace winnow::declared

#include "domain/extraction/declared/parsers.hpp"

#include <re2/re2.h>

#include <cmath>

#include "domain/extraction/declared/amounts.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

constexpr std::size_t surrounding_chars = 24;
constexpr std::int64_t day_seconds = 86'400;

json::value number_json(double number) {
  constexpr double largest_exact = 9e15;
  if (std::abs(number) < largest_exact && number == std::trunc(number))
    return static_cast<std::int64_t>(number);
  return number;
}

json::value amount_json(Type type, const Amount& amount) {
  if (type == Type::number) return number_json(amount.value);
  return json::object{{"amount", number_json(amount.value)},
                      {"currency", amount.currency.empty() ? json::value() : json::value(amount.currency)}};
}

/// Keeps those that pass the test, if any does.
void prefer(std::vector<Amount>& amounts, bool (*is_likelier)(const Amount&)) {
  if (std::ranges::any_of(amounts, is_likelier)) std::erase_if(amounts, std::not_fn(is_likelier));
}

Parsed parse_amount(Type type, std::string_view text, Span words) {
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
  Parsed parsed{amount_json(type, first),
                {std::min(words.begin, first.span.begin), std::max(words.end, amounts.back().span.end)}};
  if (type == Type::money && amounts.size() == 2 && amounts[1].ends_range) {
    parsed.value.as_object()["up_to"] = number_json(amounts[1].value);
  } else if (std::ranges::count(amounts, first.value, &Amount::value) != std::ssize(amounts)) {
    return {.problem = Code::several_figures};
  }
  return parsed;
}

/// Written dates with their clock, which is all that a model could have respelled or given a part of.
std::vector<Span> dates_in(std::string_view text, Span within) {
  static const std::string month = R"((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?)";
  static const std::string day = R"(\d\d?(?:st|nd|rd|th)?)";
  static const RE2 date(
      R"((?i)((?:(?:\d{4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号]|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|)" +
      (R"(\b(?:)" + month + ' ' + day + '|' + day + ' ' + month + R"()(?:,? \d{4})?\b))") +
      R"((?:[ T,]*(?:at )?(?:[上下中]午|晚上)? ?\d\d?(?:[:：]\d\d(?:[:：]\d\d)?|[时点](?:\d\d?分|半)?)(?: ?[ap]m\b)?)?))");
  std::vector<Span> dates;
  re2::StringPiece rest(within.of(text));
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, date, &found);)
    dates.push_back(gate::span_of({found.data(), found.size()}, text));
  return dates;
}

Parsed parse_time(const Parsers& parsers, std::string_view text, Span words) {
  constexpr std::int64_t half_a_year = 183 * day_seconds;
  // The text may have the year just before the words.
  for (const Span date : dates_in(text, widened(text, words, surrounding_chars))) {
    if (date.begin < words.begin && words.begin < date.end) words.begin = date.begin;
  }
  const gate::TimeReading reading =
      gate::read_time(words.of(text), {&parsers.zone, parsers.source_zone ? &*parsers.source_zone : nullptr,
                                       parsers.order, parsers.written_at, half_a_year});
  if (!reading.wall_time) return {.problem = reading.problem};
  const std::string time = gate::format_wall_time(*reading.wall_time);
  return {json::string(*reading.wall_time % day_seconds == 0 ? time.substr(0, time.find(' ')) : time), words};
}

json::object place_json(const Dictionaries& dictionaries, std::string_view name) {
  const std::vector<std::string> codes = dictionaries.cities_in(name);
  if (codes.size() != 1) return {{"name", name}, {"city", nullptr}, {"code", nullptr}};
  return {{"name", name}, {"city", dictionaries.region(codes.front())->name}, {"code", codes.front()}};
}

}  // namespace

Parsed Parsers::parse(Type type, std::string_view text, Span words) const {
  if (type == Type::number || type == Type::money) return parse_amount(type, text, words);
  if (type == Type::time) return parse_time(*this, text, words);
  if (type == Type::place) return {place_json(*dictionaries, words.of(text)), words};
  return {json::string(words.of(text)), words};
}

std::optional<Parsed> Parsers::find(Type type, std::string_view text, const json::value& value) const {
  std::vector<Span> candidates;
  if (type == Type::time) candidates = dates_in(text, {0, text.size()});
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

#include "domain/extraction/declared/dates.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>

#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

constexpr std::int64_t one_day = 86'400;
constexpr std::int64_t half_a_year = 183 * one_day;

struct WrittenDate {
  Span span;
  std::size_t day_end = 0;  ///< Where its clock starts.
};

std::vector<WrittenDate> written_dates(std::string_view text, Span within) {
  static const std::string month = R"((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?)";
  static const std::string day = R"(\d\d?(?:st|nd|rd|th)?)";
  static const std::string half = R"( ?[ap](?:\.m\.|m\b))";
  static const RE2 date(
      R"((?i)(((?:\d{4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号]|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|)" +
      (R"(\b(?:)" + month + ' ' + day + '|' + day + " (?:of )?" + month +
       R"()(?:,? (?:1[89]|2[01])\d\d)?\b))") +
      R"((?:[ T,]*(?:at )?(?:[上下中]午|晚上|凌晨)? ?\d\d?)" +
      (R"((?:(?:[:：]\d\d(?:[:：]\d\d)?|[时点](?:\d\d?分|半)?)(?:)" + half + ")?|" + half + ')') +
      R"((?-i: ?(?:Z|UTC|GMT|[ECMP][SD]?T|CES?T|[BIJK]ST|HKT|SGT|AE[SD]T)\b(?:[+-]\d\d?(?::?\d\d)?)?|\+\d\d:?\d\d)?)?))");
  std::vector<WrittenDate> dates;
  re2::StringPiece rest(within.of(text));
  for (re2::StringPiece whole, its_day; RE2::FindAndConsume(&rest, date, &whole, &its_day);) {
    const Span span = gate::span_of({whole.data(), whole.size()}, text);
    dates.push_back({span, span.begin + its_day.size()});
  }
  return dates;
}

/// Reads the dates of one stretch of a text, each in the light of the others.
class DateReader {
 public:
  DateReader(const Parsers& parsers, std::string_view text, Span within)
      : parsers_(parsers), text_(text), within_(within), dates_(written_dates(text, within)) {}

  /// Widens the words to the whole of the date, and of the clock, that they have a part of.
  gate::TimeReading read(Span& words) const {
    std::optional<std::size_t> first;
    for (std::size_t index = 0; index < dates_.size(); ++index) {
      const auto& [span, day_end] = dates_[index];
      if (span.end <= words.begin || words.end <= span.begin) continue;
      words = {std::min(words.begin, span.begin),
               std::max(words.end, words.end > day_end ? span.end : day_end)};
      if (!first) first = index;
    }
    return first ? read_date(*first, words) : read_text(words.of(text_));
  }

 private:
  gate::TimeReading read_text(std::string_view words) const {
    return gate::read_time(words, {&parsers_.zone, parsers_.source_zone ? &*parsers_.source_zone : nullptr,
                                   parsers_.order, parsers_.written_at, half_a_year});
  }

  gate::TimeReading read_date(std::size_t index, Span words) const {
    if (has_year(index)) return read_text(words.of(text_));
    if (const std::string name = name_of_year(index); !name.empty())
      return read_in_named_year(index, words, name);
    // One year serves both ends of a range, and it may be written at either.
    std::size_t first = index;
    while (first > 0 && !names_year(first) && is_joined_to_next(first - 1)) --first;
    std::size_t last = index;
    while (last + 1 < dates_.size() && !names_year(last) && is_joined_to_next(last)) ++last;
    const std::size_t other = names_year(first) ? first : last;
    if (!names_year(other)) {
      if (!parsers_.written_at) return {.problem = Code::no_gather_time};
      return read_before(index, words, parsers_.zone.wall_time(*parsers_.written_at) + half_a_year);
    }
    gate::TimeReading end = read_date(other, {dates_[other].span.begin, dates_[other].day_end});
    if (!end.wall_time) return end;
    return read_before(index, words, *end.wall_time + (other < index ? 365 : 1) * one_day - 1);
  }

  /// In the last year that puts it no later than that wall time.
  gate::TimeReading read_before(std::size_t index, Span words, std::int64_t latest) const {
    const int year = std::stoi(gate::format_wall_time(latest));
    gate::TimeReading reading = read_in_year(index, words, year);
    return reading.wall_time.value_or(latest + 1) <= latest ? reading : read_in_year(index, words, year - 1);
  }

  gate::TimeReading read_in_named_year(std::size_t index, Span words, const std::string& name) const {
    constexpr auto years_on = std::to_array<std::pair<std::string_view, int>>({{"前", -2},
                                                                               {"去", -1},
                                                                               {"今", 0},
                                                                               {"本", 0},
                                                                               {"明", 1},
                                                                               {"后", 2},
                                                                               {"last", -1},
                                                                               {"this", 0},
                                                                               {"next", 1}});
    const auto* known = find_by(years_on, name, [](const auto& each) { return each.first; });
    if (known == nullptr) return {.problem = Code::unclear_year};
    if (!parsers_.written_at) return {.problem = Code::no_gather_time};
    const int year = std::stoi(gate::format_wall_time(parsers_.zone.wall_time(*parsers_.written_at)));
    return read_in_year(index, words, year + known->second);
  }

  gate::TimeReading read_in_year(std::size_t index, Span words, int year) const {
    const std::string_view day = Span{dates_[index].span.begin, dates_[index].day_end}.of(text_);
    const std::string_view clock = Span{dates_[index].day_end, words.end}.of(text_);
    return read_text(text::contains(day, "月") ? fmt::format("{}年{}{}", year, day, clock)
                                               : fmt::format("{} {}{}", day, year, clock));
  }

  bool has_year(std::size_t index) const {
    static const RE2 year(R"(\d{4}|\d[-/.]\d)");
    return RE2::PartialMatch(Span{dates_[index].span.begin, dates_[index].day_end}.of(text_), year);
  }

  /// The 去 of 去年3月5日, or the "last" of "March 5 last year".
  std::string name_of_year(std::size_t index) const {
    static const RE2 before("(大前|大后|[前去今本明后同当次翌上下该]|[上下前同]一|第二)年度?的? ?$");
    static const RE2 after("^,? (?:of )?(last|this|next|that|the (?:same|following|previous|next)) year");
    std::string name;
    if (!RE2::PartialMatch(Span{within_.begin, dates_[index].span.begin}.of(text_), before, &name))
      RE2::PartialMatch(Span{dates_[index].day_end, within_.end}.of(text_), after, &name);
    return name;
  }

  bool names_year(std::size_t index) const { return has_year(index) || !name_of_year(index).empty(); }

  bool is_joined_to_next(std::size_t index) const {
    static const RE2 between(
        R"((?:[(（][^()（）]{1,9}[)）])?起? ?(?:[-~～–—－]+|[至到和、及]|to|and|until|through) ?)");
    return RE2::FullMatch(Span{dates_[index].span.end, dates_[index + 1].span.begin}.of(text_), between);
  }

  const Parsers& parsers_;
  std::string_view text_;
  Span within_;
  std::vector<WrittenDate> dates_;
};

}  // namespace

std::vector<Span> dates_in(std::string_view text) {
  return list_of(written_dates(text, {0, text.size()}), &WrittenDate::span);
}

Parsed parse_time(const Parsers& parsers, std::string_view text, Span words) {
  constexpr std::size_t around = 64;
  const gate::TimeReading reading = DateReader(parsers, text, widened(text, words, around)).read(words);
  if (!reading.wall_time) return {.problem = reading.problem};
  const std::string time = gate::format_wall_time(*reading.wall_time);
  return {boost::json::string(*reading.wall_time % one_day == 0 ? time.substr(0, time.find(' ')) : time),
          words};
}

}  // namespace winnow::declared

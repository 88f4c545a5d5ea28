// Checks of a field's value as a whole.
#include <re2/re2.h>
#include <unicode/uchar.h>

#include "domain/gate/check.hpp"
#include "domain/gate/url.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/html.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate::checks {
namespace {

using Result = std::optional<Objection>;

Objection about_all(const Subject& subject, Reason message) {
  return {std::move(message), {0, subject.text.size()}};
}

bool suits(std::string_view value, FieldType type) {
  static const RE2 integer(R"([+-]?\d+(\.0+)?)");
  static const RE2 number(R"([+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)");
  static const RE2 boolean("(?i)true|false|0|1");
  const RE2* form = type == FieldType::integer   ? &integer
                    : type == FieldType::number  ? &number
                    : type == FieldType::boolean ? &boolean
                                                 : nullptr;
  return !form || RE2::FullMatch(text::trim(value), *form);
}

/// A run of white space counts as one character.
bool shows_at_least(std::string_view plain, std::size_t fewest) {
  plain = text::trim(plain);
  std::size_t count = 0;
  bool was_space = false;
  for (std::size_t at = 0; at < plain.size() && count < fewest;) {
    const char32_t character = text::next_char(plain, at);
    // An accent shows as part of its letter, however it is encoded.
    if (u_getCombiningClass(static_cast<UChar32>(character)) != 0) continue;
    const bool is_space = text::is_space(character);
    if (!is_space || !was_space) ++count;
    was_space = is_space;
  }
  return count >= fewest;
}

TimeReading time_in(const Subject& subject) {
  // A name that ends in digits would run into the date.
  std::string_view written = subject.text;
  const std::string& site = subject.record.site_name;
  if (written.starts_with(site) && site.find_first_not_of("0123456789") != std::string::npos) {
    written.remove_prefix(site.size());
  }
  return read_time(written, subject.record.time);
}

}  // namespace

Check not_empty(const Rule&) {
  return [](const Subject& subject) -> Result {
    if (!text::trim(subject.text).empty()) return std::nullopt;
    return Objection{Code::empty};
  };
}

Check field_type(const Rule&) {
  return [](const Subject& subject) -> Result {
    if (subject.shape == Subject::Shape::list_of_texts) {
      return Objection{Code::list_of_texts, {}, std::string(subject.text)};
    }
    if (subject.shape == Subject::Shape::scalar && suits(subject.text, subject.field.type))
      return std::nullopt;
    return about_all(subject, Reason(Code::wrong_type, name_of(subject.field.type)));
  };
}

Check max_length(const Rule& rule) {
  return [limit = limit_of(rule)](const Subject& subject) -> Result {
    const std::size_t most = limit > 0 ? limit : subject.field.length;
    const std::size_t end = text::first_chars(subject.text, most).size();
    if (most == 0 || end == subject.text.size()) return std::nullopt;
    return Objection{Reason(Code::too_long, most), {end, subject.text.size()}};
  };
}

Check min_length(const Rule& rule) {
  return [fewest = static_cast<std::size_t>(limit_of(rule))](const Subject& subject) -> Result {
    if (shows_at_least(text::html_to_text(subject.text), fewest)) return std::nullopt;
    return about_all(subject, Reason(Code::too_short, fewest));
  };
}

Check time_format(const Rule&) {
  return [](const Subject& subject) -> Result {
    const TimeReading reading = time_in(subject);
    if (!reading.wall_time) return about_all(subject, reading.problem);
    std::string standard = format_wall_time(*reading.wall_time);
    if (standard == subject.text) return std::nullopt;
    Objection objection =
        about_all(subject, subject.record.time.source_zone ? Code::source_time_zone : Code::time_format);
    objection.repaired = std::move(standard);
    objection.in_gate_zone = true;
    return objection;
  };
}

Check not_after_gather(const Rule& rule) {
  return [tolerance = limit_of(rule) * 60](const Subject& subject) -> Result {
    const TimeContext& context = subject.record.time;
    if (!context.gathered) return std::nullopt;
    const std::int64_t gathered = context.gate_zone->wall_time(*context.gathered);
    if (time_in(subject).wall_time.value_or(gathered) <= last_second_meant(gathered) + tolerance)
      return std::nullopt;
    return about_all(subject, {Code::after_gather, format_wall_time(gathered)});
  };
}

Check block_domain(const Rule& rule) {
  DomainIndex blocked;
  for (std::size_t index = 0; index < rule.keywords.size(); ++index) {
    std::string domain = domain_of_entry(rule.keywords[index]);
    if (domain.empty()) throw BadWord{"keywords", index, Code::no_domain};
    blocked.add(std::move(domain), index);
  }
  return [blocked = std::move(blocked), entries = rule.keywords](const Subject& subject) -> Result {
    const auto index = blocked.find(host_of(subject.text));
    if (!index) return std::nullopt;
    return about_all(subject, {Code::blocked_domain, entries[*index]});
  };
}

}  // namespace winnow::gate::checks

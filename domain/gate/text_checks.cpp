// Checks for what crawling leaves in a text: wrong encodings, markup, escapes and white space.

#include <charconv>
#include <cstdint>

#include "domain/gate/check.hpp"
#include "domain/gate/mojibake.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/entities.hpp"
#include "domain/text/html.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate::checks {
namespace {

using Result = std::optional<Objection>;

struct Escape {
  char32_t character;
  std::size_t length;
};

std::optional<char32_t> hex_after(std::string_view text, std::string_view prefix, std::size_t digits) {
  if (!text.starts_with(prefix) || text.size() < prefix.size() + digits) return std::nullopt;
  unsigned value = 0;
  const char* begin = text.data() + prefix.size();
  if (std::from_chars(begin, begin + digits, value, 16).ptr != begin + digits) return std::nullopt;
  return value;
}

/// One character as "\x3c", or as its bytes in UTF-8: "\xe4\xb8\xad".
std::optional<Escape> read_byte_escape(std::string_view text) {
  constexpr std::size_t length = 4;
  std::string bytes;
  while (bytes.size() < 4) {
    const auto byte = hex_after(text.substr(bytes.size() * length), "\\x", 2);
    if (!byte) break;
    bytes += static_cast<char>(*byte);
  }
  if (bytes.empty()) return std::nullopt;
  if (bytes.starts_with("\r\n")) return Escape{'\n', 2 * length};
  if (bytes.front() == '\xa0') return Escape{' ', length};
  std::size_t end = 0;
  const char32_t character = text::next_char(bytes, end);
  if (character == U'\uFFFD' || (character < ' ' && !text::is_space(character))) return std::nullopt;
  return Escape{character == '\r' ? U'\n' : character, end * length};
}

/// The escape that `text` starts with.
std::optional<Escape> read_escape(std::string_view text) {
  if (const auto unit = hex_after(text, "\\u", 4)) {
    if (*unit == 0) return std::nullopt;
    if (*unit < 0xD800 || *unit > 0xDFFF) return Escape{*unit, 6};
    const auto low = hex_after(text.substr(6), "\\u", 4);
    if (*unit > 0xDBFF || !low || *low < 0xDC00 || *low > 0xDFFF) return std::nullopt;
    return Escape{0x10000 + ((*unit - 0xD800) << 10) + (*low - 0xDC00), 12};
  }
  if (text.starts_with("\\x")) return read_byte_escape(text);
  if (text.starts_with("\\r\\n")) return Escape{'\n', 4};
  const std::size_t simple =
      text.size() > 1 ? std::string_view("nrt\"'/").find(text[1]) : std::string_view::npos;
  if (simple == std::string_view::npos) return std::nullopt;
  return Escape{U"\n\n\t\"'/"[simple], 2};
}

/// Paths, formulas and articles on programming have backslashes of their own. So a fix needs every one of
/// them to be an escape, and one to stand where only an escaped string would have it.
Result find_escapes(const Subject& subject) {
  const std::string_view text = subject.text;
  std::size_t at = text.find('\\');
  if (at == std::string_view::npos) return std::nullopt;
  const bool has_real_breaks = text::contains(text::trim(text), "\n");
  const bool is_ascii = text::char_count(text) == text.size();
  std::optional<Span> first;
  std::string repaired;
  std::size_t copied = 0;
  bool all_are_escapes = true;
  bool is_telling = false;
  int marks = 0;  // Those that a page must escape in a script, and a writer seldom names twice.
  while ((at = text.find('\\', at)) != std::string_view::npos) {
    const auto escape = read_escape(text.substr(at));
    if (!escape) {
      all_are_escapes = false;
      at += 2;
      continue;
    }
    std::size_t before = at;
    const bool after_sentence =
        at == 0 || at == copied ||
        std::u32string_view(U"。！？；”.!?").find(text::previous_char(text, before)) !=
            std::string_view::npos;
    const bool is_break = escape->character == '\n' || escape->character == '\t';
    marks += std::u32string_view(U"\"<>").find(escape->character) != std::string_view::npos ? 1 : 0;
    const bool opens_entity =
        escape->character == '&' &&
        text::find_entity("&" + std::string(text.substr(at + escape->length, 10))).size() > 1;
    // Articles on encodings quote bytes, in words that are not escaped themselves.
    const bool is_foreign = escape->character >= 0x80 && (text[at + 1] != 'x' || is_ascii);
    is_telling = is_telling || is_foreign || (text::is_space(escape->character) && !is_break) ||
                 opens_entity || (!has_real_breaks && ((is_break && after_sentence) || marks > 1));
    if (!first) first = {at, at + escape->length};
    repaired += text.substr(copied, at - copied);
    text::append_char(repaired, escape->character);
    copied = at += escape->length;
  }
  if (!first || (!all_are_escapes && !is_telling)) return std::nullopt;
  if (!all_are_escapes || !is_telling)
    return Objection{.message = Code::maybe_escapes, .span = *first, .doubtful = true};
  return Objection{Code::escapes, *first, std::string(text::trim(repaired.append(text.substr(copied))))};
}

/// False for most bytes of ASCII and Chinese, which then need no decoding.
bool may_start_gap(std::uint8_t byte) {
  return byte <= ' ' || byte == 0x7F || byte == 0xC2 || (byte >= 0xE1 && byte <= 0xE3) || byte == 0xEF;
}

Result find_line_faults(const Subject& subject) {
  const std::string_view text = subject.text;
  std::string line;
  std::size_t copied = 0;
  std::optional<Span> first;
  for (std::size_t at = 0; at < text.size();) {
    while (at < text.size() && !may_start_gap(text[at])) ++at;
    // A gap is a run of white space and invisible characters.
    Span gap{at, at};
    bool has_width = false;
    while (at < text.size()) {
      if (const std::size_t code = text::terminal_code_length(text.substr(at)); code > 0) {
        gap.end = at += code;
        continue;
      }
      const char32_t character = text::next_char(text, at);
      const bool is_space = text::is_space(character);
      if (!is_space && character >= ' ' && character != 0x7F) break;
      has_width = has_width || (is_space && character != 0x200B && character != 0xFEFF);
      gap.end = at;
    }
    const std::string_view written = gap.of(text);
    const bool is_inside = gap.begin > 0 && gap.end < text.size();
    const std::string_view wanted = !is_inside || !has_width ? "" : written == "\u3000" ? written : " ";
    if (written == wanted) continue;
    if (!first) first = gap;
    line.append(Span{copied, gap.begin}.of(text)).append(wanted);
    copied = gap.end;
  }
  if (!first) return std::nullopt;
  line += text.substr(copied);
  return Objection{Code::stray_spaces, *first, std::move(line)};
}

/// The bytes of the white-space character at `at`, or 0.
std::size_t space_length(std::string_view text, std::size_t at) {
  if (at == text.size() || !may_start_gap(text[at])) return 0;
  if (text[at] == ' ' || text[at] == '\n') return 1;
  if (text.substr(at).starts_with("\u3000")) return 3;
  std::size_t end = at;
  return text::is_space(text::next_char(text, end)) ? end - at : 0;
}

Result find_repeated_breaks(std::string_view text, std::size_t most) {
  std::vector<Span> surplus;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;) {
    std::size_t breaks = 0;
    Span extra;
    while (const std::size_t length = space_length(text, at)) {
      if (text[at] == '\n') (++breaks <= most ? extra.begin : extra.end) = at + 1;
      at += length;
    }
    if (breaks > most) surplus.push_back(extra);
  }
  if (surplus.empty()) return std::nullopt;
  return Objection{Code::repeated_breaks, surplus.front(), without(text, surplus)};
}

}  // namespace

Check garbled(const Rule& rule) {
  return [percent = static_cast<std::size_t>(limit_of(rule))](const Subject& subject) -> Result {
    const auto found = find_mojibake(subject.text);
    if (!found) return std::nullopt;
    constexpr std::size_t fewest_chars = 4;
    const std::size_t chars = text::char_count(subject.text);
    const bool is_unusable = found->certain_chars >= std::min(fewest_chars, chars) &&
                             found->certain_chars * 100 >= chars * percent;
    return Objection{.message = {is_unusable ? Code::garbled : Code::partly_garbled, found->cause},
                     .span = found->first,
                     .doubtful = !is_unusable};
  };
}

Check markup(const Rule&) {
  return [](const Subject& subject) -> Result {
    const std::string_view tag = text::find_markup(subject.text);
    if (tag.empty()) return std::nullopt;
    return Objection{Code::markup, span_of(tag, subject.text), text::strip_markup(subject.text)};
  };
}

Check entities(const Rule&) {
  return [](const Subject& subject) -> Result {
    const std::string_view entity = text::find_entity(subject.text);
    if (entity.empty()) return std::nullopt;
    return Objection{Code::entities, span_of(entity, subject.text), text::decode_entities(subject.text)};
  };
}

Check escapes(const Rule&) {
  return find_escapes;
}

Check single_line(const Rule&) {
  return find_line_faults;
}

Check repeated_breaks(const Rule& rule) {
  return [most = std::max<std::int64_t>(limit_of(rule), 1)](const Subject& subject) {
    return find_repeated_breaks(subject.text, most);
  };
}

}  // namespace winnow::gate::checks

#include "domain/extraction/declared/folded.hpp"

#include <re2/re2.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <span>

#include "domain/jobs/dictionaries/chinese.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/entities.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t most_places = 16;

char32_t plain_mark(char32_t character) {
  if (std::u32string_view(U"“”‘’「」『』'`").find(character) != nowhere) return '"';
  return std::u32string_view(U"‐‑‒–—―−").find(character) != nowhere ? '-' : character;
}

/// The length of the tag that the text starts with, or 0.
std::size_t tag_length(std::string_view text) {
  constexpr std::size_t longest = 2'000;
  if (text.size() < 3 || text[0] != '<' ||
      !(text::is_ascii_letter(text[1]) || text[1] == '/' || text[1] == '!'))
    return 0;
  return text.substr(0, longest).find('>') + 1;
}

/// The length of the script, style or comment that the text starts with, or 0. `has_ends` turns false at one
/// that never ends, so that no such search is repeated.
std::size_t hidden_length(std::string_view text, bool& has_ends) {
  static const RE2 start(R"((?i)<(?:script[\s>]|style[\s>]|!--))");
  static const RE2 whole(R"((?is)<script.*?</script\s*>|<style.*?</style\s*>|<!--.*?-->)");
  re2::StringPiece rest(text);
  if (re2::StringPiece opening(text); !has_ends || text[0] != '<' || !RE2::Consume(&opening, start)) return 0;
  has_ends = RE2::Consume(&rest, whole);
  return text.size() - rest.size();
}

/// Of a script that puts spaces between its words, or an accent on such a letter.
bool is_word_letter(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  if (character >= 0x300 && character < 0x370) return true;
  const bool has_case = u_isUUppercase(code) != 0 || u_isULowercase(code) != 0;
  return has_case && u_isalpha(code) != 0;
}

/// Whether a cut there would part a word, or a figure such as 1,500.
bool is_inside_word(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return false;
  // The characters on each side, from the cut outwards.
  std::array<char32_t, 2> before{};
  std::array<char32_t, 5> after{};
  for (std::size_t offset = at; char32_t& each : before)
    each = offset > 0 ? text::previous_char(text, offset) : 0;
  for (std::size_t offset = at; char32_t& each : after)
    each = offset < text.size() ? text::next_char(text, offset) : 0;
  const auto is_digit = [](char32_t character) { return u_isdigit(static_cast<UChar32>(character)) != 0; };
  const auto is_group = [&](std::size_t first) {
    return std::ranges::all_of(std::span(after).subspan(first, 3), is_digit) &&
           !is_digit(after.at(first + 3));
  };
  if (is_digit(before[0]))
    return is_digit(after[0]) || (after[0] == '.' && is_digit(after[1])) || (after[0] == ',' && is_group(1));
  // A year may follow the number of a list: 1.2019年
  if (is_digit(after[0]) && is_digit(before[1]))
    return (before[0] == '.' && after[4] != U'年') || (before[0] == ',' && is_group(0));
  return is_word_letter(before[0]) && is_word_letter(after[0]);
}

/// `in_text` turns a span of what is searched into one of `text`.
std::vector<Span> whole_matches(std::string_view text, std::string_view searched, std::string_view words,
                                const auto& in_text) {
  std::vector<Span> places;
  for (std::size_t from = 0; !words.empty() && places.size() < most_places; ++from) {
    const std::size_t ahead = text::find(searched.substr(from), words);
    if (ahead == nowhere) break;
    from += ahead;
    const Span place = in_text(Span{from, from + words.size()});
    if (!is_inside_word(text, place.begin) && !is_inside_word(text, place.end)) places.push_back(place);
  }
  return places;
}

}  // namespace

Folded::Folded(std::string_view source, Drops drops) {
  constexpr std::size_t longest_entity = 16;
  const std::string simplified = dictionaries::in_simplified(source);
  const bool drops_markup = drops == Drops::spaces_and_markup;
  bool has_ends = true;
  for (std::size_t at = 0; at < simplified.size();) {
    const std::string_view rest = std::string_view(simplified).substr(at);
    const auto begin = static_cast<std::uint32_t>(at);
    if (const std::size_t tag =
            drops_markup ? std::max(hidden_length(rest, has_ends), tag_length(rest)) : 0) {
      at += tag;
      continue;
    }
    const auto entity =
        drops_markup && rest[0] == '&' ? text::find_entity(rest.substr(0, longest_entity)) : "";
    if (entity.data() != rest.data()) {
      const char32_t character = text::next_char(simplified, at);
      add(character, {begin, static_cast<std::uint32_t>(at)}, drops);
      continue;
    }
    at += entity.size();
    const std::string decoded = text::decode_entities(entity);
    for (std::size_t offset = 0; offset < decoded.size();)
      add(text::next_char(decoded, offset), {begin, static_cast<std::uint32_t>(at)}, drops);
  }
}

void Folded::add(char32_t character, Origin origin, Drops drops) {
  static const icu::Normalizer2* const normalizer = [] {
    UErrorCode status = U_ZERO_ERROR;
    return icu::Normalizer2::getNFKCCasefoldInstance(status);
  }();
  icu::UnicodeString plain;
  if (text::is_space(character)) {
    if (drops == Drops::nothing) text_ += character == '\n' ? '\n' : ' ';
  } else if (normalizer->getDecomposition(static_cast<UChar32>(character), plain) != 0) {
    for (std::int32_t index = 0; index < plain.length(); index = plain.moveIndex32(index, 1))
      text::append_char(text_, plain_mark(static_cast<char32_t>(plain.char32At(index))));
  } else {
    text::append_char(text_, plain_mark(character));
  }
  origins_.resize(text_.size(), origin);
}

std::vector<Span> find_words(std::string_view text, std::string_view words, Match match) {
  if (match == Match::exact) return whole_matches(text, text, words, std::identity());
  const Folded folded(text);
  return whole_matches(text, folded.text(), Folded(words).text(),
                       [&](Span span) { return folded.in_source(span); });
}

std::optional<Span> trace_back(std::string_view cleaned, Span span, const Folded& original) {
  constexpr std::size_t context_chars = 12;
  const auto fold = [&](Span part) {
    return Folded(part.of(cleaned), Folded::Drops::spaces_and_markup).text();
  };
  const std::string words = fold(span);
  if (words.empty()) return std::nullopt;
  // The words around it tell it from the same words elsewhere.
  const Span around = widened(cleaned, span, context_chars);
  for (const std::string& before : {fold({around.begin, span.begin}), std::string()}) {
    for (const std::string& after : {fold({span.end, around.end}), std::string()}) {
      const std::size_t at = text::find(original.text(), before + words + after);
      if (at != nowhere) return original.in_source({at + before.size(), at + before.size() + words.size()});
    }
  }
  // Something was deleted from its middle.
  const std::string_view head = widened(words, {0, 0}, context_chars).of(words);
  const std::string_view tail = widened(words, {words.size(), words.size()}, context_chars).of(words);
  const std::size_t begin = original.text().find(head);
  const std::size_t last =
      begin == nowhere ? nowhere : original.text().find(tail, begin + words.size() - tail.size());
  if (last == nowhere) return std::nullopt;
  return original.in_source({begin, last + tail.size()});
}

Span widened(std::string_view text, Span span, std::size_t chars) {
  for (; chars > 0; --chars) {
    if (span.begin > 0) text::previous_char(text, span.begin);
    if (span.end < text.size()) text::next_char(text, span.end);
  }
  return span;
}

}  // namespace winnow::declared

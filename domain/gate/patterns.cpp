#include "domain/gate/patterns.hpp"

#include <re2/filtered_re2.h>
#include <re2/re2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include <numeric>
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

RE2::Options options() {
  RE2::Options chosen(RE2::Quiet);
  chosen.set_never_capture(true);
  chosen.set_max_mem(32 << 20);
  return chosen;
}

std::string any_of(const std::vector<std::string>& patterns) {
  return "(?:" + joined(patterns, ")|(?:") + ")";
}

/// A search may read far past its match: `a.*z|a` reads to the end of the line for each "a". So only a
/// field's first searches see all of it. Later ones see a multiple of the usual distance between them, which
/// keeps their sum in proportion to the text.
std::size_t reach_of(std::size_t matches, std::size_t covered, std::size_t text_size) {
  constexpr std::size_t unbounded_searches = 64;
  constexpr std::size_t multiple = 16;
  constexpr std::size_t shortest = 32;
  constexpr std::size_t longest = 1024;
  return matches < unbounded_searches ? text_size
                                      : std::clamp(multiple * covered / matches, shortest, longest);
}

/// The first match that starts within `reach` of `at`. One that fills the stretch searched is followed to its
/// end.
std::optional<Span> match_near(const RE2& automaton, std::string_view text, std::size_t at,
                               std::size_t reach) {
  for (std::size_t length = 2 * reach;; length *= 2) {
    const std::size_t stop = std::min(text.size(), at + length);
    re2::StringPiece match;
    if (!automaton.Match(text, at, stop, RE2::UNANCHORED, &match, 1)) return std::nullopt;
    const Span place = span_of({match.data(), match.size()}, text);
    if (stop == text.size()) return place;
    if (place.begin >= at + reach) return std::nullopt;
    if (place.end + U8_MAX_LENGTH <= stop) return place;
  }
}

bool has_foreign_case(std::string_view word) {
  for (std::size_t at = 0; at < word.size();) {
    const auto character = static_cast<UChar32>(text::next_char(word, at));
    if (character >= 0x80 && u_hasBinaryProperty(character, UCHAR_CASE_SENSITIVE)) return true;
  }
  return false;
}

/// A match must hold several of its pattern's `words`, and a scan needs only enough of them for every match
/// to hold one. The shortest are spared first, as they are in every text.
std::vector<std::string> enough_of(const std::vector<std::string>& words, const re2::FilteredRE2& filter) {
  std::vector<int> by_length(words.size());
  std::iota(by_length.begin(), by_length.end(), 0);
  std::ranges::stable_sort(by_length, {}, [&](int word) { return words[word].size(); });
  std::vector<std::string> needed;
  std::vector<int> spared;
  std::vector<int> matches;
  for (const int word : by_length) {
    spared.push_back(word);
    filter.AllPotentials(spared, &matches);
    if (matches.empty()) continue;
    spared.pop_back();
    needed.push_back(words[word]);
  }
  return needed;
}

}  // namespace

Patterns::Patterns(const Rule& rule, bool may_match_nothing) {
  for (std::size_t index = 0; index < rule.patterns.size(); ++index) {
    const std::string& pattern = rule.patterns[index];
    automaton_ = std::make_shared<const RE2>(pattern, options());
    const RE2& alone = *automaton_;
    if (!alone.ok()) {
      throw BadWord{"patterns", index, {Code::no_pattern, alone.error()}};
    }
    if (text::contains(pattern, "\\C")) throw BadWord{"patterns", index, Code::splits_characters};
    if (!may_match_nothing && RE2::PartialMatch("", alone))
      throw BadWord{"patterns", index, Code::matches_empty};
  }
  if (rule.patterns.size() <= 1) return;
  automaton_ = std::make_shared<const RE2>(any_of(rule.patterns), options());
  if (!automaton_->ok())
    throw BadWord{"patterns", 0, "does not compile with the others: " + automaton_->error()};
}

bool Patterns::matches_all_of(std::string_view text) const {
  return !automaton_ || RE2::FullMatch(text, *automaton_);
}

std::vector<Span> Patterns::places_in(const Subject& subject, std::size_t most) const {
  const std::string_view text = subject.text;
  std::vector<Span> places;
  for (std::size_t at = 0, matches = 0; automaton_ && at < text.size() && places.size() < most;) {
    const std::size_t reach = reach_of(matches, at, text.size());
    const auto place = match_near(*automaton_, text, at, reach);
    if (!place) {
      at += reach;
      continue;
    }
    ++matches;
    if (place->begin < place->end) places.push_back(*place);
    at = std::max(place->end, place->begin + 1);
  }
  const auto middle = places.insert(places.end(), subject.keywords.begin(), subject.keywords.end());
  std::ranges::inplace_merge(places, middle, {}, &Span::begin);
  return places;
}

std::optional<std::vector<std::string>> clues_to(const std::vector<std::string>& patterns) {
  constexpr int shortest_bytes = 3;
  std::vector<std::string> clues;
  for (const std::string& pattern : patterns) {
    re2::FilteredRE2 filter(shortest_bytes);
    int id = 0;
    if (filter.Add(pattern, options(), &id) != RE2::NoError) return std::nullopt;
    std::vector<std::string> words;
    filter.Compile(&words);
    std::vector<int> match_without_words;
    filter.AllPotentials({}, &match_without_words);
    if (!match_without_words.empty()) return std::nullopt;
    words = enough_of(words, filter);
    // RE2 gives the words in lower case, and the scanner knows only ASCII's cases.
    if (std::ranges::any_of(words, has_foreign_case)) return std::nullopt;
    clues.insert(clues.end(), words.begin(), words.end());
  }
  // To RE2, the Kelvin sign and the long s are forms of k and s.
  if (!clues.empty()) clues.insert(clues.end(), {"\u212A", "\u017F"});
  return clues;
}

}  // namespace winnow::gate

#include "domain/jobs/postings/headings.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/lexicon.hpp"

namespace winnow::postings {
namespace {

constexpr std::string_view heading_words = "headings.txt";
constexpr std::size_t max_heading_chars = 40;
constexpr std::u32string_view opening_brackets = U"【[「『《<〖（(";
constexpr std::u32string_view closing_brackets = U"】]」』》>〗";

struct Meaning {
  Topic topic = Topic::none;
  bool certain = false;  ///< A heading even where it is glued to the text before it.
  bool label = false;
};

using HeadingWord = Lexicon<Meaning>::Word;

/// How the words end, from the best evidence of a heading to the worst.
enum class Ending { mark, line, space };

const Lexicon<Meaning>& vocabulary() {
  static const Lexicon<Meaning> all(heading_words,
                                    {{"filler", {}},
                                     {"overview", {Topic::overview}},
                                     {"certain overview", {Topic::overview, true}},
                                     {"duties", {Topic::duties}},
                                     {"certain duties", {Topic::duties, true}},
                                     {"duty labels", {Topic::duties, false, true}},
                                     {"requirements", {Topic::requirements}},
                                     {"certain requirements", {Topic::requirements, true}},
                                     {"requirement labels", {Topic::requirements, false, true}},
                                     {"certain requirement labels", {Topic::requirements, true, true}},
                                     {"bonus", {Topic::bonus}},
                                     {"certain bonus", {Topic::bonus, true}},
                                     {"other", {Topic::other, false, true}},
                                     {"certain other", {Topic::other, true, true}}});
  return all;
}

Topic combined(Topic first, Topic second) {
  if (std::min(first, second) == Topic::duties && std::max(first, second) == Topic::requirements) {
    return Topic::overview;
  }
  return first == Topic::bonus || second == Topic::bonus ? Topic::bonus : std::max(first, second);
}

/// Where the sentence that ends at `end` starts, or as far back as a heading could.
std::size_t window_start(std::string_view line, std::size_t from, std::size_t end) {
  std::size_t start = end;
  for (std::size_t chars = 0; start > from && chars < max_heading_chars; ++chars) {
    std::size_t before = start;
    const char32_t c = text::previous_char(line, before);
    if (!is_word_char(c) && (ends_sentence(c) || is_colon(c) || (c == '.' && line[start] == ' '))) break;
    start = before;
  }
  return start;
}

/// "任职要求（满足一项即可）" is judged without its aside.
std::string_view without_aside(std::string_view window) {
  if (!is_any_of(last_char(window), U")）")) return window;
  const std::size_t open = std::min(window.rfind("（"), window.rfind('('));
  return open == std::string_view::npos || !has_words(window.substr(0, open)) ? window
                                                                              : window.substr(0, open);
}

/// A heading in brackets takes all that they hold.
std::size_t bracket_start(std::string_view line, std::size_t earliest, std::size_t begin) {
  for (std::size_t at = begin; at > earliest;) {
    const char32_t c = text::previous_char(line, at);
    if (is_any_of(c, opening_brackets)) return at;
    if (!is_word_char(c)) break;
  }
  return begin;
}

/// "具备以下条件者优先", in any wording.
bool announces_preferences(std::string_view window) {
  static const WordList following(heading_words, "following");
  static const WordList preference(heading_words, "preference");
  constexpr std::size_t longest_verdict = 8;  // ，将大大加分
  const std::size_t comma = std::min(window.find("，"), window.size());
  return preference.suffix_of(window) > 0 && following.occurs_in(window.substr(0, comma)) &&
         text::char_count(window.substr(comma)) <= longest_verdict;
}

/// "关于青禾", whatever the name.
bool introduces_employer(std::string_view window) {
  constexpr std::size_t longest = 8;
  window = strip_front(window, opening_brackets);
  return window.starts_with("关于") && text::char_count(window) <= longest &&
         std::ranges::none_of(vocabulary().find(window.substr(std::string_view("关于").size())),
                              [](const HeadingWord& word) {
                                return word.end - word.begin > 3 || word.meaning.topic != Topic::none;
                              }) &&
         !is_any_of(last_char(window), U"你您");
}

/// Judges the words before an ending. Offsets are the window's; the heading's `end` is left unset.
std::optional<Heading> heading_in(std::string_view window, Ending ending, bool opens_list) {
  window = without_aside(strip_back(window, U" "));
  if (ending != Ending::space && announces_preferences(window)) {
    const std::size_t space = window.rfind(' ');
    const bool apart = space != std::string_view::npos && is_han(char_before(window, space)) &&
                       is_han(char_at(window, space + 1));
    return Heading{.topic = Topic::bonus, .begin = apart ? space + 1 : 0, .is_label = true};
  }
  if (ending != Ending::space && introduces_employer(window)) return Heading{Topic::other};
  std::optional<Heading> best;
  Heading heading{.begin = window.size()};
  bool certain = false;
  bool complete = false;
  const std::vector<HeadingWord> found = vocabulary().find(window);
  for (const HeadingWord& word : std::views::reverse(found)) {
    if (has_words(window.substr(word.end, heading.begin - word.end))) break;
    // Only its translation may stand before a complete heading.
    if (complete && !(is_latin(window[word.begin]) && word.meaning.topic != Topic::none)) break;
    heading.begin = word.begin;
    heading.topic = combined(word.meaning.topic, heading.topic);
    heading.is_label = (heading.is_label || word.meaning.label) && heading.topic != Topic::bonus;
    certain |= word.meaning.certain;
    if (heading.topic == Topic::none) continue;
    const std::string_view before = window.substr(0, word.begin);
    const char32_t neighbour = last_char(before);
    const bool alone = !has_words(before);
    const bool bracketed = is_any_of(neighbour, U"【「『〖[");
    const bool apart = neighbour == ' ' && (!is_latin(window[word.begin]) || window[word.begin] < 'a');
    const bool marked = ending == Ending::mark;
    if ((alone && (ending != Ending::space || certain)) || ((bracketed || apart) && (marked || certain)) ||
        (word.meaning.certain && is_han(char_at(window, word.begin)) && (marked || opens_list))) {
      best = heading;
      if (alone) best->begin = 0;
      complete = (bracketed || apart) && certain;
    }
  }
  return best;
}

}  // namespace

void free_glued_headings(std::string& text) {
  static const Lexicon<Meaning> headings(heading_words, {{"glued", {}}});
  static const RE2 english("(Responsibilities|Requirements|Qualifications)([A-Z][a-z])");
  static const WordList leads_in(heading_words, "before a mere mention");
  static const WordList goes_on(heading_words, "after a mere mention");
  static const WordList openers("segments.txt", "starts an item");
  if (text::contains(text, "ities") || text::contains(text, "irements") || text::contains(text, "Qual")) {
    RE2::GlobalReplace(&text, english, "\n\\1:\\2");
  }
  const std::string_view view = text;
  std::string freed;
  std::size_t start = 0;
  for (const auto& [word, begin, end] : headings.find(view)) {
    const std::string_view before = view.substr(0, begin);
    const std::string_view after = view.substr(end);
    const char32_t previous = last_char(before);
    const char32_t next = char_at(after, 0);
    const bool opens_list = is_digit(next) || next == '-';
    if (!is_word_char(next) && !opens_list) continue;

    const bool is_chapter = previous == U'、' && is_any_of(char_before(view, begin - 3), U"一二三四五") &&
                            !is_han(char_before(view, begin - 6));
    const bool apart =
        begin == 0 || is_chapter || is_any_of(previous, U"\n ") || ends_sentence(previous) || previous == '.';
    if (goes_on.prefix_of(after) > 0 || (!apart && leads_in.suffix_of(before) > 0)) continue;
    if (!apart && !opens_list && next != U'有' && openers.prefix_of(after) == 0) continue;
    freed.append(view.substr(start, begin - start))
        .append(is_chapter ? "" : "\n")
        .append(view.substr(begin, end - begin))
        .append("：");
    start = end;
  }
  if (start > 0) text = freed.append(view.substr(start));
}

std::optional<Heading> find_heading(std::string_view line, std::size_t from, bool list_follows) {
  for (std::size_t offset = from; offset < line.size();) {
    std::size_t at = offset;
    const char32_t c = text::next_char(line, offset);
    const bool last = offset == line.size();
    if (!last && is_word_char(c)) continue;
    Ending ending = Ending::mark;
    if (c == ' ') {
      if (!is_han(char_before(line, at)) || is_colon(char_at(line, offset))) continue;
      ending = Ending::space;
    } else if (!is_colon(c) && !is_any_of(c, closing_brackets) && !is_any_of(c, U"?？")) {
      if (!last) continue;
      ending = Ending::line;
      if (!is_any_of(c, U"；;。.!！"))
        at = offset;
      else if (!list_follows)
        continue;
    }
    const std::size_t start = window_start(line, from, at);
    std::optional<Heading> heading = heading_in(line.substr(start, at - start), ending, last && list_follows);
    if (!heading) continue;
    heading->begin += start;
    if (is_any_of(c, closing_brackets)) heading->begin = bracket_start(line, start, heading->begin);
    heading->begin = from + strip_back(line.substr(from, heading->begin - from), opening_brackets).size();
    heading->end = line.size() - strip_front(line.substr(offset), U" :：】]」』》>〗").size();
    heading->is_label = heading->is_label && heading->end < line.size();
    return heading;
  }
  return std::nullopt;
}

}  // namespace winnow::postings

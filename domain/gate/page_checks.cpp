// Checks for a page that the crawler was given in place of the article.
#include <re2/re2.h>
#include <unicode/uchar.h>

#include "domain/gate/check.hpp"
#include "domain/gate/patterns.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

using Result = std::optional<Objection>;

constexpr std::size_t longest_notice_bytes = 1'500;
constexpr std::size_t doubtful_share = 3;  // A third of the limit is worth a flag.
constexpr std::size_t most_padding = 60;

bool is_letter(char32_t character) {
  return u_isalnum(static_cast<UChar32>(character));
}

/// Whoever quotes a notice is writing about it.
bool is_quote(char32_t character) {
  return std::u32string_view(U"“”\"‘’「」《》#").find(character) != std::u32string_view::npos;
}

std::size_t letters_in(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size();) count += is_letter(text::next_char(text, at)) ? 1 : 0;
  return count;
}

bool parts_clauses(char32_t neighbour) {
  return !is_letter(neighbour) && !is_quote(neighbour);
}

/// A space between two Latin words parts no clauses, unless the second has a capital.
bool joins_words(std::string_view text, std::size_t space) {
  return space > 0 && space + 1 < text.size() && text[space] == ' ' &&
         text::is_ascii_letter(text[space - 1]) && text[space + 1] >= 'a' && text[space + 1] <= 'z';
}

bool starts_clause(std::string_view text, std::size_t at) {
  return at == 0 || (!joins_words(text, at - 1) && parts_clauses(text::previous_char(text, at)));
}

bool ends_clause(std::string_view text, std::size_t at) {
  return at == text.size() || (!joins_words(text, at) && parts_clauses(text::next_char(text, at)));
}

/// `places` are ordered, and those that touch become one.
std::vector<Span> merged(const std::vector<Span>& places) {
  std::vector<Span> runs;
  for (const Span& place : places) {
    if (runs.empty() || place.begin > runs.back().end) runs.push_back(place);
    runs.back().end = std::max(runs.back().end, place.end);
  }
  return runs;
}

bool ends_in_ellipsis(std::string_view text) {
  return text.ends_with("…") || text.ends_with("...");
}

/// `text` without the spaces, arrows and brackets at its end. It stops at an ellipsis, if asked to.
std::string_view before_padding(std::string_view text, bool keeps_ellipsis) {
  for (std::size_t count = 0; count < most_padding && !text.empty(); ++count) {
    if (keeps_ellipsis && ends_in_ellipsis(text)) break;
    std::size_t at = text.size();
    const char32_t last = text::previous_char(text, at);
    if (is_letter(last) || is_quote(last)) break;
    text = text.substr(0, at);
  }
  return text;
}

/// Each keyword, in lower case, and whether an ellipsis must come before it.
using Endings = std::vector<std::pair<std::string, bool>>;

/// Whether the last words of `text` may be cut from another article, to which a whole one links.
bool may_end_in_teaser(std::string_view text) {
  constexpr std::size_t longest_preview_bytes = 1'200;
  static const RE2 labelled(
      R"((?i)[\n。！？][\s【\[]*(?:(?:相关|延伸|推荐|扩展|拓展)(?:阅读|新闻|文章|报道|链接|推荐)|[上下]一篇|猜你喜欢|related|see also|read also))"
      R"([】\]:：\s][^\n]*\n?[^\n]*$)");
  const std::size_t last_line = text.rfind('\n');
  return (last_line != std::string_view::npos && last_line > longest_preview_bytes) ||
         RE2::PartialMatch(text, labelled);
}

Result preview_in(std::string_view whole, const Endings& endings) {
  const std::string_view text = before_padding(whole, false);
  for (const auto& [words, follows_ellipsis] : endings) {
    if (text.size() < words.size() || (text.back() | ' ') != (words.back() | ' ')) continue;
    const std::size_t begin = text.size() - words.size();
    if (text::ascii_lower(text.substr(begin)) != words) continue;
    const std::string_view before = before_padding(text.substr(0, begin), true);
    if (ends_in_ellipsis(before) || (!follows_ellipsis && starts_clause(text, begin))) {
      return Objection{.message = Code::preview,
                       .span = {begin, text.size()},
                       .doubtful = follows_ellipsis && may_end_in_teaser(before)};
    }
  }
  return std::nullopt;
}

}  // namespace

namespace checks {

Check notice(const Rule& rule) {
  return [patterns = Patterns(rule, false),
          percent = static_cast<std::size_t>(limit_of(rule))](const Subject& subject) -> Result {
    const std::string_view text = subject.text;
    if (text.size() > longest_notice_bytes) return std::nullopt;
    std::vector<Span> clauses = merged(patterns.places_in(subject));
    std::erase_if(clauses, [&](Span place) {
      return !starts_clause(text, place.begin) || !ends_clause(text, place.end);
    });
    if (clauses.empty()) return std::nullopt;
    std::size_t covered = 0;
    for (const Span& clause : clauses) covered += letters_in(clause.of(text));
    const std::size_t share = covered * 100 / std::max<std::size_t>(letters_in(text), 1);
    if (share >= percent) return Objection{Code::notice, clauses.front()};
    if (share * doubtful_share < percent) return std::nullopt;
    return Objection{.message = Code::maybe_notice, .span = clauses.front(), .doubtful = true};
  };
}

Check preview(const Rule& rule) {
  Endings endings;
  for (std::size_t index = 0; index < rule.keywords.size(); ++index) {
    std::string_view words = rule.keywords[index];
    const bool follows_ellipsis = words.starts_with("…");
    if (follows_ellipsis) words.remove_prefix(std::string_view("…").size());
    words = before_padding(text::trim(words), false);
    if (words.empty()) throw BadWord{"keywords", index, Code::no_letters};
    endings.emplace_back(text::ascii_lower(words), follows_ellipsis);
  }
  return [endings = std::move(endings)](const Subject& subject) -> Result {
    Result objection = preview_in(subject.text, endings);
    if (objection || subject.arrived.data() == subject.text.data()) return objection;
    // A fix may have deleted the words as boilerplate.
    objection = preview_in(subject.arrived, endings);
    if (objection) objection->span = {};
    return objection;
  };
}

}  // namespace checks
}  // namespace winnow::gate

#include "domain/jobs/postings/qualifications.hpp"

#include <algorithm>

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/lexicon.hpp"

namespace winnow::postings {
namespace {

constexpr std::string_view qualification_words = "qualifications.txt";

/// The first five are the levels of bg_job.education.
enum class Term {
  school,
  college,
  bachelor,
  master,
  doctor,
  any,
  preferred,
  exception,
  major,
  work,
  experience,
  not_work,
  none
};

const Lexicon<Term>& lexicon() {
  static const Lexicon<Term> all(qualification_words, {{"below college", Term::school},
                                                       {"college", Term::college},
                                                       {"bachelor", Term::bachelor},
                                                       {"master", Term::master},
                                                       {"doctor", Term::doctor},
                                                       {"any education", Term::any},
                                                       {"preferred", Term::preferred},
                                                       {"exception", Term::exception},
                                                       {"major", Term::major},
                                                       {"work", Term::work},
                                                       {"experience", Term::experience},
                                                       {"other years", Term::not_work},
                                                       {"look-alikes", Term::none}});
  return all;
}

struct Years {
  int least = 0;
  bool or_more = false;
  std::size_t begin = 0;
  std::size_t end = 0;
};

using Terms = std::span<const Lexicon<Term>::Word>;

/// Reads 3, 3.5, 三, three or 半 as whole years.
std::optional<int> read_count(std::string_view text, std::size_t& offset) {
  constexpr std::string_view half = "半";
  if (const int value = read_chinese_number(text, offset)) return value;
  if (text.substr(offset).starts_with(half)) {
    offset += half.size();
    return 0;
  }
  if (is_latin(char_at(text, offset)) && !is_latin(char_before(text, offset))) {
    static const std::vector<std::string> numbers = word_list(qualification_words, "one to twenty");
    const std::size_t end =
        std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", offset), text.size());
    const auto number = std::ranges::find(numbers, text.substr(offset, end - offset));
    if (number == numbers.end()) return std::nullopt;
    offset = end;
    return number - numbers.begin() + 1;
  }
  if (!is_digit(char_at(text, offset))) return std::nullopt;
  int value = 0;
  for (; is_digit(char_at(text, offset)); ++offset) value = std::min(value * 10 + text[offset] - '0', 9999);
  if (char_at(text, offset) == '.' && is_digit(char_at(text, offset + 1))) offset += 2;
  return value;
}

/// The lower bound of the first span of years from `offset` on, in lower-case text.
std::optional<Years> first_years(std::string_view text, std::size_t offset = 0) {
  static const WordList range(qualification_words, "range");
  static const WordList year(qualification_words, "year");
  static const WordList not_a_span(qualification_words, "after a year that is no span");
  static const WordList trade(qualification_words, "trades that start like those");
  static const WordList at_most(qualification_words, "at most");
  static const WordList at_least(qualification_words, "at least");
  static const WordList no_fewer(qualification_words, "before a least figure");
  static const WordList no_more(qualification_words, "before a greatest figure");
  while (offset < text.size()) {
    const std::size_t start = offset;
    const std::optional<int> least = read_count(text, offset);
    if (!least) {
      text::next_char(text, offset);
      continue;
    }
    std::size_t at = skip_spaces(text, offset);
    at = skip_spaces(text, at + range.prefix_of(text.substr(at)));
    read_count(text, at);
    at = skip_spaces(text, at);
    const std::size_t unit = year.prefix_of(text.substr(at));
    const std::string_view rest = text.substr(skip_spaces(text, at + unit));
    if (unit == 0 || *least > max_experience_years || not_a_span.prefix_of(rest) > trade.prefix_of(rest))
      continue;
    if (is_any_of(char_before(text, start), U"近前第每满") && !text::contains(text, "工作")) continue;
    const std::string_view before = strip_back(text.substr(0, start), U" ");
    const bool is_least = no_fewer.suffix_of(before) > 0;
    return Years{at_most.prefix_of(rest) > 0 || (!is_least && no_more.suffix_of(before) > 0) ? 0 : *least,
                 at_least.prefix_of(rest) > 0 || char_at(text, offset) == '+' || is_least, start, at + unit};
  }
  return std::nullopt;
}

/// "不要求有" before a degree or a span of years.
bool ends_in_waiver(std::string_view before) {
  static const WordList waivers(qualification_words, "waiver");
  static const WordList having(qualification_words, "having");
  before = strip_back(before, U" ");
  while (waivers.suffix_of(before) == 0) {
    const std::size_t length = having.suffix_of(before);
    if (length == 0) return false;
    before = strip_back(before.substr(0, before.size() - length), U" ");
  }
  return true;
}

bool is_about_others(std::string_view before) {
  static const WordList people(qualification_words, "other people");
  return people.prefix_of(strip_front(before, U" ")) > 0;
}

/// Whether the candidate is to hold the degree. A job may also deal with one (研究生招生), and other words
/// may hide one (成本科目).
bool is_held(std::string_view clause, const Lexicon<Term>::Word& degree, Terms found) {
  static const WordList surely(qualification_words, "after a held degree");
  static const WordList likely(qualification_words, "often after a held degree");
  static const WordList dealing(qualification_words, "deals with");
  const std::string_view before = clause.substr(0, degree.begin);
  const std::string_view after = clause.substr(degree.end);
  if (ends_in_waiver(text::ascii_lower(before)) || is_about_others(before)) return false;
  if (surely.prefix_of(after) > 0) return true;
  if (dealing.occurs_in(before)) return text::contains(after, "学历") && !text::contains(after, "学历教育");
  if (dictionaries::straddles_words(clause, {0, degree.begin, degree.end})) return false;
  return !is_han(char_at(after, 0)) || likely.prefix_of(after) > 0 || text::contains(clause, "学历") ||
         std::ranges::any_of(found, [&](const auto& word) {
           return word.meaning == Term::major || (word.meaning <= Term::doctor && word.begin == degree.end);
         });
}

/// In "本科以上计算机专业优先" the preference is for the major alone.
std::optional<int> lowest_degree(Terms found) {
  std::optional<int> lowest;
  bool major_follows = false;
  for (const auto& word : found) {
    if (word.meaning <= Term::any) {
      const int level = word.meaning == Term::any ? 0 : static_cast<int>(word.meaning);
      lowest = std::min(level, lowest.value_or(level));
      major_follows = false;
    }
    major_follows |= word.meaning >= Term::major && word.meaning <= Term::experience;
    if (word.meaning == Term::exception || (word.meaning == Term::preferred && !major_follows)) return {};
  }
  return lowest;
}

std::optional<int> education_in_clause(std::string_view clause, Terms found) {
  std::vector<Lexicon<Term>::Word> kept;
  std::ranges::copy_if(found, std::back_inserter(kept), [&](const auto& word) {
    return word.meaning > Term::doctor || is_held(clause, word, found);
  });
  return lowest_degree(kept);
}

bool may_name_years(std::string_view text) {
  return text::contains(text, "年") || text::contains(text, "ear") || text::contains(text, "yr");
}

/// Spans of years that must all be met come to the longest, and those that are offered as a choice to the
/// shortest.
class YearsNeeded {
 public:
  void read(std::string_view clause, Terms found) {
    static const WordList promise(qualification_words, "promise");
    static const WordList owner(qualification_words, "before another's years");
    static const WordList grade(qualification_words, "grade");
    if (!may_name_years(clause) || is_about_others(clause)) return;
    const auto has = [&](Term term) {
      return std::ranges::count(found, term, &Lexicon<Term>::Word::meaning) > 0;
    };
    if (has(Term::preferred) || has(Term::exception) || has(Term::not_work)) return;
    const std::string lower = text::ascii_lower(clause);
    for (std::size_t next = 0; const auto years = first_years(lower, next);) {
      const std::size_t from = std::exchange(next, years->end);
      const std::string_view before =
          strip_back(std::string_view(lower).substr(from, years->begin - from), U" ");
      if (ends_in_waiver(before) || owner.suffix_of(before) > 0 || before == "由") return;
      if (!has(Term::experience) && (promise.occurs_in(before) || !(has(Term::work) || years->or_more)))
        return;
      const bool by_degree =
          std::ranges::any_of(found, [](const auto& word) { return word.meaning <= Term::doctor; });
      if (by_degree || grade.occurs_in(before)) {
        choice_ = std::min(years->least, choice_.value_or(years->least));
      } else if (!musts_.empty() && (before.starts_with("或") || before.ends_with("或") ||
                                     before.ends_with("或者") || before.ends_with(" or") || before == "or")) {
        musts_.back() = std::min(musts_.back(), years->least);
      } else {
        musts_.push_back(years->least);
      }
    }
  }

  std::optional<int> least() const {
    return musts_.empty() ? choice_ : std::max(std::ranges::max(musts_), choice_.value_or(0));
  }

 private:
  std::vector<int> musts_;
  std::optional<int> choice_;
};

template <class Visit>
void for_each_clause(std::string_view text, Visit visit) {
  std::size_t start = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t at = offset;
    const char32_t c = text::next_char(text, offset);
    if (is_han(c) || !is_any_of(c, U"，,。；;（(）)！!")) continue;
    // An aside does not part "3年以上（含）经验" from its "优先".
    if (is_any_of(c, U"（(") && text.substr(offset).starts_with("含")) continue;
    if (is_any_of(c, U"）)") && text.substr(0, at).ends_with("含")) continue;
    visit(text.substr(start, at - start));
    start = offset;
  }
  visit(text.substr(start));
}

bool says_any(std::string_view column) {
  static const WordList any(qualification_words, "any");
  return any.occurs_in(column);
}

}  // namespace

Stated education_in_column(std::string_view column) {
  if (column.empty()) return {};
  std::optional<int> lowest;
  bool mentioned = false;
  for_each_clause(column, [&](std::string_view clause) {
    auto found = lexicon().find(clause);
    mentioned |= std::ranges::any_of(found, [](const auto& word) { return word.meaning <= Term::any; });
    std::erase_if(found, [](const auto& word) { return word.meaning == Term::any; });
    const std::optional<int> level = lowest_degree(found);
    if (level && (!lowest || level < lowest)) lowest = level;
  });
  return {mentioned || says_any(text::ascii_lower(column)), lowest};
}

Stated experience_in_column(std::string_view column) {
  static const WordList beginner(qualification_words, "beginner");
  const std::string lower = text::ascii_lower(column);
  if (const std::optional<Years> years = first_years(lower)) {
    return {true, beginner.occurs_in(lower) ? 0 : years->least};
  }
  if (says_any(lower)) return {true};
  if (beginner.occurs_in(lower)) return {true, 0};
  std::size_t end = 0;
  const std::optional<int> bare = read_count(lower, end);
  const bool only_figures = lower.find_first_not_of("0123456789.-~+ ", end) == std::string::npos;
  return bare && bare <= max_experience_years && only_figures ? Stated{true, bare} : Stated{};
}

Minimums minimums_in(std::span<const Segment> segments) {
  std::optional<int> education;
  YearsNeeded years;
  for (const Segment& segment : segments) {
    if (segment.is_heading || segment.likely_section != Section::requirements) continue;
    const std::string text = in_simplified(segment.text);
    if (education && !may_name_years(text)) continue;
    for_each_clause(text, [&](std::string_view clause) {
      const auto found = lexicon().find(clause);
      if (!education) education = education_in_clause(clause, found);
      years.read(clause, found);
    });
  }
  return {education, years.least()};
}

std::vector<Minimums> minimums_by_clause(std::string_view text) {
  std::vector<Minimums> all;
  for_each_clause(in_simplified(text), [&](std::string_view clause) {
    const auto found = lexicon().find(clause);
    YearsNeeded years;
    years.read(clause, found);
    Minimums& stated = all.emplace_back(Minimums{education_in_clause(clause, found), years.least()});
    if (!stated.experience && text::contains(clause, "经验") && says_any(clause)) stated.experience = 0;
  });
  return all;
}

}  // namespace winnow::postings

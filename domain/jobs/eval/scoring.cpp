#include "domain/jobs/eval/scoring.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <set>

#include "domain/extraction/prompts/wording.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::eval {
namespace {

using Texts = std::span<const std::string>;

template <class Set>
double f1(const Set& expected, const Set& actual) {
  if (expected.empty() && actual.empty()) return 1;
  const auto shared =
      std::ranges::count_if(expected, [&](const auto& entry) { return actual.contains(entry); });
  return 2.0 * static_cast<double>(shared) / static_cast<double>(expected.size() + actual.size());
}

std::set<std::string> folded_set(Texts texts) {
  return collect<std::set<std::string>>(texts, prompts::folded);
}

/// Neighbouring letters only, so that numbering, punctuation and the order of items do not count.
std::set<std::pair<char32_t, char32_t>> letter_pairs(Texts texts) {
  std::set<std::pair<char32_t, char32_t>> pairs;
  for (const auto& given : texts) {
    const auto lower = text::ascii_lower(given);
    char32_t previous = 0;
    for (std::size_t offset = 0; offset < lower.size();) {
      char32_t letter = text::next_char(lower, offset);
      if (u_isalpha(static_cast<UChar32>(letter)) == 0) letter = 0;
      if (previous != 0 && letter != 0) pairs.emplace(previous, letter);
      previous = letter;
    }
  }
  return pairs;
}

std::string shown(Texts texts, Compared compared) {
  constexpr std::size_t longest = 300;
  return prompts::one_line(joined(texts, compared == Compared::one_of ? " or " : " / "), longest);
}

}  // namespace

double agreement(Compared compared, Texts expected, Texts actual) {
  if (compared == Compared::as_set) return f1(folded_set(expected), folded_set(actual));
  if (compared == Compared::as_text) return f1(letter_pairs(expected), letter_pairs(actual));
  if (expected.empty() || actual.empty()) return expected.empty() && actual.empty() ? 1 : 0;
  return folded_set(expected).contains(prompts::folded(actual.front())) ? 1 : 0;
}

void Scorecard::add(std::int64_t line, const Labels& expected, const Labels& actual) {
  const bool has_job = actual.flag("valid").value_or(false);
  if (!has_job && expected.flag("valid").value_or(true))
    disagreements_.push_back({line, "valid", "true", actual.has("valid") ? "false" : "no answer"});

  for (std::size_t index = 0; index < fields.size(); ++index) {
    const auto& [name, compared] = fields.at(index);
    if (!expected.has(name)) continue;
    const bool comparable = has_job || (index == 0 && !expected.flag("valid").value_or(true));
    const double score = comparable ? agreement(compared, expected.list(name), actual.list(name)) : 0;
    FieldScore& tally = scores_.at(index);
    tally.field = name;
    ++tally.labelled;
    tally.total += score;
    if (score >= right_from)
      ++tally.right;
    else if (comparable)
      disagreements_.push_back(
          {line, name, shown(expected.list(name), compared), shown(actual.list(name), compared), score});
  }
}

std::vector<FieldScore> Scorecard::by_field() const {
  std::vector<FieldScore> labelled;
  for (const auto& score : scores_)
    if (score.labelled > 0) labelled.push_back(score);
  return labelled;
}

std::vector<Disagreement> Scorecard::worst(std::size_t count) const {
  auto by_score = disagreements_;
  std::ranges::stable_sort(by_score, {}, &Disagreement::score);
  std::map<std::string_view, std::size_t> seen;
  std::multimap<std::size_t, const Disagreement*> by_rank;
  for (const auto& disagreement : by_score) by_rank.emplace(seen[disagreement.field]++, &disagreement);
  std::vector<Disagreement> worst;
  for (auto next = by_rank.begin(); next != by_rank.end() && worst.size() < count; ++next)
    worst.push_back(*next->second);
  return worst;
}

}  // namespace winnow::eval

#include "domain/jobs/postings/pluses.hpp"

#include <algorithm>
#include <span>

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/lexicon.hpp"
#include "domain/jobs/postings/sections.hpp"

namespace winnow::postings {
namespace {

/// Without their asides.
std::vector<std::string> clauses_in(std::string_view item) {
  static const WordList joiners("wording.txt", "goes on with the clause");
  std::vector<std::string> clauses;
  std::string clause;
  const auto end_clause = [&] {
    const std::string_view words = strip_back(strip_front(clause, U" "), U" .”");
    if (!clauses.empty() && joiners.prefix_of(words) > 0) {
      clauses.back() += words;
    } else if (!words.empty() && !words.ends_with("同等条件下")) {
      clauses.emplace_back(words);
    }
    clause.clear();
  };
  int depth = 0;
  for (std::size_t offset = 0; offset < item.size();) {
    const char32_t c = text::next_char(item, offset);
    if (is_any_of(c, U"（(")) {
      ++depth;
    } else if (is_any_of(c, U"）)")) {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 && !is_any_of(c, U"，,；;。！!") && !(c == U'：' && clause.ends_with("优先"))) {
      text::append_char(clause, c);
    } else if (depth == 0) {
      end_clause();
      // What follows only lists the kinds.
      if (c == U'：') return clauses;
    }
  }
  end_clause();
  return clauses;
}

/// Commas also part the nouns of one clause, as in "有仓储，运输，报关经验者优先".
bool is_one_clause(std::span<const std::string> clauses) {
  static const WordList endings("segments.txt", "ends an item");
  static const WordList verbs("wording.txt", "opens a plus");
  static const WordList links("wording.txt", "opens a further clause");
  const auto is_complete = [](std::string_view clause) { return endings.suffix_of(clause) > 0; };
  const auto opens_like_a_clause = [](std::string_view clause) {
    return verbs.prefix_of(clause) > 0 || links.prefix_of(clause) > 0 || opens_like_an_item(clause);
  };
  return verbs.prefix_of(clauses.front()) > 0 &&
         (text::contains(clauses.back(), "者") || text::contains(clauses.back(), "经验")) &&
         std::ranges::none_of(clauses.first(clauses.size() - 1), is_complete) &&
         std::ranges::none_of(clauses.subspan(1), opens_like_a_clause);
}

}  // namespace

bool is_only_a_plus(std::string_view item) {
  static const WordList plus("wording.txt", "ends a plus");
  static const WordList example("wording.txt", "opens an example");
  static const WordList demand("wording.txt", "demands even beside a plus");
  if (item.starts_with("最好")) return true;
  if (!text::contains(item, "优") && !text::contains(item, "佳") && !text::contains(item, "加分") &&
      !text::contains(item, "更好") && !text::contains(item, "plus") && !text::contains(item, "referred"))
    return false;
  const std::vector<std::string> clauses = clauses_in(item);
  if (clauses.size() == 1 && (item.ends_with("（加分项）") || clauses.front().ends_with("学历优先")))
    return true;
  const auto is_plus = [](std::string_view clause) { return plus.suffix_of(clause) > 0; };
  const auto first = std::ranges::find_if(clauses, is_plus);
  if (first == clauses.end() || (first != clauses.begin() && !is_one_clause({clauses.begin(), first + 1})))
    return false;
  const auto demands = [](std::string_view clause) { return demand.occurs_in(clause); };
  return std::ranges::none_of(clauses, demands) &&
         std::all_of(first, clauses.end(), [&](std::string_view clause) {
           return is_plus(clause) || example.prefix_of(clause) > 0;
         });
}

}  // namespace winnow::postings

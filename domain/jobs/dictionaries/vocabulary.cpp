#include "domain/jobs/dictionaries/vocabulary.hpp"

#include <algorithm>

#include "domain/jobs/dictionaries/chinese.hpp"
#include "domain/jobs/dictionaries/names.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::dictionaries {
namespace {

constexpr int kMention = 2;
constexpr int kMostFromBody = 3 * kMention;
constexpr int kInTitle = 8;

/// Whether a Latin word stands one separator away, after or before `offset`.
bool has_listed_neighbour(std::string_view text, std::size_t offset, bool forward) {
  const auto step = [&]() -> char32_t {
    if (forward) return offset < text.size() ? text::next_char(text, offset) : 0;
    return offset > 0 ? text::previous_char(text, offset) : 0;
  };
  const auto step_over_space = [&] {
    const char32_t character = step();
    return character == ' ' ? step() : character;
  };
  const auto in_word = [](char32_t character) { return is_latin(character) || is_one_of(character, U"+#"); };
  return is_one_of(step_over_space(), U"/、,或和及与") && in_word(step_over_space()) && in_word(step());
}

/// A doubtful spelling, such as R or Go, counts only in a list of tools: "Python、R".
bool is_listed(std::string_view text, const Hit& hit) {
  if (is_one_of(char_at(text, hit.end), U"+#&端轮类级照证")) return false;
  return has_listed_neighbour(text, hit.begin, false) || has_listed_neighbour(text, hit.end, true);
}

}  // namespace

const Vocabulary& Vocabulary::skills() {
  static const Vocabulary vocabulary("skill_keywords.txt");
  return vocabulary;
}

const Vocabulary& Vocabulary::function_tags() {
  static const Vocabulary vocabulary("function_tags.txt");
  return vocabulary;
}

Vocabulary::Vocabulary(std::string_view file) {
  for (const Row& row : read_rows(file, 1)) {
    const std::vector<Word> words = words_of(row[0]);
    if (words.front().text == "-") {
      for (const Word& word : std::span(words).subspan(1)) spellings_.define(word.text);
      continue;
    }
    for (const Word& word : words) spellings_.define(word.text) = {terms_.size(), word.doubtful};
    terms_.push_back(words);
  }
}

std::vector<std::string> Vocabulary::terms_in(std::string_view title, std::string_view body,
                                              std::size_t limit) const {
  struct Mention {
    std::size_t term;
    int weight;
  };
  std::vector<Mention> found;
  const auto count = [&](std::string_view text, int weight, int most) {
    for (const Hit& hit : spellings_.longest_in(text)) {
      const Spelling& spelling = spellings_[hit];
      if (!spelling.term || (spelling.doubtful && !is_listed(text, hit)) || straddles_words(text, hit))
        continue;
      const auto known = std::ranges::find(found, *spelling.term, &Mention::term);
      if (known == found.end()) {
        found.push_back({*spelling.term, weight});
      } else if (known->weight < most || known->weight >= kInTitle) {
        known->weight += weight;
      }
    }
  };
  count(title, kInTitle, kInTitle);
  count(body, kMention, kMostFromBody);
  for (Mention& one : found) {
    if (terms_[one.term].front().broad) one.weight /= 4;
  }
  std::ranges::stable_sort(found, std::greater{}, &Mention::weight);
  std::vector<std::string> terms(std::min(limit, found.size()));
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = terms_[found[i].term].front().text;
  return terms;
}

std::span<const Word> Vocabulary::spellings_of(std::string_view spelling) const {
  const Spelling* known = spellings_.look_up(spelling);
  if (known == nullptr || !known->term) return {};
  return terms_[*known->term];
}

PoolMatcher::PoolMatcher(std::span<const SkillEntry> skills) : skills_(skills) {
  for (const SkillEntry& skill : skills) {
    const auto add = [&](const Word& word) {
      tags_.define(word.text).push_back({static_cast<std::uint32_t>(&skill - skills.data()), word.doubtful});
    };
    for (const std::string& form : name_forms(skill.name)) {
      const auto tools = Vocabulary::skills().spellings_of(form);
      std::ranges::for_each(tools, add);
      if (!tools.empty()) continue;
      add({.text = form, .doubtful = form.size() == 1});
      // A tag's other phrases are narrower than it, so they stand for it but not for each other.
      const auto phrases = Vocabulary::function_tags().spellings_of(form);
      if (!phrases.empty() && phrases.front().text == form) std::ranges::for_each(phrases.subspan(1), add);
    }
  }
}

std::vector<std::int64_t> PoolMatcher::skills_in(std::int64_t category_id, std::string_view text) const {
  const auto pool = std::ranges::equal_range(skills_, category_id, {}, &SkillEntry::category_id);
  const auto in_pool = [&](const Tag& tag) { return tag.skill < pool.end() - skills_.begin(); };
  std::vector<std::int64_t> ids;
  for (const Hit& hit : tags_.all_in(text)) {
    const std::vector<Tag>& tags = tags_[hit];
    const auto first = std::ranges::lower_bound(
        tags, static_cast<std::uint32_t>(pool.begin() - skills_.begin()), {}, &Tag::skill);
    for (auto tag = first; tag != tags.end() && in_pool(*tag); ++tag) {
      if ((!tag->doubtful || is_listed(text, hit)) && !straddles_words(text, hit))
        ids.push_back(skills_[tag->skill].id);
    }
  }
  return sorted_distinct(std::move(ids));
}

}  // namespace winnow::dictionaries

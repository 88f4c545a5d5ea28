#include "domain/jobs/dictionaries/occupations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "domain/text/utf8.hpp"

namespace winnow::dictionaries {
namespace {

// What a word of the title is worth to an occupation.
constexpr float kHead = 1.0F;
constexpr float kNarrowingKeyword = 0.92F;  // 数学 before 老师
constexpr float kLessBroadHead = 0.85F;     // 后端, beside 软件开发
constexpr float kBroadHead = 0.8F;          // 老师
constexpr float kGroupOfBroadHead = 0.64F;  // So that a clear body can narrow it too.
constexpr float kUnsureHead = 0.55F;  // Followed by words that we do not know, or in a department's name.
constexpr float kSpeciality = 0.68F;  // 数据挖掘 after 算法工程师. The body decides.
constexpr float kSubject = 0.48F;     // 风控 before 运营
constexpr float kModifier = 0.3F;
constexpr float kHint = 0.2F;
constexpr float kFavoured = 0.1F;

// The occupation that the body says most of gets up to kBody, and half of that for kHalfEvidence keywords.
constexpr float kBody = 0.7F;
constexpr float kHalfEvidence = 3.0F;
constexpr float kShareOfCommonWords = 0.27F;
constexpr float kShareAlone = 0.7F;   // For an occupation that the title does not hint at.
constexpr float kAliasInBody = 0.5F;  // A body also names the people that one works with.
// A body opens with the main duties, and ends with lists of what else would do.
constexpr float kLastLines = 0.6F;

/// Where a title is cut into parts, of which one holds the head noun.
bool divides(std::string_view title, std::size_t begin, std::size_t end) {
  const char32_t character = char_at(title, begin);
  if (text::is_space(character)) return is_han(char_before(title, begin)) && !is_latin(char_at(title, end));
  return is_one_of(character, U"-—–_/\\|丨,、;:+&·!()[]【】兼");
}

bool names_a_department(std::string_view part) {
  return std::ranges::any_of(std::array{"部", "部门", "中心", "团队", "事业群", "项目组", "公司"},
                             [&](std::string_view ending) { return part.ends_with(ending); });
}

/// Whether `rest` makes the word before it the employer's trade, and not the job: 园艺类目.
bool marks_a_trade(std::string_view rest) {
  return std::ranges::any_of(std::array{"类目", "品类", "行业", "领域"},
                             [&](std::string_view word) { return rest.starts_with(word); });
}

}  // namespace

struct Occupations::Head {
  const Hit* term = nullptr;
  bool closed = true;   ///< Nothing unknown follows it in its part.
  bool ranked = false;  ///< Its part names a post, not just a subject.
  bool bracketed = false;

  bool department = false;

  int merit() const {
    if (term == nullptr) return -1;
    return department ? 0 : 1 + 2 * int{ranked} + int{closed} + 2 * int{!bracketed};
  }
};

bool Occupations::Term::can_head() const {
  return std::ranges::any_of(senses, [](Sense s) { return s.use == Use::alias || s.use == Use::broad; });
}

bool Occupations::Reading::cuts_a_word(std::string_view title, const Hit& hit) const {
  return std::ranges::any_of(whole_words, [&](const Hit& word) {
    // 用户研究 takes enough of 研究员 to be meant.
    std::size_t after_first = word.begin;
    text::next_char(title, after_first);
    return (hit.begin > word.begin && hit.begin < word.end) || (hit.end == after_first && hit.end < word.end);
  });
}

const Occupations& Occupations::instance() {
  static const Occupations occupations;
  return occupations;
}

Occupations::Occupations() {
  std::unordered_map<std::string_view, std::string_view> pools;
  for (const Row& row : read_rows("skill_pools.tsv", 2)) pools.emplace(row[0], row[1]);
  for (const Row& row : read_rows("categories.tsv", 5)) {
    if (row[3].empty()) continue;
    const std::size_t index = occupations_.size();
    occupations_.push_back({.name = row[2], .group = row[1], .aliases = words_of(row[3])});
    const bool opens_group = index == 0 || occupations_[index - 1].group != row[1];
    occupations_.back().first_of_group = opens_group ? index : occupations_[index - 1].first_of_group;
    for (const Word& alias : occupations_.back().aliases) {
      add_sense(alias.text, {index, alias.broad ? Use::broad : alias.doubtful ? Use::doubtful : Use::alias});
    }
    add_sense(row[2], {index, occupations_.back().aliases.front().broad ? Use::broad : Use::alias});
    for (const Word& keyword : words_of(row[4])) {
      add_sense(keyword.text, {index, keyword.broad ? Use::title_keyword : Use::keyword});
    }
    for (const Word& skill : words_of(pools[row[0]])) {
      add_sense(skill.text.substr(skill.text.find(':') + 1), {index, Use::keyword});
    }
  }
  for (const Row& row : read_rows("title_words.tsv", 2)) {
    for (const Word& word : words_of(row[1])) {
      Term& term = terms_.define(word.text);
      (row[0] == "rank" ? term.rank : term.filler) = true;
      term.grade = row[0] == "grade";
    }
  }
}

void Occupations::add_sense(std::string_view phrase, Sense sense) {
  std::vector<Sense>& senses = terms_.define(phrase).senses;
  if (senses.empty() || senses.back().occupation != sense.occupation) senses.push_back(sense);
}

bool Occupations::stands_for_group(std::size_t occupation) const {
  const Occupation& one = occupations_[occupation];
  return one.aliases.front().broad && one.first_of_group == occupation;
}

std::string Occupations::without_grades(std::string_view title) const {
  std::string kept;
  std::size_t start = 0;
  for (const Hit& hit : terms_.longest_in(title)) {
    const auto is_letter = [](char32_t c) { return is_han(c) || is_latin(c); };
    const char32_t before = char_before(title, hit.begin);
    const char32_t after = char_at(title, hit.end);
    if (!terms_[hit].grade || !is_letter(before) || !is_letter(after) ||
        (is_latin(before) && is_latin(after)))
      continue;
    kept.append(title.substr(start, hit.begin - start));
    start = hit.end;
  }
  return kept.append(title.substr(start));
}

std::vector<Hit> Occupations::title_terms(std::string_view title, Reading& reading) const {
  const std::vector<Hit> hits = terms_.all_in(title);
  const auto is_whole = [&](const Hit& hit) {
    const Term& term = terms_[hit];
    return term.rank || (term.filler && text::char_count(title.substr(hit.begin, hit.end - hit.begin)) > 2);
  };
  for (const Hit& hit : hits) {
    if (is_whole(hit)) reading.whole_words.push_back(hit);
  }
  std::vector<Hit> kept;
  for (const Hit& hit : hits) {
    if (!is_whole(hit) && reading.cuts_a_word(title, hit)) continue;
    // A keyword, unlike an alias or a filler, hides no alias inside it.
    const bool hidden = std::any_of(kept.rbegin(), kept.rend(), [&](const Hit& outer) {
      const Term& term = terms_[outer];
      return outer.end >= hit.end && (term.can_head() || term.filler || term.rank);
    });
    if (!hidden) kept.push_back(hit);
  }
  return kept;
}

Occupations::Head Occupations::head_of(std::string_view title, const std::vector<Hit>& terms) const {
  Head best;
  Head part;
  int depth = 0;
  std::size_t known_until = 0;
  std::size_t harmless_until = 0;
  auto next = terms.begin();
  for (std::size_t offset = 0; offset < title.size();) {
    const std::size_t begin = offset;
    const char32_t character = text::next_char(title, offset);
    for (; next != terms.end() && next->begin == begin; ++next) {
      const Term& term = terms_[*next];
      const bool doubtful = std::ranges::count(term.senses, Use::doubtful, &Sense::use) > 0;
      known_until = std::max(known_until, next->end);
      if (term.can_head() || term.rank || term.filler || doubtful) {
        harmless_until = std::max(harmless_until, next->end);
      }
      // 分析员 adds only a rank to the 数据分析 that it overlaps.
      const bool overlaps = part.term != nullptr && begin < part.term->end && next->end > part.term->end;
      const Term* added =
          overlaps ? terms_.look_up(title.substr(part.term->end, next->end - part.term->end)) : nullptr;
      const bool is_trade = part.term != nullptr && marks_a_trade(title.substr(next->end));
      if (term.can_head() && !is_trade && (added == nullptr || !added->rank)) {
        part = {.term = &*next, .bracketed = depth > 0};
        part.ranked = std::ranges::count(term.senses, Use::broad, &Sense::use) > 0 ||
                      is_one_of(char_before(title, next->end), U"师员工长理监管问家生士计服台机安发营");
      }
      part.ranked = part.ranked || term.rank;
    }
    if (begin >= known_until && divides(title, begin, offset)) {
      part.department = names_a_department(title.substr(0, begin));
      if (part.merit() > best.merit()) best = part;
      part = {};
      if (is_one_of(character, U"([【")) ++depth;
      if (is_one_of(character, U")]】") && depth > 0) --depth;
    } else if (begin >= harmless_until && is_han(character)) {
      part.closed = false;
    }
  }
  part.department = names_a_department(title);
  return part.merit() > best.merit() ? part : best;
}

void Occupations::raise_group(std::size_t occupation, float score, std::vector<float>& scores) const {
  const std::size_t group = group_of(occupation);
  for (std::size_t i = group; i < scores.size() && group_of(i) == group; ++i)
    scores[i] = std::max(scores[i], score);
}

void Occupations::score_title(std::string_view title, Reading& reading) const {
  const std::vector<Hit> terms = title_terms(title, reading);
  const Head head = head_of(title, terms);
  const auto raise = [&](std::size_t occupation, float score) {
    reading.scores[occupation] = std::max(reading.scores[occupation], score);
  };
  const float trust = head.closed && !head.department ? 1 : kUnsureHead;
  std::vector<std::size_t> open_groups;
  const auto is_open = [&](std::size_t occupation) {
    return std::ranges::count(open_groups, group_of(occupation)) > 0;
  };
  if (head.term != nullptr) {
    reading.head_begin = head.term->begin;
    reading.head_end = head.term->end;
    for (const Sense sense : terms_[*head.term].senses) {
      if (sense.use == Use::alias) raise(sense.occupation, kHead * trust);
      if (sense.use != Use::broad) continue;
      raise(sense.occupation, (stands_for_group(sense.occupation) ? kBroadHead : kLessBroadHead) * trust);
      raise_group(sense.occupation, kGroupOfBroadHead * trust, reading.scores);
      open_groups.push_back(group_of(sense.occupation));
    }
  }
  for (const Hit& hit : terms) {
    const Term& term = terms_[hit];
    const bool is_phrase = text::char_count(title.substr(hit.begin, hit.end - hit.begin)) >= 4;
    // A keyword that siblings share, as Python is, cannot choose among them.
    const bool chooses = std::ranges::count_if(term.senses, is_open, &Sense::occupation) == 1;
    const bool may_narrow = &hit != head.term && !term.rank;
    for (const Sense sense : term.senses) {
      const bool is_alias = sense.use == Use::alias;
      if (may_narrow && is_open(sense.occupation) && !stands_for_group(sense.occupation) &&
          (chooses || sense.use != Use::keyword)) {
        raise(sense.occupation, (is_alias ? kHead : kNarrowingKeyword) * trust);
      }
      const bool telling = is_alias || sense.use == Use::broad || (sense.use == Use::doubtful && is_phrase);
      const bool names_work = is_alias || (sense.use == Use::broad && !stands_for_group(sense.occupation));
      if (names_work && &hit != head.term && head.term != nullptr)
        raise(sense.occupation, (hit.begin >= reading.head_end ? kSpeciality : kSubject) * trust);
      if (sense.use == Use::title_keyword) continue;
      raise(sense.occupation, telling ? kModifier : kHint);
      // 开发 alone says as much of any kind of developer.
      if (sense.use == Use::doubtful && stands_for_group(sense.occupation))
        raise_group(sense.occupation, (telling ? kModifier : kHint) * kGroupOfBroadHead / kBroadHead,
                    reading.scores);
    }
  }
  if (head.term != nullptr) settle_ambiguous_head(*head.term, terms, reading.scores);
}

/// 项目经理 has two senses, and 土建 in the title favours the one in its group.
void Occupations::settle_ambiguous_head(const Hit& head, const std::vector<Hit>& terms,
                                        std::vector<float>& scores) const {
  if (terms_[head].senses.size() < 2) return;
  for (const Sense sense : terms_[head].senses) {
    if (sense.use != Use::alias) continue;
    const auto in_group = [&](Sense other) {
      return group_of(other.occupation) == group_of(sense.occupation);
    };
    const bool favoured = std::ranges::any_of(terms, [&](const Hit& hit) {
      return &hit != &head && std::ranges::any_of(terms_[hit].senses, in_group);
    });
    if (favoured) scores[sense.occupation] += kFavoured;
  }
}

void Occupations::score_body(std::string_view body, std::vector<float>& scores) const {
  std::vector<Hit> hits = terms_.widest_in(body);
  std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.phrase, hit.begin); });
  std::vector<float> evidence(scores.size());
  for (std::size_t i = 0; i < hits.size(); ++i) {
    // A word counts in full once, and a little for its second use.
    if (i >= 2 && hits[i - 2].phrase == hits[i].phrase) continue;
    const bool repeat = i >= 1 && hits[i - 1].phrase == hits[i].phrase;
    const std::vector<Sense>& senses = terms_[hits[i]].senses;
    const float place =
        1 - (1 - kLastLines) * static_cast<float>(hits[i].begin) / static_cast<float>(body.size());
    const float weight =
        place * (repeat ? 0.4F : 1.0F) / std::sqrt(static_cast<float>(senses.size() + 1) / 2);
    for (const Sense sense : senses) {
      if (sense.use == Use::title_keyword) continue;
      evidence[sense.occupation] += sense.use == Use::keyword ? weight : weight * kAliasInBody;
    }
  }
  const float unit = kBody / (*std::ranges::max_element(evidence) + kHalfEvidence);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    // Every member of a group uses the words of the one that stands for it, so those do not tell them apart.
    const bool is_common = scores[i] > kModifier && stands_for_group(i);
    const float share = is_common ? kShareOfCommonWords : scores[i] == 0 ? kShareAlone : 1;
    scores[i] += unit * share * evidence[i];
  }
}

Occupations::Reading Occupations::read(std::string_view title, std::string_view body) const {
  Reading reading{.scores = std::vector<float>(occupations_.size())};
  score_title(title, reading);
  if (!body.empty()) score_body(body, reading.scores);
  return reading;
}

}  // namespace winnow::dictionaries

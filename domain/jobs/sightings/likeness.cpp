#include "domain/jobs/sightings/likeness.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>

#include "domain/jobs/companies/company.hpp"
#include "domain/jobs/companies/identity.hpp"
#include "domain/jobs/companies/short_name.hpp"
#include "domain/jobs/comparable.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/columns.hpp"
#include "domain/text/digest.hpp"

namespace winnow::sightings {
namespace {

// A piece has 24 bits, of which the lowest four are its weight.
constexpr std::uint32_t hash_mask = 0xFF'FF'FF;
constexpr std::uint32_t weight_mask = 0xF;
// A mark or a city alone keeps two jobs apart, so its hash is long. A mark's highest 20 bits are its kind.
constexpr unsigned long_bits = 60;
constexpr unsigned kind_shift = 40;

constexpr std::uint32_t mix(std::uint32_t hash, char32_t character) {
  hash = (hash ^ character) * 0x9E37'79B1U;
  return hash ^ hash >> 15U;
}

std::uint64_t hash_of(std::string_view value, unsigned bits) {
  return static_cast<std::uint64_t>(key_of({value})) & ((std::uint64_t{1} << bits) - 1);
}

/// The letters alone decide where a piece ends, so markers, punctuation and line breaks change nothing, and
/// an edit changes only the pieces around it. Benefits and introductions weigh nothing.
std::vector<std::uint32_t> pieces_of(const std::vector<Segment>& segments) {
  constexpr std::uint32_t usual_letters = 4;
  const bool has_core = std::ranges::any_of(segments, [](const Segment& segment) {
    return !segment.is_heading && segment.likely_section != Section::other;
  });
  std::vector<std::uint32_t> pieces;
  std::uint32_t hash = 0;
  std::uint32_t letters = 0;
  std::uint32_t weight = 0;
  char32_t previous = 0;
  const auto cut = [&] {
    if (letters > 0) pieces.push_back((hash & hash_mask & ~weight_mask) | (weight + 2) / 3);
    hash = letters = weight = 0;
  };
  for (const Segment& segment : segments) {
    if (segment.is_heading) continue;
    const bool counts = !has_core || segment.likely_section != Section::other;
    for (std::size_t offset = 0; offset < segment.text.size();) {
      char32_t c = text::next_char(segment.text, offset);
      if (!is_word_letter(c)) continue;
      if (c < 0x80) c |= 0x20U;
      hash = mix(hash + 1, c);
      // A Chinese character says about as much as three Latin ones.
      if (counts) weight += c < 0x2000 ? 1 : 3;
      if (++letters == weight_mask || (mix(mix(1, previous), c) >> 8U) % usual_letters == 0) cut();
      previous = c;
    }
  }
  cut();
  std::ranges::sort(pieces, std::greater());
  const auto repeats =
      std::ranges::unique(pieces, {}, [](std::uint32_t piece) { return piece | weight_mask; });
  pieces.erase(repeats.begin(), repeats.end());
  std::ranges::reverse(pieces);
  return pieces;
}

std::uint64_t kind_of_mark(std::string_view kind) {
  return hash_of(kind, long_bits - kind_shift);
}

std::vector<std::uint64_t> marks_of(const PreparedPosting& posting) {
  // Each has two groups: the kind of mark and its value, in that order if `leads`.
  struct Pattern {
    RE2 words;
    bool leads;
  };
  static const std::array<Pattern, 6> patterns{{
      {{"(?:所属|所在|用人|招聘|工作)?(部门|团队|事业部|业务线|项目|门店|校区|职级|级别)[】:： ]*[:：】] "
        "?([^，。；]+)"},
       true},
      // But 团队合作, 部署 and 组织 name no team.
      {{R"(([\x{4e00}-\x{9fff}]{2})(团队|事业[部群]|业务线|产品线|项目组|[门分]店|校区|部门|中心|[部组店]))"
        "(?:$|[^合协精意管建沟成氛工进署分件织装铺面长员门])"},
       false},
      {{"([0-9一二三四五六七八九十]+) ?(号|[部组店厂届年])"}, false},
      {{"([初中高]|资深)(级)[\\x{4e00}-\\x{9fff}A-Za-z]{0,6}(?:工程师|经理|专员|岗)"}, false},
      {{"\\b([PT]|M?J)(\\d+)\\b"}, true},
      {{"(编号|[A-Z]{2,})[-:：#](\\d{3,})"}, true},
  }};
  constexpr int team_pattern = 1;  // One site's 支付部 is another's 支付团队.
  static const RE2::Set any = [] {
    RE2::Set set(RE2::DefaultOptions, RE2::UNANCHORED);
    for (const Pattern& pattern : patterns) set.Add(pattern.words.pattern(), nullptr);
    set.Compile();
    return set;
  }();
  std::vector<std::uint64_t> marks;
  std::vector<int> matching;
  const auto add_marks_in = [&](const std::string& line) {
    any.Match(line, &matching);
    for (const int index : matching) {
      re2::StringPiece rest(line);
      for (std::string first, second;
           RE2::FindAndConsume(&rest, patterns.at(index).words, &first, &second);) {
        if (!patterns.at(index).leads) first.swap(second);
        if (index == team_pattern) first = "团队";
        std::size_t end = 0;
        if (const int number = text::read_chinese_number(second, end); end == second.size())
          second = std::to_string(number);
        marks.push_back(kind_of_mark(first) << kind_shift | hash_of(second, kind_shift));
      }
    }
  };
  add_marks_in(posting.title);
  for (const Segment& segment : posting.segments) add_marks_in(segment.text);
  std::ranges::sort(marks);
  marks.erase(std::ranges::unique(marks).begin(), marks.end());
  return marks;
}

/// The kinds of mark for which each names something that the other does not.
std::vector<std::uint64_t> conflicts_of(const Likeness& one, const Likeness& other) {
  const auto kinds_only_in = [](const Likeness& having, const Likeness& lacking) {
    std::vector<std::uint64_t> kinds;
    std::ranges::set_difference(having.marks, lacking.marks, std::back_inserter(kinds));
    for (std::uint64_t& mark : kinds) mark >>= kind_shift;
    return kinds;
  };
  std::vector<std::uint64_t> both;
  std::ranges::set_intersection(kinds_only_in(one, other), kinds_only_in(other, one),
                                std::back_inserter(both));
  return both;
}

struct Coverage {
  double found = 0;
  double whole = 0;

  double share() const { return whole == 0 ? 0 : found / whole; }
};

/// How much of `one` is in `other`.
Coverage coverage_of(const Likeness& one, const Likeness& other) {
  Coverage coverage;
  auto match = other.pieces.begin();
  for (const std::uint32_t piece : one.pieces) {
    while (match != other.pieces.end() && (*match | weight_mask) < piece) ++match;
    coverage.whole += piece & weight_mask;
    if (match != other.pieces.end() && (*match ^ piece) <= weight_mask) coverage.found += piece & weight_mask;
  }
  return coverage;
}

enum class Employers { differ, may_agree, unstated, agree };

Employers employers_of(const std::string& one, const std::string& other) {
  if (one.empty() || other.empty()) return Employers::unstated;
  // Each agency describes its client in its own words.
  const int hidden = int{is_anonymous_company(one)} + int{is_anonymous_company(other)};
  if (hidden > 0) return hidden == 2 ? Employers::unstated : Employers::may_agree;
  if (one == other || company_key(one) == company_key(other) || share_a_brand(one, other))
    return Employers::agree;
  // A site may show a brand that has nothing of the registered name.
  return is_registered_name(one) != is_registered_name(other) ? Employers::may_agree : Employers::differ;
}

Likeness::Terms terms_of(const PreparedPosting& posting) {
  const auto monthly = [&](std::optional<double> yuan) {
    const auto pay = yuan && posting.salary->period
                         ? jobs::monthly_yuan(*yuan, name_of(*posting.salary->period), {})
                         : std::nullopt;
    return static_cast<std::uint32_t>(std::min<double>(pay.value_or(0), hash_mask));
  };
  return {static_cast<std::uint32_t>(posting.min_experience), static_cast<std::uint32_t>(posting.education),
          posting.salary ? monthly(posting.salary->min_yuan) : 0,
          posting.salary ? monthly(posting.salary->max_yuan) : 0};
}

/// One term may have been revised. Two suggest another level of the same role.
bool suggest_two_levels(const Likeness::Terms& one, const Likeness::Terms& other) {
  const bool years = std::max(one.years, other.years) - std::min(one.years, other.years) >= 2;
  const bool education = one.education != 0 && other.education != 0 && one.education != other.education;
  const std::uint32_t lower_top = std::min(one.most_pay, other.most_pay);
  const bool pay = lower_top != 0 && lower_top <= std::max(one.least_pay, other.least_pay) &&
                   one.most_pay != other.most_pay;
  return int{years} + int{education} + int{pay} >= 2;
}

/// Each stored character holds six bits.
template <class Number>
constexpr std::size_t digits_of = sizeof(Number) == sizeof(std::uint64_t) ? long_bits / 6 : 4;

template <class Number>
void append_numbers(std::string& text, const std::vector<Number>& numbers) {
  for (const Number number : numbers) {
    for (std::size_t digit = digits_of<Number>; digit-- > 0;)
      text += static_cast<char>('0' + (number >> 6 * digit & 0x3FU));
  }
  text += ' ';
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

template <class Number>
std::vector<Number> take_numbers(std::string_view& text) {
  constexpr std::size_t digits = digits_of<Number>;
  const std::string_view word = take_word(text);
  std::vector<Number> numbers(word.size() / digits);
  for (std::size_t i = 0; i < numbers.size() * digits; ++i)
    numbers[i / digits] = numbers[i / digits] << 6U | static_cast<Number>(word[i] - '0');
  return numbers;
}

}  // namespace

Likeness likeness_of(const PreparedPosting& posting, std::string_view location,
                     const Dictionaries& dictionaries) {
  std::vector<std::string> cities = posting.region_codes;
  std::ranges::sort(cities);
  return {.title = title_of(posting, dictionaries),
          .cities = hash_of(cities.empty() ? company_key(postings::column_value(location))
                                           : fmt::to_string(fmt::join(cities, ",")),
                            long_bits),
          .terms = terms_of(posting),
          .employer = posting.company.raw,
          .pieces = pieces_of(posting.segments),
          .marks = marks_of(posting)};
}

Kinship kinship_of(const Likeness& one, const Likeness& other, bool share_a_link) {
  using Kind = Kinship::Kind;
  if (one.cities != other.cities) return {};
  const bool is_retitled = one.title.plain != other.title.plain;
  const bool is_refined = is_retitled && is_refinement(one.title, other.title);
  const Coverage of_one = coverage_of(one, other);
  const Coverage of_other = coverage_of(other, one);
  const double less = std::min(of_one.share(), of_other.share());
  const double more = std::max(of_one.share(), of_other.share());
  // Sites add keywords and notes, so one text may well have more than the other.
  const bool is_alike = more >= 0.75 && 2 * more + less >= 2.15 && less >= 0.4;
  const bool is_copy = more >= 0.85 && less >= 0.7 && std::min(of_one.found, of_other.found) >= 50;
  const auto judged = [&](bool is_same, bool is_likely) {
    return Kinship{is_same ? Kind::same : is_likely ? Kind::likely : Kind::different, less};
  };
  if (is_retitled && !(is_refined && is_copy)) return judged(false, is_copy && (is_refined || share_a_link));
  if (!share_a_link && more < 0.6) return {};
  const std::vector<std::uint64_t> conflicts = conflicts_of(one, other);
  // Other years may be another level, or only an edit.
  static const std::uint64_t years = kind_of_mark("年");
  const auto of_years = static_cast<std::size_t>(std::ranges::count(conflicts, years));
  if (conflicts.size() > of_years) return judged(false, share_a_link);
  const bool is_one_level = of_years == 0 && !suggest_two_levels(one.terms, other.terms);
  const Employers employers = employers_of(one.employer, other.employer);
  if (is_retitled)
    return judged(employers == Employers::agree && is_one_level && less >= 0.8,
                  employers != Employers::differ);
  switch (employers) {
    case Employers::agree:
      return judged(share_a_link ? more >= 0.5 : is_alike && is_one_level, true);
    case Employers::unstated:
      return judged(share_a_link ? is_alike : is_copy && is_one_level, is_alike);
    case Employers::may_agree:
      return judged(share_a_link && is_alike, is_copy);
    case Employers::differ:
      break;
  }
  return judged(false, share_a_link && is_alike);
}

LikenessKeys keys_of(const Likeness& likeness, std::string_view short_name) {
  const std::string name = company_key(short_name);
  const std::string_view employer = text::first_chars(name, 2);
  const std::string cities = std::to_string(likeness.cities);
  // Short pieces are in every posting.
  const auto least =
      std::ranges::find_if(likeness.pieces, [](auto piece) { return (piece & weight_mask) >= 5; });
  const std::string piece = std::to_string(least == likeness.pieces.end() ? 0 : *least | weight_mask);
  return {key_of({"employer", cities, likeness.title.plain, employer}),
          key_of({"wording", cities, likeness.title.plain, piece}),
          employer.empty() ? 0 : key_of({"retitled", cities, employer, piece})};
}

std::int64_t key_of(std::initializer_list<std::string_view> parts) {
  const std::uint64_t bits = std::stoull(text::digest_of(parts).substr(0, 16), nullptr, 16);
  return static_cast<std::int64_t>(std::max<std::uint64_t>(bits >> 1U, 1));
}

std::string to_text(const Likeness& likeness) {
  std::string text;
  const auto& [years, education, least_pay, most_pay] = likeness.terms;
  append_numbers(text, std::vector{likeness.cities});
  append_numbers(text, std::vector{years, education, least_pay, most_pay});
  append_numbers(text, likeness.pieces);
  append_numbers(text, likeness.marks);
  return text + likeness.title.plain + ' ' + likeness.title.own_letters + ' ' + likeness.employer;
}

Likeness likeness_in(std::string_view text) {
  auto cities = take_numbers<std::uint64_t>(text);
  auto terms = take_numbers<std::uint32_t>(text);
  cities.resize(1);
  terms.resize(4);
  Likeness likeness{.cities = cities[0],
                    .terms = {terms[0], terms[1], terms[2], terms[3]},
                    .pieces = take_numbers<std::uint32_t>(text)};
  likeness.marks = take_numbers<std::uint64_t>(text);
  likeness.title = {std::string(take_word(text)), std::string(take_word(text))};
  likeness.employer = text;
  return likeness;
}

}  // namespace winnow::sightings

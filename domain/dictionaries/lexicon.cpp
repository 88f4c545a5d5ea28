#include "domain/dictionaries/lexicon.hpp"

#include <algorithm>
#include <bitset>
#include <boost/unordered/unordered_flat_map.hpp>

#include "domain/text/utf8.hpp"

namespace winnow::dictionaries {
namespace {

constexpr std::uint32_t kNone = UINT32_MAX;

/// A digit beside a phrase this long is a version or a list number (Vue3); beside a shorter one it
/// makes another word (C1, B2C).
constexpr std::size_t kVersionedLength = 3;

/// At the end of a text it is empty.
struct Letter {
  char32_t folded = 0;
  bool after_gap = false;  ///< A space or hyphen before it was left out.
  std::size_t begin = 0;
  std::size_t end = 0;

  explicit operator bool() const { return begin < end; }
};

bool is_alphanumeric(char32_t character) {
  return is_latin(character) || is_digit(character);
}

bool is_gap(char32_t before, char32_t between, char32_t after) {
  if (between == ' ') return is_latin(before) || is_latin(after);
  return between == '-' && is_latin(before) && is_alphanumeric(after);
}

[[gnu::always_inline]] inline Letter letter_at(std::string_view text, std::size_t begin) {
  std::size_t end = begin;
  const char32_t folded = begin < text.size() ? fold(text::next_char(text, end)) : 0;
  return {folded, false, begin, end};
}

Letter past_gap(std::string_view text, char32_t before, Letter letter) {
  for (Letter next; (next = letter_at(text, letter.end)) && is_gap(before, letter.folded, next.folded);) {
    letter = next;
    letter.after_gap = true;
  }
  return letter;
}

[[gnu::always_inline]] inline Letter letter_after(std::string_view text, const Letter& previous) {
  const Letter letter = letter_at(text, previous.end);
  return letter.folded == ' ' || letter.folded == '-' ? past_gap(text, previous.folded, letter) : letter;
}

/// Whether a phrase of `length` letters, with `inside` at its edge, runs on into `outside`.
bool runs_on(char32_t inside, char32_t outside, std::size_t length) {
  if (!is_alphanumeric(inside)) return false;
  return is_latin(outside) || (is_digit(outside) && (is_digit(inside) || length < kVersionedLength));
}

std::vector<Hit> thinned(std::vector<Hit> hits, const auto& may_follow) {
  std::size_t kept = 0;
  for (const Hit& hit : hits) {
    if (kept == 0 || may_follow(hits[kept - 1], hit)) hits[kept++] = hit;
  }
  hits.resize(kept);
  return hits;
}

}  // namespace

struct Phrases::Trie {
  static constexpr std::size_t initial_marks = 8'192;

  static std::uint64_t edge(std::uint32_t node, char32_t letter) {
    return (std::uint64_t{node} << 32U) | letter;
  }

  /// Most places in a text start no phrase, and their first two letters show it without a look-up.
  static std::size_t opening(char32_t first, char32_t second) {
    return ((first * 0x9E3779B1U + second) * 0x85EBCA6BU) >> 15U;
  }

  std::uint32_t next(std::uint32_t node, char32_t letter) const {
    const auto found = edges.find(edge(node, letter));
    return found == edges.end() ? kNone : found->second;
  }

  bool may_open(char32_t first, char32_t second) const {
    return initials[first % initial_marks] &&
           (openings[opening(first, second)] || openings[opening(first, 0)]);
  }

  /// Those that begin at `start`, longest first.
  void add_hits(std::string_view text, char32_t before, Letter start, std::vector<Hit>& hits) const {
    const auto earlier_hits = std::ssize(hits);
    std::uint32_t node = 0;
    std::size_t length = 1;
    for (Letter last = start; last && (node = next(node, last.folded)) != kNone; ++length) {
      const Letter after = letter_after(text, last);
      if (phrase_at[node] != kNone && !runs_on(start.folded, before, length) &&
          (after.after_gap || !runs_on(last.folded, after.folded, length))) {
        hits.push_back({phrase_at[node], start.begin, last.end});
      }
      last = after;
    }
    std::reverse(hits.begin() + earlier_hits, hits.end());
  }

  boost::unordered_flat_map<std::uint64_t, std::uint32_t> edges;
  std::vector<std::uint32_t> phrase_at{kNone};
  std::bitset<initial_marks> initials;  // Small enough to stay in the cache.
  std::bitset<(1U << 17U)> openings;
  std::uint32_t phrases = 0;
};

Phrases::Phrases() : trie_(std::make_unique<Trie>()) {}
Phrases::~Phrases() = default;

std::size_t Phrases::add(std::string_view phrase) {
  const Letter first = letter_at(phrase, 0);
  trie_->initials.set(first.folded % Trie::initial_marks);
  if (first) trie_->openings.set(Trie::opening(first.folded, letter_after(phrase, first).folded));
  std::uint32_t node = 0;
  for (Letter letter = first; letter; letter = letter_after(phrase, letter)) {
    const auto [edge, added] = trie_->edges.try_emplace(Trie::edge(node, letter.folded),
                                                        static_cast<std::uint32_t>(trie_->phrase_at.size()));
    if (added) trie_->phrase_at.push_back(kNone);
    node = edge->second;
  }
  if (trie_->phrase_at[node] == kNone) trie_->phrase_at[node] = trie_->phrases++;
  return trie_->phrase_at[node];
}

std::optional<std::size_t> Phrases::find(std::string_view phrase) const {
  std::uint32_t node = 0;
  for (Letter letter = letter_at(phrase, 0); letter && node != kNone; letter = letter_after(phrase, letter)) {
    node = trie_->next(node, letter.folded);
  }
  if (node == kNone || trie_->phrase_at[node] == kNone) return std::nullopt;
  return trie_->phrase_at[node];
}

std::vector<Hit> Phrases::all_in(std::string_view text) const {
  const Trie& trie = *trie_;
  std::vector<Hit> hits;
  char32_t before = 0;
  for (Letter start = letter_at(text, 0); start;) {
    const Letter second = letter_after(text, start);
    if (trie.may_open(start.folded, second.folded))
      trie.add_hits(text, start.after_gap ? 0 : before, start, hits);
    before = start.folded;
    start = second;
  }
  return hits;
}

std::vector<Hit> Phrases::widest_in(std::string_view text) const {
  return thinned(all_in(text), [](const Hit& kept, const Hit& hit) { return hit.end > kept.end; });
}

std::vector<Hit> Phrases::longest_in(std::string_view text) const {
  return thinned(all_in(text), [](const Hit& kept, const Hit& hit) { return hit.begin >= kept.end; });
}

char32_t char_at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text::next_char(text, offset) : 0;
}

char32_t char_before(std::string_view text, std::size_t offset) {
  return offset > 0 ? text::previous_char(text, offset) : 0;
}

}  // namespace winnow::dictionaries

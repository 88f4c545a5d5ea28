#include "domain/dictionaries/lexicon.hpp"

#include <algorithm>
#include <bitset>
#include <boost/unordered/unordered_flat_map.hpp>

#include "domain/text/scanning.hpp"

namespace winnow::dictionaries {
namespace {

constexpr std::uint32_t kNone = UINT32_MAX;

/// A digit beside a phrase this long is a version or a list number (Vue3); beside a shorter one it
/// makes another word (C1, B2C).
constexpr std::size_t kVersionedLength = 3;

struct Letter {
  char32_t folded;
  std::uint32_t begin;
  bool after_gap;  ///< A space or hyphen before it was left out.
};

bool is_alphanumeric(char32_t character) {
  return is_latin(character) || is_digit(character);
}

/// Ends with a 0 letter that marks the end of the text.
std::vector<Letter> letters_of(std::string_view text) {
  std::vector<Letter> letters;
  letters.reserve(text.size() + 1);
  for (std::size_t offset = 0; offset < text.size();) {
    Letter letter{.begin = static_cast<std::uint32_t>(offset)};
    letter.folded = fold(text::scan_char(text, offset));
    if (const std::size_t count = letters.size();
        count >= 2 && (letters[count - 1].folded == ' ' || letters[count - 1].folded == '-')) {
      const char32_t before = letters[count - 2].folded;
      letter.after_gap = letters[count - 1].folded == ' '
                             ? is_latin(before) || is_latin(letter.folded)
                             : is_latin(before) && is_alphanumeric(letter.folded);
      if (letter.after_gap) letters.pop_back();
    }
    letters.push_back(letter);
  }
  letters.push_back({.begin = static_cast<std::uint32_t>(text.size())});
  return letters;
}

/// Whether a phrase of `length` letters, with `inside` at its edge, runs on into `outside`.
bool runs_on(char32_t inside, char32_t outside, std::size_t length) {
  if (!is_alphanumeric(inside)) return false;
  return is_latin(outside) || (is_digit(outside) && (is_digit(inside) || length < kVersionedLength));
}

}  // namespace

struct Phrases::Trie {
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

  boost::unordered_flat_map<std::uint64_t, std::uint32_t> edges;
  std::vector<std::uint32_t> phrase_at{kNone};
  std::bitset<(1U << 17U)> openings;
  std::uint32_t phrases = 0;
};

Phrases::Phrases() : trie_(std::make_unique<Trie>()) {}
Phrases::~Phrases() = default;

std::size_t Phrases::add(std::string_view phrase) {
  const std::vector<Letter> letters = letters_of(phrase);
  if (letters.size() > 1) trie_->openings.set(Trie::opening(letters[0].folded, letters[1].folded));
  std::uint32_t node = 0;
  for (std::size_t i = 0; i + 1 < letters.size(); ++i) {
    const auto [edge, added] = trie_->edges.try_emplace(Trie::edge(node, letters[i].folded),
                                                        static_cast<std::uint32_t>(trie_->phrase_at.size()));
    if (added) trie_->phrase_at.push_back(kNone);
    node = edge->second;
  }
  if (trie_->phrase_at[node] == kNone) trie_->phrase_at[node] = trie_->phrases++;
  return trie_->phrase_at[node];
}

std::optional<std::size_t> Phrases::find(std::string_view phrase) const {
  const std::vector<Letter> letters = letters_of(phrase);
  std::uint32_t node = 0;
  for (std::size_t i = 0; i + 1 < letters.size() && node != kNone; ++i) {
    node = trie_->next(node, letters[i].folded);
  }
  if (node == kNone || trie_->phrase_at[node] == kNone) return std::nullopt;
  return trie_->phrase_at[node];
}

std::vector<Hit> Phrases::all_in(std::string_view text) const {
  const std::vector<Letter> letters = letters_of(text);
  std::vector<Hit> hits;
  for (std::size_t first = 0; first + 1 < letters.size(); ++first) {
    const Letter& start = letters[first];
    if (!trie_->openings[Trie::opening(start.folded, letters[first + 1].folded)] &&
        !trie_->openings[Trie::opening(start.folded, 0)]) {
      continue;
    }
    const char32_t before = first == 0 || start.after_gap ? 0 : letters[first - 1].folded;
    const std::size_t earlier_hits = hits.size();
    std::uint32_t node = 0;
    for (std::size_t last = first; last + 1 < letters.size(); ++last) {
      node = trie_->next(node, letters[last].folded);
      if (node == kNone) break;
      if (trie_->phrase_at[node] == kNone) continue;
      const Letter& after = letters[last + 1];
      const std::size_t length = last + 1 - first;
      if (runs_on(start.folded, before, length)) continue;
      if (!after.after_gap && runs_on(letters[last].folded, after.folded, length)) continue;
      std::size_t end = letters[last].begin;
      text::next_char(text, end);
      hits.push_back({trie_->phrase_at[node], start.begin, end});
    }
    std::reverse(hits.begin() + static_cast<std::ptrdiff_t>(earlier_hits), hits.end());
  }
  return hits;
}

std::vector<Hit> Phrases::widest_in(std::string_view text) const {
  std::vector<Hit> kept;
  for (const Hit& hit : all_in(text)) {
    if (kept.empty() || hit.end > kept.back().end) kept.push_back(hit);
  }
  return kept;
}

std::vector<Hit> Phrases::longest_in(std::string_view text) const {
  std::vector<Hit> kept;
  for (const Hit& hit : all_in(text)) {
    if (kept.empty() || hit.begin >= kept.back().end) kept.push_back(hit);
  }
  return kept;
}

char32_t char_at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text::next_char(text, offset) : 0;
}

char32_t char_before(std::string_view text, std::size_t offset) {
  return offset > 0 ? text::previous_char(text, offset) : 0;
}

}  // namespace winnow::dictionaries

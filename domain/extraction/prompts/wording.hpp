#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::prompts {

/// The first `limit` characters as one line, without control characters or a chat template's special
/// tokens. Each line of a request starts with a label of ours, so such text cannot forge a member.
std::string one_line(std::string_view text, std::size_t limit);

/// `one_line`, without the commas and bars that separate the entries of a request's lists.
std::string list_entry(std::string_view text);

/// Lower case and without white space, for comparing.
std::string folded(std::string_view text);

/// Keeps the first of the terms that fold alike.
struct DistinctTerms {
  void add(std::string term);

  std::vector<std::string> terms;
  std::vector<std::string> keys;
};

class PairFilter;

/// Each pair of neighbouring Chinese characters, sorted and distinct.
std::vector<std::uint64_t> character_pairs(std::string_view text, const PairFilter* filter = nullptr);

/// The character pairs of one text, to be found in others.
class PairFilter {
 public:
  explicit PairFilter(std::string_view text) : pairs_(character_pairs(text)) {
    for (const auto pair : pairs_) marks_.set(mark_of(pair));
  }

  bool has(std::uint64_t pair) const {
    return marks_[mark_of(pair)] && std::ranges::binary_search(pairs_, pair);
  }

 private:
  static constexpr unsigned mark_bits = 12;
  static std::size_t mark_of(std::uint64_t pair) { return pair * 0x9E3779B97F4A7C15U >> (64U - mark_bits); }

  std::vector<std::uint64_t> pairs_;
  std::bitset<1U << mark_bits> marks_;  // Rules out most pairs without a search.
};

/// Whether a folded text has the term, or half the character pairs of a Chinese one.
bool mentions(std::string_view folded_text, std::string_view term);

}  // namespace winnow::prompts

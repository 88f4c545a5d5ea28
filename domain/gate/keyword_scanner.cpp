#include "domain/gate/keyword_scanner.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

namespace winnow::gate {
namespace {

constexpr std::size_t fewest_words = 500;
constexpr std::size_t shortest_word_bytes = 6;
constexpr int filter_bits = 21;

/// The filter holds exact bytes, so it suits only words with no letter case.
bool suits_filter(const std::string& word) {
  const auto is_letter = [](char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
  return word.size() >= shortest_word_bytes && (word[0] & 0xF0) == 0xE0 &&
         std::ranges::none_of(word, is_letter);
}

/// The filter's bits for the first 6, 9 and 12 bytes of `text`.
inline std::array<std::uint64_t, 3> prefix_bits(std::string_view text) {
  std::array<char, 12> padded{};
  const char* bytes = text.data();
  if (text.size() < padded.size()) bytes = static_cast<char*>(std::memcpy(padded.data(), bytes, text.size()));
  const auto four_at = [&](std::size_t offset) -> std::uint64_t {
    std::uint32_t value = 0;
    std::memcpy(&value, bytes + offset, sizeof value);
    return value;
  };
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  const std::uint64_t six = (four_at(0) << 32 | four_at(2)) * mixer;
  const std::uint64_t nine = (six ^ four_at(5)) * mixer;
  const std::uint64_t twelve = (nine ^ four_at(8)) * mixer;
  return {six >> (64 - filter_bits), nine >> (64 - filter_bits), twelve >> (64 - filter_bits)};
}

}  // namespace

KeywordScanner::KeywordScanner(std::span<const std::string> keywords) {
  std::vector<std::string> others(keywords.begin(), keywords.end());
  if (static_cast<std::size_t>(std::ranges::count_if(keywords, suits_filter)) >= fewest_words) {
    filter_.resize((1 << filter_bits) / 64);
    for (std::size_t index = 0; index < keywords.size(); ++index) {
      const std::string& word = keywords[index];
      if (!suits_filter(word)) continue;
      const std::uint64_t bit = prefix_bits(word)[std::min<std::size_t>(word.size() / 3 - 2, 2)];
      filter_[bit / 64] |= std::uint64_t{1} << bit % 64;
      words_.push_back({word, index});
      others[index].clear();
    }
    std::ranges::sort(words_, {}, &Word::text);
  }
  others_ = text::KeywordSet(others);
}

std::vector<KeywordScanner::Match> KeywordScanner::find_all(std::string_view text) const {
  std::vector<Match> matches = others_.find_all(text);
  if (words_.empty()) return matches;
  const std::uint64_t* filter = filter_.data();
  for (std::size_t at = 0; at + shortest_word_bytes <= text.size(); ++at) {
    if ((text[at] & 0xF0) != 0xE0) continue;
    const auto [six, nine, twelve] = prefix_bits({text.data() + at, text.size() - at});
    const auto held = [&](std::uint64_t bit) { return filter[bit / 64] >> bit % 64; };
    if ((held(six) | held(nine) | held(twelve)) & 1) find_words_at(text, at, matches);
    at += 2;
  }
  std::ranges::sort(matches, [](const Match& a, const Match& b) {
    return std::tuple(a.begin, b.end, a.keyword) < std::tuple(b.begin, a.end, b.keyword);
  });
  return matches;
}

void KeywordScanner::find_words_at(std::string_view text, std::size_t begin,
                                   std::vector<Match>& matches) const {
  auto first = words_.begin();
  for (std::size_t length = shortest_word_bytes; begin + length <= text.size();) {
    const std::string_view prefix = text.substr(begin, length);
    first = std::ranges::lower_bound(first, words_.end(), prefix, {},
                                     [](const Word& word) { return std::string_view(word.text); });
    for (; first != words_.end() && first->text == prefix; ++first)
      matches.push_back({first->keyword, begin, begin + length});
    if (first == words_.end() || !first->text.starts_with(prefix)) return;
    // No word ends before the text parts from this one, the first that is left.
    const std::string_view rest = text.substr(begin);
    const std::size_t shared = std::ranges::mismatch(first->text, rest).in2 - rest.begin();
    length = shared == first->text.size() ? shared : shared + 1;
  }
}

}  // namespace winnow::gate

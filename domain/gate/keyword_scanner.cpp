#include "domain/gate/keyword_scanner.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

#include "domain/text/ascii.hpp"

namespace winnow::gate {
namespace {

constexpr std::size_t fewest_words = 500;
constexpr std::size_t shortest_word_bytes = 6;
constexpr std::size_t hashed_bytes = 12;
constexpr int filter_index_bits = 14;

/// The filter holds exact bytes, so it suits only words with no letter case.
bool suits_filter(const std::string& word) {
  return word.size() >= shortest_word_bytes && (word[0] & 0xF0) == 0xE0 &&
         std::ranges::none_of(word, text::is_ascii_letter);
}

using Hashes = std::array<std::uint64_t, 3>;

/// Of the first 6, 9 and 12 bytes.
inline Hashes hashes_of(const char* bytes) {
  std::uint64_t front = 0;
  std::uint32_t back = 0;
  std::memcpy(&front, bytes, sizeof front);
  std::memcpy(&back, bytes + sizeof front, sizeof back);
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  const std::uint64_t eight = front * mixer;
  return {(front & 0xFFFF'FFFF'FFFF) * mixer, (eight ^ (back & 0xFF)) * mixer, (eight ^ back) * mixer};
}

Hashes hashes_of_short(std::string_view text) {
  std::array<char, hashed_bytes> padded{};
  text.copy(padded.data(), padded.size());
  return hashes_of(padded.data());
}

/// A Bloom filter: a hash chooses a cell, and two bits in it.
inline std::size_t cell_of(std::uint64_t hash) {
  return hash >> (64 - filter_index_bits);
}

inline std::uint64_t first_bit(std::uint64_t hash) {
  return (hash >> 44) % 64;
}

inline std::uint64_t second_bit(std::uint64_t hash) {
  return (hash >> 38) % 64;
}

/// Up to 96 words, Vectorscan filters on halves of bytes, which lets much of a Chinese text through. Words
/// that no UTF-8 holds make it take its other filter, which is then twice as fast.
void pad_for_chinese(std::vector<std::string>& words) {
  constexpr int fewest_chinese = 16;
  constexpr int enough = 100;
  const auto is_chinese = [](const std::string& word) { return !word.empty() && word.back() & 0x80; };
  if (std::ranges::count_if(words, is_chinese) < fewest_chinese) return;
  for (auto count = std::ranges::count_if(words, &std::string::size); count < enough; ++count)
    words.push_back(std::to_string(count) + std::string(6, '\xFF'));
}

void put_in_order(std::vector<KeywordScanner::Match>& matches) {
  std::ranges::sort(matches, [](const auto& a, const auto& b) {
    return std::tuple(a.begin, b.end, a.keyword) < std::tuple(b.begin, a.end, b.keyword);
  });
}

}  // namespace

KeywordScanner::KeywordScanner(std::span<const std::string> keywords) {
  std::vector<std::string> others(keywords.begin(), keywords.end());
  if (static_cast<std::size_t>(std::ranges::count_if(keywords, suits_filter)) >= fewest_words) {
    filter_.resize(1 << filter_index_bits);
    for (std::size_t index = 0; index < keywords.size(); ++index) {
      const std::string& word = keywords[index];
      if (!suits_filter(word)) continue;
      const std::uint64_t hash = hashes_of_short(word)[std::min(word.size(), hashed_bytes) / 3 - 2];
      filter_[cell_of(hash)] |= std::uint64_t{1} << first_bit(hash) | std::uint64_t{1} << second_bit(hash);
      words_.push_back({word, index});
      others[index].clear();
    }
    std::ranges::sort(words_, {}, &Word::text);
  }
  pad_for_chinese(others);
  others_ = text::KeywordSet(others);
  for (const std::string& word : keywords) longest_ = std::max(longest_, word.size());
}

std::vector<KeywordScanner::Match> KeywordScanner::find_all(std::string_view text) const {
  std::vector<Match> matches = others_.find_all(text);
  if (words_.empty()) return matches;
  const std::uint64_t* filter = filter_.data();
  for (std::size_t at = 0; at + shortest_word_bytes <= text.size(); ++at) {
    if ((text[at] & 0xF0) != 0xE0) continue;
    const Hashes hashes =
        at + hashed_bytes <= text.size() ? hashes_of(text.data() + at) : hashes_of_short(text.substr(at));
    const auto first_held = [&](std::uint64_t hash) { return filter[cell_of(hash)] >> first_bit(hash); };
    const auto both_held = [&](std::uint64_t hash) {
      return first_held(hash) & filter[cell_of(hash)] >> second_bit(hash) & 1;
    };
    if ((first_held(hashes[0]) | first_held(hashes[1]) | first_held(hashes[2])) & 1 &&
        std::ranges::any_of(hashes, both_held)) {
      find_words_at(text, at, matches);
    }
    at += 2;
  }
  put_in_order(matches);
  return matches;
}

std::vector<KeywordScanner::Match> KeywordScanner::find_again(std::string_view edited,
                                                              std::string_view before,
                                                              std::span<const Match> matches) const {
  constexpr std::size_t block = 64;
  const std::size_t shorter = std::min(edited.size(), before.size());
  std::size_t head = 0;
  while (head + block <= shorter && edited.substr(head, block) == before.substr(head, block)) head += block;
  std::size_t tail = 0;
  while (head + tail + block <= shorter && edited.substr(edited.size() - tail - block, block) ==
                                               before.substr(before.size() - tail - block, block))
    tail += block;

  std::vector<Match> found;
  const std::size_t shift = edited.size() - before.size();  // Wraps round for a shorter text.
  for (const Match& match : matches) {
    if (match.end <= head) found.push_back(match);
    if (match.begin >= before.size() - tail)
      found.push_back({match.keyword, match.begin + shift, match.end + shift});
  }
  const std::size_t from = head - std::min(head, longest_);
  const std::size_t to = edited.size() - tail;
  for (const Match& match : find_all(edited.substr(from, to - from + longest_))) {
    if (from + match.end > head && from + match.begin < to)
      found.push_back({match.keyword, from + match.begin, from + match.end});
  }
  put_in_order(found);
  return found;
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

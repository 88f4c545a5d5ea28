#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/text/keyword_set.hpp"

namespace winnow::gate {

/// A KeywordSet that stays fast with long Chinese word lists. Vectorscan filters on pairs of bytes, and with
/// thousands of such words nearly every character gets through. They are filtered by a hash of their first
/// two to four characters instead.
class KeywordScanner {
 public:
  using Match = text::KeywordSet::Match;

  KeywordScanner() = default;
  explicit KeywordScanner(std::span<const std::string> keywords);

  /// As KeywordSet::find_all. `text` is valid UTF-8, though it may start or end inside a character.
  std::vector<Match> find_all(std::string_view text) const;

  /// The same for `edited`, given the `matches` in `before`. Only the stretch that differs is scanned.
  std::vector<Match> find_again(std::string_view edited, std::string_view before,
                                std::span<const Match> matches) const;

 private:
  struct Word {
    std::string text;
    std::size_t keyword;
  };

  void find_words_at(std::string_view text, std::size_t begin, std::vector<Match>& matches) const;

  std::size_t longest_ = 0;
  text::KeywordSet others_;
  std::vector<Word> words_;  ///< Sorted, which makes it a trie.
  std::vector<std::uint64_t> filter_;
};

}  // namespace winnow::gate

#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "domain/text/keyword_set.hpp"

namespace winnow::postings {

/// The words under `[group]` in config/postings/`file`. Throws std::logic_error if there are none.
std::vector<std::string> word_list(std::string_view file, std::string_view group);

/// The leftmost, longest matches that do not lie inside a longer Latin word.
std::vector<text::KeywordSet::Match> find_words(const text::KeywordSet& words, std::string_view text);

/// Finds the words of a file's groups, and says what each group means.
template <class Meaning>
class Lexicon {
 public:
  struct Word {
    Meaning meaning;
    std::size_t begin;
    std::size_t end;
  };

  Lexicon(std::string_view file, std::initializer_list<std::pair<std::string_view, Meaning>> groups) {
    std::vector<std::string> words;
    for (const auto& [group, meaning] : groups) {
      for (std::string& word : word_list(file, group)) words.push_back(std::move(word));
      meanings_.resize(words.size(), meaning);
    }
    words_ = text::KeywordSet(words);
  }

  std::vector<Word> find(std::string_view text) const {
    std::vector<Word> found;
    for (const auto& match : find_words(words_, text)) {
      found.push_back({meanings_[match.keyword], match.begin, match.end});
    }
    return found;
  }

 private:
  text::KeywordSet words_;
  std::vector<Meaning> meanings_;
};

/// One group, for short texts and for tests at a text's ends. Latin words are in lower case.
class WordList {
 public:
  WordList(std::string_view file, std::string_view group);

  bool has(std::string_view word) const;
  bool occurs_in(std::string_view text) const;

  /// The length in bytes of the longest word at that end of the text, or 0.
  std::size_t prefix_of(std::string_view text) const;
  std::size_t suffix_of(std::string_view text) const;

 private:
  std::vector<std::string> words_;  // Longest first.
};

}  // namespace winnow::postings

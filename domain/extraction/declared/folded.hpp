#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "domain/gate/span.hpp"

namespace winnow::declared {

using gate::Span;

/// A text in the form in which it is compared: one letter case, width, script and kind of quotation mark.
/// It remembers where each character came from.
class Folded {
 public:
  enum class Drops { nothing, spaces, spaces_and_markup };

  explicit Folded(std::string_view source, Drops drops = Drops::spaces);

  const std::string& text() const { return text_; }

  /// For a span that is not empty.
  Span in_source(Span span) const { return {origins_[span.begin].begin, origins_[span.end - 1].end}; }

 private:
  struct Origin {
    std::uint32_t begin;
    std::uint32_t end;
  };

  void add(char32_t character, Origin origin, Drops drops);

  std::string text_;
  std::vector<Origin> origins_;  ///< For each byte.
};

enum class Match { exact, folded };

/// The first places where the text has the words. Part of a word that spaces bound, or of a figure, does not
/// count.
std::vector<Span> find_words(std::string_view text, std::string_view words, Match match);

/// Where a span of a cleaned text lies in the text that it was cleaned from.
std::optional<Span> trace_back(std::string_view cleaned, Span span, const Folded& original);

/// The span with up to that many characters on each side.
Span widened(std::string_view text, Span span, std::size_t chars);

}  // namespace winnow::declared

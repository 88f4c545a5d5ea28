#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/gate/check.hpp"

namespace re2 {
class RE2;
}

namespace winnow::gate {

/// All of a rule's patterns as one automaton.
class Patterns {
 public:
  /// Throws BadWord.
  Patterns(const Rule& rule, bool may_match_nothing);

  bool matches_all_of(std::string_view text) const;

  /// The keywords' places and up to `most` of the patterns', ordered by `begin`.
  std::vector<Span> places_in(const Subject& subject, std::size_t most = std::string_view::npos) const;

 private:
  std::shared_ptr<const re2::RE2> automaton_;
};

/// Words of which every match of the patterns holds one, in some ASCII letter case. One scan for the clues of
/// all rules spares most of them a search of their own. Empty if there are no such words, as for `\d+`.
std::optional<std::vector<std::string>> clues_to(const std::vector<std::string>& patterns);

}  // namespace winnow::gate

#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct hs_database;

namespace winnow::text {

/// Finds any number of literal keywords in one pass, ignoring ASCII letter case. Safe to share
/// among threads, and cheap to copy.
class KeywordSet {
 public:
  struct Match {
    std::size_t keyword;  ///< Its index in the constructor's list.
    std::size_t begin;
    std::size_t end;
  };

  KeywordSet() = default;

  /// An empty keyword never matches.
  explicit KeywordSet(std::span<const std::string> keywords);

  /// Every occurrence, overlapping ones too, ordered by `begin` and then longest first.
  std::vector<Match> find_all(std::string_view text) const;

 private:
  std::shared_ptr<hs_database> database_;
  std::shared_ptr<const std::vector<std::size_t>> lengths_;
};

}  // namespace winnow::text

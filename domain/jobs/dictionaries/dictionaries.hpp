#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "domain/jobs/dictionaries/entries.hpp"

namespace winnow {

/// The dictionary tables, indexed. Immutable and safe to share among threads.
class Dictionaries {
 public:
  /// `other_category` is the leaf for postings that fit none; without it, the leaf named 其他.
  /// Throws UsageError if it is given and is no leaf. `category_ranker` is what was learned for this tree.
  explicit Dictionaries(DictionaryEntries entries, std::optional<std::int64_t> other_category = {},
                        std::string category_ranker = {});
  ~Dictionaries();

  const DictionaryEntries& entries() const;
  const std::string& category_ranker() const;

  /// Any level; null if there is no such id.
  const TreeEntry* category(std::int64_t id) const;
  const TreeEntry* industry(std::int64_t id) const;
  const RegionEntry* region(std::string_view code) const;

  /// Ordered by id.
  std::span<const TreeEntry* const> category_leaves() const;
  std::span<const TreeEntry* const> industry_leaves() const;
  bool is_category_leaf(std::int64_t id) const;
  bool is_industry_leaf(std::int64_t id) const;

  /// Empty if the tree has no leaf for it and none is configured.
  std::optional<std::int64_t> other_category() const;

  /// Ordered by id; empty for a category that has none.
  std::span<const SkillEntry> skill_pool(std::int64_t category_id) const;

  /// Codes of the cities that a location names, in order and without repeats.
  std::vector<std::string> cities_in(std::string_view location) const;

  /// Up to `limit` leaves, the likeliest first; empty if nothing points to any.
  std::vector<std::int64_t> likely_categories(std::string_view title, std::string_view body,
                                              std::size_t limit) const;

  /// The same, without what was learned.
  std::vector<std::int64_t> categories_by_name(std::string_view title, std::string_view body,
                                               std::size_t limit) const;

  /// The industry in which the requirements ask for experience, if they do.
  std::optional<std::int64_t> required_industry(std::string_view requirements) const;

  /// Ids from that category's pool that the text mentions.
  std::vector<std::int64_t> pool_skills_in(std::int64_t category_id, std::string_view text) const;

  /// Tools and skills (Java, Excel, 叉车证) that the text mentions, the most telling first.
  std::vector<std::string> skill_keywords_in(std::string_view text, std::size_t limit) const;

  /// Core functions (数据分析, 团队协作) that the posting is about, the most telling first.
  std::vector<std::string> function_tags_in(std::string_view title, std::string_view body,
                                            std::size_t limit) const;

 private:
  struct Index;
  std::unique_ptr<const Index> index_;
};

}  // namespace winnow

#include "domain/jobs/dictionaries/dictionaries.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <tuple>

#include "domain/errors.hpp"
#include "domain/jobs/dictionaries/category_finder.hpp"
#include "domain/jobs/dictionaries/city_finder.hpp"
#include "domain/jobs/dictionaries/industry_finder.hpp"
#include "domain/jobs/dictionaries/vocabulary.hpp"
#include "domain/learning/categories.hpp"

namespace winnow {
namespace {

using namespace dictionaries;

constexpr int kCategoryLeafLevel = 3;
constexpr int kIndustryLeafLevel = 2;

/// Built on first use, so that commands which match nothing start at once.
template <class Matcher>
class Lazy {
 public:
  const Matcher& get(const auto& source) const {
    std::call_once(once_, [&] { matcher_.emplace(source()); });
    return *matcher_;
  }

 private:
  mutable std::once_flag once_;
  mutable std::optional<Matcher> matcher_;
};

template <class Entry, class Key, class Member>
const Entry* find_sorted(const std::vector<Entry>& entries, const Key& key, Member member) {
  const auto found = std::ranges::lower_bound(entries, key, std::less{}, member);
  return found != entries.end() && (*found).*member == key ? &*found : nullptr;
}

/// A database's collation need not order keys as we do.
template <class Entry, class Member>
void order_by(std::vector<Entry>& entries, Member member) {
  if (!std::ranges::is_sorted(entries, {}, member)) std::ranges::sort(entries, {}, member);
}

/// The entries at `level`, and those at which a branch ends sooner. In the order of the ids.
std::vector<const TreeEntry*> leaves_of(const std::vector<TreeEntry>& tree, int level) {
  std::set<std::int64_t> parents;
  int deepest = 0;
  for (const TreeEntry& entry : tree) {
    if (entry.parent_id) parents.insert(*entry.parent_id);
    deepest = std::max(deepest, entry.level);
  }
  std::vector<const TreeEntry*> found;
  for (const TreeEntry& entry : tree) {
    const bool ends_branch = parents.empty() ? entry.level == deepest : !parents.contains(entry.id);
    if (entry.level == level || (entry.level < level && ends_branch)) found.push_back(&entry);
  }
  return found;
}

bool is_among(std::span<const TreeEntry* const> leaves, std::int64_t id) {
  return std::ranges::binary_search(leaves, id, {}, &TreeEntry::id);
}

/// Whether a name is 其他 with no field attached: 其他职位, but not 其他销售职位.
bool is_plain_other(std::string_view name) {
  constexpr std::string_view kEndings[] = {"",         "职位", "岗位", "类",  "类别",
                                           "职位类别", "职能", "工种", "职业"};
  constexpr std::size_t kLength = std::string_view("其他").size();
  if (name == "Other" || name == "Others" || name == "未分类") return true;
  return (name.starts_with("其他") || name.starts_with("其它")) &&
         std::ranges::find(kEndings, name.substr(kLength)) != std::end(kEndings);
}

}  // namespace

struct Dictionaries::Index {
  const TreeEntry* parent_of(const TreeEntry* entry) const {
    if (entry == nullptr || !entry->parent_id) return nullptr;
    return find_sorted(entries.categories, *entry->parent_id, &TreeEntry::id);
  }

  /// The 其他 leaf that says least: by its own name, then by its ancestors', then by length.
  std::optional<std::int64_t> most_general_other() const {
    const auto plain = [](const TreeEntry* entry) { return entry == nullptr || is_plain_other(entry->name); };
    const auto specificity = [&](const TreeEntry* leaf) {
      return std::tuple(!plain(leaf), !plain(parent_of(parent_of(leaf))), !plain(parent_of(leaf)),
                        leaf->name.size());
    };
    const TreeEntry* best = nullptr;
    for (const TreeEntry* leaf : category_leaves) {
      if (!plain(leaf) && !leaf->name.starts_with("其他") && !leaf->name.starts_with("其它")) continue;
      if (best == nullptr || specificity(leaf) < specificity(best)) best = leaf;
    }
    return best == nullptr ? std::nullopt : std::optional(best->id);
  }

  /// The leaf for postings that fit none is never a finding.
  std::vector<CategoryFinder::Leaf> findable_leaves() const {
    std::vector<CategoryFinder::Leaf> leaves;
    for (const TreeEntry* leaf : category_leaves) {
      if (is_plain_other(leaf->name)) continue;
      const TreeEntry* parent = parent_of(leaf);
      leaves.push_back({leaf, parent == nullptr ? std::string_view() : parent->name});
    }
    return leaves;
  }

  DictionaryEntries entries;
  std::vector<const TreeEntry*> category_leaves;
  std::vector<const TreeEntry*> industry_leaves;
  std::vector<SkillEntry> skills_by_category;
  std::optional<std::int64_t> other_category;
  Lazy<CityFinder> cities;
  Lazy<CategoryFinder> categories;
  Lazy<IndustryFinder> industries;
  Lazy<PoolMatcher> pools;
  std::string ranker_text;
  Lazy<learning::CategoryRanker> ranker;
};

Dictionaries::Dictionaries(DictionaryEntries entries, std::optional<std::int64_t> other_category,
                           std::string category_ranker) {
  order_by(entries.categories, &TreeEntry::id);
  order_by(entries.industries, &TreeEntry::id);
  order_by(entries.skills, &SkillEntry::id);
  order_by(entries.regions, &RegionEntry::code);
  auto index = std::make_unique<Index>();
  index->entries = std::move(entries);
  index->ranker_text = std::move(category_ranker);
  index->category_leaves = leaves_of(index->entries.categories, kCategoryLeafLevel);
  index->industry_leaves = leaves_of(index->entries.industries, kIndustryLeafLevel);
  index->skills_by_category = index->entries.skills;
  std::ranges::stable_sort(index->skills_by_category, {}, &SkillEntry::category_id);
  index->other_category = other_category ? other_category : index->most_general_other();
  index_ = std::move(index);
  if (other_category && !is_category_leaf(*other_category)) {
    throw UsageError("the category for postings that fit none, " + std::to_string(*other_category) +
                     ", is not a leaf of bg_job_category");
  }
}

Dictionaries::~Dictionaries() = default;

const DictionaryEntries& Dictionaries::entries() const {
  return index_->entries;
}

const TreeEntry* Dictionaries::category(std::int64_t id) const {
  return find_sorted(entries().categories, id, &TreeEntry::id);
}

const TreeEntry* Dictionaries::industry(std::int64_t id) const {
  return find_sorted(entries().industries, id, &TreeEntry::id);
}

const RegionEntry* Dictionaries::region(std::string_view code) const {
  return find_sorted(entries().regions, code, &RegionEntry::code);
}

std::span<const TreeEntry* const> Dictionaries::category_leaves() const {
  return index_->category_leaves;
}

std::span<const TreeEntry* const> Dictionaries::industry_leaves() const {
  return index_->industry_leaves;
}

bool Dictionaries::is_category_leaf(std::int64_t id) const {
  return is_among(category_leaves(), id);
}

bool Dictionaries::is_industry_leaf(std::int64_t id) const {
  return is_among(industry_leaves(), id);
}

std::optional<std::int64_t> Dictionaries::other_category() const {
  return index_->other_category;
}

std::span<const SkillEntry> Dictionaries::skill_pool(std::int64_t category_id) const {
  const auto pool =
      std::ranges::equal_range(index_->skills_by_category, category_id, {}, &SkillEntry::category_id);
  return {pool.begin(), pool.end()};
}

std::vector<std::string> Dictionaries::cities_in(std::string_view location) const {
  return index_->cities.get([&] { return std::span(entries().regions); }).cities_in(location);
}

const std::string& Dictionaries::category_ranker() const {
  return index_->ranker_text;
}

std::vector<std::int64_t> Dictionaries::likely_categories(std::string_view title, std::string_view body,
                                                          std::size_t limit) const {
  std::vector<std::int64_t> by_name = categories_by_name(title, body, limit);
  if (category_ranker().empty()) return by_name;
  return index_->ranker.get([&] { return std::string_view(category_ranker()); })
      .ranked(title, body, by_name, limit);
}

std::vector<std::int64_t> Dictionaries::categories_by_name(std::string_view title, std::string_view body,
                                                           std::size_t limit) const {
  return index_->categories.get([&] { return index_->findable_leaves(); }).likely(title, body, limit);
}

std::optional<std::int64_t> Dictionaries::required_industry(std::string_view requirements) const {
  return index_->industries.get([&] { return industry_leaves(); }).required_in(requirements);
}

std::vector<std::int64_t> Dictionaries::pool_skills_in(std::int64_t category_id,
                                                       std::string_view text) const {
  if (skill_pool(category_id).empty()) return {};
  return index_->pools.get([&] { return std::span(index_->skills_by_category); })
      .skills_in(category_id, text);
}

std::vector<std::string> Dictionaries::skill_keywords_in(std::string_view text, std::size_t limit) const {
  return Vocabulary::skills().terms_in({}, text, limit);
}

std::vector<std::string> Dictionaries::function_tags_in(std::string_view title, std::string_view body,
                                                        std::size_t limit) const {
  return Vocabulary::function_tags().terms_in(title, body, limit);
}

}  // namespace winnow

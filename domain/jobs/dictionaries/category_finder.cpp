#include "domain/jobs/dictionaries/category_finder.hpp"

#include <algorithm>

#include "domain/jobs/dictionaries/occupations.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::dictionaries {
namespace {

constexpr std::size_t kTitleChars = 100;

/// The least score that may be reported as a posting's category.
constexpr float kFirm = 0.25F;

/// From this limit on the result is a shortlist for a model, so faint leads and neighbours count.
constexpr std::size_t kShortlist = 10;

// How much of an occupation's score a leaf takes.
constexpr float kSameLeaf = 1.0F;
constexpr float kKindOf = 0.88F;  // 氩弧焊工 of 焊工
constexpr float kRelated = 0.25F;

// What a leaf's own name is worth in the title.
constexpr float kNameAsHead = 1.2F;
constexpr float kNameElsewhere = 0.15F;
constexpr float kSharedPairs = 0.28F;
constexpr float kPairsAlone = 0.5F;  // Most of a long name, in a title with no known head noun.

bool is_catch_all(const CategoryFinder::Leaf& leaf) {
  return leaf.entry->name.starts_with("其他");
}

std::vector<std::string_view> names_of(const std::vector<CategoryFinder::Leaf>& leaves) {
  return list_of(leaves, [](const auto& leaf) { return std::string_view(leaf.entry->name); });
}

}  // namespace

CategoryFinder::CategoryFinder(std::vector<Leaf> leaves)
    : leaves_(std::move(leaves)), similar_(names_of(leaves_)), is_occupation_(leaves_.size()) {
  for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
    for (const std::string& form : name_forms(leaves_[leaf].entry->name)) names_.define(form).push_back(leaf);
  }
  link_leaves();
  link_occupations();
}

/// A leaf's name is read as a title would be, with its parent's as the body.
void CategoryFinder::link_leaves() {
  const Occupations& occupations = Occupations::instance();
  std::unordered_map<std::string_view, std::size_t> by_name;
  for (const auto& occupation : occupations.all()) by_name.emplace(occupation.name, by_name.size());
  for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
    const std::string& name = leaves_[leaf].entry->name;
    if (const auto same = by_name.find(name); same != by_name.end()) {
      links_.push_back({leaf, same->second, kSameLeaf});
      is_occupation_[leaf] = true;
      continue;
    }
    const std::vector<float> scores = occupations.read(name, leaves_[leaf].parent_name).scores;
    const auto best = std::ranges::max_element(scores);
    if (*best == 0) continue;
    links_.push_back(
        {leaf, static_cast<std::size_t>(best - scores.begin()), *best > 0.5F ? kKindOf : kRelated});
  }
}

/// An occupation with no leaf of its name goes to the one named by its most typical alias.
void CategoryFinder::link_occupations() {
  const auto& occupations = Occupations::instance().all();
  std::vector<bool> placed(occupations.size());
  std::vector<bool> has_kinds(occupations.size());
  std::vector<std::size_t> read_as(leaves_.size(), occupations.size());
  for (const Link& link : links_) {
    if (link.strength == kSameLeaf) placed[link.occupation] = true;
    if (link.strength == kKindOf && !occupations[link.occupation].aliases.front().broad)
      has_kinds[link.occupation] = true;
    read_as[link.leaf] = link.occupation;
  }
  for (std::size_t i = 0; i < occupations.size(); ++i) {
    if (placed[i]) continue;
    const auto with_rank = [&](const Word& alias) {
      std::vector<std::size_t> named;
      for (const char* rank : {"", "工程师", "专员", "师", "员"}) {
        const auto* leaves = names_.look_up(std::string(alias.text) + rank);
        if (leaves != nullptr) named.insert(named.end(), leaves->begin(), leaves->end());
      }
      // A mere hint must not claim a leaf that reads as another occupation.
      if (alias.doubtful) std::erase_if(named, [&](std::size_t leaf) { return read_as[leaf] != i; });
      if (named.empty()) return false;
      const auto unfitness = [&](std::size_t leaf) {
        return std::pair(is_catch_all(leaves_[leaf]), read_as[leaf] != i);
      };
      links_.push_back({std::ranges::min(named, {}, unfitness), i, kSameLeaf});
      return true;
    };
    if (with_rank({occupations[i].name}) || std::ranges::any_of(occupations[i].aliases, with_rank)) continue;
    if (has_kinds[i]) continue;
    // A coarser tree has one leaf for the whole group, which its broad alias names.
    const bool in_group = std::ranges::any_of(occupations, [&](const auto& other) {
      return other.group == occupations[i].group &&
             std::ranges::any_of(other.aliases, [&](const Word& w) { return w.broad && with_rank(w); });
    });
    if (in_group) continue;
    for (const auto [leaf, share] : similar_.like(occupations[i].name)) {
      if (share > 0.5F) links_.push_back({leaf, i, share * kKindOf});
    }
  }
}

std::vector<float> CategoryFinder::score(std::string_view title, std::string_view body) const {
  const Occupations::Reading reading = Occupations::instance().read(title, body);
  std::vector<float> scores(leaves_.size());
  for (const Link& link : links_) {
    scores[link.leaf] = std::max(scores[link.leaf], reading.scores[link.occupation] * link.strength);
  }
  const float best = *std::ranges::max_element(reading.scores);
  for (const Hit& hit : names_.widest_in(title)) {
    const auto is_occupation = [&](std::size_t leaf) -> bool { return is_occupation_[leaf]; };
    if (reading.cuts_a_word(title, hit) || std::ranges::any_of(names_[hit], is_occupation)) continue;
    // A name that goes beyond the head noun that we know says more than it does.
    const bool beyond_head = hit.end >= reading.head_end && hit.begin <= reading.head_begin &&
                             hit.end - hit.begin > reading.head_end - reading.head_begin;
    const bool only_lead =
        reading.head_end == 0 && text::char_count(title.substr(hit.begin, hit.end - hit.begin)) > 2;
    const bool whole_title = hit.end - hit.begin == title.size();
    for (const std::size_t leaf : names_[hit]) {
      if (is_catch_all(leaves_[leaf])) continue;
      const bool is_head = whole_title || only_lead || (beyond_head && reading.head_end > 0);
      scores[leaf] = is_head ? std::max(best, kNameAsHead) + kNameElsewhere + scores[leaf] / 10
                             : scores[leaf] + kNameElsewhere;
    }
  }
  for (const auto [leaf, share] : similar_.like(title)) {
    if (is_occupation_[leaf]) {
      // Its aliases already say all that its name could, so it only keeps a lead that it has.
      scores[leaf] +=
          share * share * (scores[leaf] >= best && best > kFirm ? kSharedPairs : kSharedPairs / 4);
    } else if (!is_catch_all(leaves_[leaf])) {
      const bool only_lead =
          reading.head_end == 0 && share > 0.6F && text::char_count(leaves_[leaf].entry->name) > 3;
      scores[leaf] += only_lead ? share * kPairsAlone : share * share * kSharedPairs;
    }
  }
  return scores;
}

std::vector<std::int64_t> CategoryFinder::likely(std::string_view title, std::string_view body,
                                                 std::size_t limit) const {
  if (leaves_.empty()) return {};
  std::vector<float> scores =
      score(Occupations::instance().without_grades(text::first_chars(text::trim(title), kTitleChars)), body);
  const auto top = std::ranges::max_element(scores);
  if (*top == 0) return {};
  const bool shortlist = limit >= kShortlist;
  if (shortlist) {
    const auto parent = leaves_[top - scores.begin()].entry->parent_id;
    const float neighbour = *top * kRelated;
    for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
      if (leaves_[leaf].entry->parent_id == parent) scores[leaf] = std::max(scores[leaf], neighbour);
    }
  }
  std::vector<std::pair<float, std::int64_t>> ranked;
  for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
    if (shortlist ? scores[leaf] > 0 : scores[leaf] >= kFirm) {
      ranked.emplace_back(-scores[leaf], leaves_[leaf].entry->id);
    }
  }
  std::vector<std::int64_t> ids(std::min(limit, ranked.size()));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(ids));
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = ranked[i].second;
  return ids;
}

}  // namespace winnow::dictionaries

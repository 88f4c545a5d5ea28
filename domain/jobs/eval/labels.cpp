#include "domain/jobs/eval/labels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/prompts/wording.hpp"
#include "domain/lists.hpp"

namespace winnow::eval {
namespace {

using Names = std::vector<std::string>;

template <class Lookup>
void name_ids(Labels& labels, const std::string& key, Lookup lookup) {
  if (!labels.has(key)) return;
  Names names;
  for (const auto& given : labels.list(key)) {
    const auto id = prompts::whole_number(given);
    const TreeEntry* entry = id ? lookup(*id) : nullptr;
    names.push_back(entry != nullptr ? entry->name : given);
  }
  labels.set(key, std::move(names));
}

void name_cities(Labels& labels, const Dictionaries& dictionaries) {
  if (!labels.has("cities")) return;
  Names names;
  for (const auto& given : labels.list("cities")) {
    const auto codes = dictionaries.cities_in(given);
    const auto* region = dictionaries.region(codes.size() == 1 ? codes.front() : given);
    names.push_back(region != nullptr ? region->name : given);
  }
  labels.set("cities", std::move(names));
}

Labels with_names(Labels labels, const Dictionaries& dictionaries) {
  name_ids(labels, "category", [&](std::int64_t id) { return dictionaries.category(id); });
  name_ids(labels, "industry", [&](std::int64_t id) { return dictionaries.industry(id); });
  name_cities(labels, dictionaries);
  return labels;
}

bool drop_if_unknown(Labels& labels, const std::string& key, std::span<const TreeEntry* const> leaves) {
  const auto is_leaf = [&](const std::string& name) {
    return std::ranges::any_of(
        leaves, [&](const TreeEntry* leaf) { return prompts::folded(leaf->name) == prompts::folded(name); });
  };
  if (labels.list(key).empty() || std::ranges::any_of(labels.list(key), is_leaf)) return false;
  labels.erase(key);
  return true;
}

}  // namespace

Labels read_labels(std::string_view json, const Dictionaries& dictionaries) {
  auto labels = Labels::from_json(json);
  if (!labels) throw std::invalid_argument("labels must be an object of texts, numbers or lists of them");
  Names known;
  for (const auto& field : fields) known.emplace_back(field.name);
  for (const auto& key : labels->keys()) {
    if (std::ranges::find(known, key) == known.end())
      throw std::invalid_argument(fmt::format("there is no label \"{}\"; the labels are {}",
                                              prompts::one_line(key, 40), joined(known, ", ")));
    if (labels->list(key).size() == 1 && labels->text(key).empty()) labels->set(key, {});
  }
  if (const auto valid = labels->flag("valid")) labels->put("valid", *valid ? "true" : "false");
  return with_names(std::move(*labels), dictionaries);
}

std::size_t drop_unknown_names(Labels& labels, const Dictionaries& dictionaries) {
  std::size_t dropped = drop_if_unknown(labels, "category", dictionaries.category_leaves()) ? 1 : 0;
  if (drop_if_unknown(labels, "industry", dictionaries.industry_leaves())) ++dropped;
  return dropped;
}

Labels labels_of(const Job& job, std::span<const std::int64_t> pool_skills,
                 const Dictionaries& dictionaries) {
  Labels labels;
  labels.put("valid", "true");
  labels.put("title", job.title);
  labels.put("category", job.category_id);
  labels.put("industry", job.industry_id);
  labels.put("employment_type", job.employment_type);
  if (job.salary) labels.put("salary", job.salary->text);
  labels.put("education", job.education);
  labels.put("min_experience", job.min_experience);
  labels.set("cities", job.region_codes);
  labels.put("company_short_name", job.company.short_name);
  labels.put("description", job.description);
  labels.put("requirement", job.requirement);
  labels.put("bonus", job.bonus);
  labels.set("tags", job.tags);
  labels.set("skill_tags", job.skill_tags);
  Names skills;
  for (const auto& skill : dictionaries.skill_pool(job.category_id))
    if (std::ranges::find(pool_skills, skill.id) != pool_skills.end()) skills.push_back(skill.name);
  labels.set("pool_skills", std::move(skills));
  return with_names(std::move(labels), dictionaries);
}

Labels labels_of_junk() {
  Labels labels;
  labels.put("valid", "false");
  return labels;
}

}  // namespace winnow::eval

#include "domain/jobs/questions/lists.hpp"

#include <map>

#include "domain/extraction/prompts/fields.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

using Lookup = const TreeEntry* (Dictionaries::*)(std::int64_t) const;

std::string grouped(std::string_view heading, std::span<const TreeEntry* const> leaves,
                    const Dictionaries& dictionaries, Lookup lookup) {
  const auto find = [&](std::optional<std::int64_t> id) {
    return id ? (dictionaries.*lookup)(*id) : nullptr;
  };
  std::map<std::optional<std::int64_t>, std::vector<const TreeEntry*>> by_parent;
  for (const auto* leaf : leaves) by_parent[leaf->parent_id].push_back(leaf);

  std::string list(heading);
  for (const auto& [parent_id, children] : by_parent) {
    list += '\n';
    if (const auto* parent = find(parent_id)) {
      if (const auto* top = find(parent->parent_id)) list += list_entry(top->name) + " > ";
      list += list_entry(parent->name);
    }
    list += ": " + option_list(children);
  }
  return list;
}

}  // namespace

std::string option_list(std::span<const TreeEntry* const> entries) {
  return joined(entries, ",",
                [](const auto* entry) { return std::to_string(entry->id) + '=' + list_entry(entry->name); });
}

std::string category_list(const Dictionaries& dictionaries) {
  return grouped(categories_heading, dictionaries.category_leaves(), dictionaries, &Dictionaries::category);
}

std::string industry_list(const Dictionaries& dictionaries) {
  return grouped(industries_heading, dictionaries.industry_leaves(), dictionaries, &Dictionaries::industry);
}

std::optional<std::int64_t> option_meant(std::span<const TreeEntry* const> options, std::string_view given) {
  const auto equals = given.find('=');
  const auto id = whole_number(text::trim(given.substr(0, equals)));
  const bool has_name = !id || equals != std::string_view::npos;
  const auto name = folded(list_entry(id && has_name ? given.substr(equals + 1) : given));
  std::optional<std::int64_t> meant;
  for (const auto* option : options) {
    if ((id && option->id != *id) || (has_name && folded(list_entry(option->name)) != name)) continue;
    if (meant) return std::nullopt;
    meant = option->id;
  }
  return meant;
}

std::optional<std::int64_t> industry_meant(const Dictionaries& dictionaries, std::string_view given) {
  if (says_nothing(given)) return std::nullopt;
  if (const auto id = option_meant(dictionaries.industry_leaves(), given)) return id;
  if (text::char_count(given) < 2 || whole_number(given)) return std::nullopt;
  const auto name = folded(given);
  std::vector<std::int64_t> partial;
  for (const auto* leaf : dictionaries.industry_leaves()) {
    const auto leaf_name = folded(leaf->name);
    if (text::contains(leaf_name, name) || text::contains(name, leaf_name)) partial.push_back(leaf->id);
  }
  return partial.size() == 1 ? std::optional(partial.front()) : std::nullopt;
}

}  // namespace winnow::prompts

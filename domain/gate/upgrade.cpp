#include "domain/gate/upgrade.hpp"

#include "domain/gate/rule_base_json.hpp"
#include "domain/json.hpp"

namespace winnow::gate {
namespace {

/// One place in each of the three. Null where it is absent.
struct Sides {
  const json::value* own;
  const json::value* before;
  const json::value* now;
};

/// What an entry of a list is known by. A word is its own name.
json::value name_of(const json::value& entry) {
  if (!entry.is_object()) return entry;
  return entry.at(entry.get_object().contains("id") ? "id" : "name");
}

template <class List>
auto* find_like(List& list, const json::value& entry) {
  auto* found = std::ranges::find(list, name_of(entry), name_of);
  return found == list.end() ? nullptr : found;
}

bool same(const json::value* one, const json::value* other) {
  return one == nullptr || other == nullptr ? one == other : *one == *other;
}

std::optional<json::value> merged(const Sides& sides, std::string_view key);

json::array merged_list(const json::array& own, const json::array& before, const json::array& now) {
  json::array list;
  for (const json::value& entry : own) {
    if (auto kept = merged({&entry, find_like(before, entry), find_like(now, entry)}, ""))
      list.push_back(std::move(*kept));
  }
  // Fixes run in order, so a new entry follows the one that it follows in the defaults.
  std::size_t place = 0;
  for (const json::value& entry : now) {
    if (const json::value* present = find_like(list, entry)) {
      place = present - list.begin() + 1;
    } else if (find_like(before, entry) == nullptr) {
      list.insert(list.begin() + place++, entry);
    }
  }
  return list;
}

json::object merged_object(const json::object& own, const json::object& before, const json::object& now) {
  // A rule's other keys have their meaning from its check.
  for (const json::object* side : {&own, &now}) {
    if (!same(side->if_contains("check"), before.if_contains("check"))) return own;
  }
  json::object object;
  for (const json::object* side : {&own, &now}) {
    for (const auto& entry : *side) {
      const std::string_view key = entry.key();
      if (object.contains(key)) continue;
      if (auto kept = merged({own.if_contains(key), before.if_contains(key), now.if_contains(key)}, key))
        object[key] = std::move(*kept);
    }
  }
  return object;
}

/// Other lists, such as the types that a rule applies to, are one choice.
bool has_separate_entries(const json::array& list, std::string_view key) {
  return key == "keywords" || key == "patterns" || std::ranges::any_of(list, &json::value::is_object);
}

std::optional<json::value> merged(const Sides& sides, std::string_view key) {
  const auto [own, before, now] = sides;
  const auto chosen = [](const json::value* side) {
    return side == nullptr ? std::nullopt : std::optional<json::value>(*side);
  };
  if (same(own, before)) return chosen(now);
  if (own == nullptr || before == nullptr || now == nullptr || same(now, before)) return chosen(own);
  if (own->is_object() && before->is_object() && now->is_object())
    return json::value(merged_object(own->get_object(), before->get_object(), now->get_object()));
  if (own->is_array() && now->is_array() && has_separate_entries(now->get_array(), key))
    return json::value(merged_list(own->get_array(), before->as_array(), now->get_array()));
  return chosen(own);
}

bool is_valid(const json::object& base) {
  try {
    rule_base_from_json(base);
    return true;
  } catch (const RuleError&) {
    return false;
  }
}

/// Takes the changes from `base` to `wanted` one entry at a time, where they fit. Types come before rules.
json::object with_those_that_fit(json::object base, const json::object& wanted) {
  for (const auto& [key, entries] : wanted) {
    if (!entries.is_array()) continue;
    std::size_t place = 0;
    for (const json::value& entry : entries.get_array()) {
      if (!same(find_like(base.at(key).as_array(), entry), &entry)) {
        json::object tried = base;
        json::array& list = tried.at(key).as_array();
        json::value* own = find_like(list, entry);
        *(own != nullptr ? own : list.emplace(list.begin() + place, nullptr)) = entry;
        if (is_valid(tried)) base = std::move(tried);
      }
      const json::array& list = base.at(key).as_array();
      if (const json::value* present = find_like(list, entry)) place = present - list.begin() + 1;
    }
  }
  return base;
}

}  // namespace

json::object with_new_defaults(const json::object& stored, const json::object& old_defaults,
                               const json::object& new_defaults) {
  if (old_defaults == new_defaults) return stored;
  json::object upgraded = merged_object(stored, old_defaults, new_defaults);
  return is_valid(upgraded) ? upgraded : with_those_that_fit(stored, upgraded);
}

}  // namespace winnow::gate

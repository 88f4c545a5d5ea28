#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace winnow {

/// What `make` gives for each item, in a list of any kind: a vector, a set or a JSON array.
template <class List>
List collect(auto&& items, auto make) {
  List list;
  if constexpr (requires { list.reserve(std::size(items)); }) list.reserve(std::size(items));
  for (auto&& item : items) list.insert(list.end(), typename List::value_type(std::invoke(make, item)));
  return list;
}

/// The same in a vector, as in `list_of(claims, &Claim::subject)`.
auto list_of(auto&& items, auto make) {
  return collect<std::vector<std::decay_t<decltype(std::invoke(make, *std::begin(items)))>>>(items, make);
}

/// Takes them out of the map, in the order of their keys.
template <class Map>
std::vector<typename Map::mapped_type> values_of(Map map) {
  return list_of(map, [](auto& entry) { return std::move(entry.second); });
}

template <class T>
std::vector<T> sorted_distinct(std::vector<T> items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

template <class Name = std::identity>
std::string joined(auto&& items, std::string_view separator, Name name = {}) {
  std::string text;
  for (std::string_view before; const auto& item : items)
    text.append(std::exchange(before, separator)).append(std::invoke(name, item));
  return text;
}

/// The first item whose `member` equals the value, or null.
auto* find_by(auto& items, const auto& value, auto member) {
  const auto found = std::ranges::find(items, value, member);
  return found == std::end(items) ? nullptr : &*found;
}

/// What the map has under that key, or null.
auto* find_in(auto& map, const auto& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace winnow

#include "infra/config/yaml_json.hpp"

#include <algorithm>
#include <span>

#include "domain/json.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::yaml {

json::value json_of(const Node& node) {
  if (node.kind == Node::Kind::scalar) return json::string(node.text);
  json::value value;
  if (node.kind == Node::Kind::list) {
    value.emplace_array();
    for (const Node& child : node.children) value.get_array().push_back(json_of(child));
  } else if (node.kind == Node::Kind::mapping) {
    value.emplace_object();
    for (const Node& child : node.children) value.get_object()[child.key] = json_of(child);
  }
  return value;
}

json::value entry_name(const json::value& entry) {
  for (const std::string_view key : {"id", "name"}) {
    if (entry.is_object() && entry.get_object().contains(key)) return entry.at(key);
  }
  return nullptr;
}

int line_of(const Node& root, const json::value& merged, std::string_view pointer) {
  const Node* node = &root;
  const json::value* value = &merged;
  const auto steps = text::split(pointer, '/');
  for (const std::string_view step : std::span(steps).subspan(1)) {
    const auto& children = node->children;
    const Node* next = nullptr;
    if (value->is_array()) {
      const std::size_t index = std::stoul(std::string(step));
      value = &value->at(index);
      // The last of that name, since a repeated one is blamed on its repetition.
      for (const Node& child : children) {
        if (!entry_name(*value).is_null() && entry_name(json_of(child)) == entry_name(*value)) next = &child;
      }
      if (!next && entry_name(*value).is_null()) {
        const auto same = std::ranges::find(children, *value, json_of);
        if (same != children.end()) next = &*same;
      }
    } else if (const auto found = std::ranges::find(children, step, &Node::key); found != children.end()) {
      value = &value->at(step);
      next = &*found;
    }
    if (!next) break;
    node = next;
  }
  return node->line;
}

}  // namespace winnow::yaml

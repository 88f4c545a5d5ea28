#include "domain/text/entities.hpp"

#include <gumbo.h>

#include <optional>
#include <unordered_map>

#include "domain/text/ascii.hpp"

namespace winnow::text {
namespace {

/// What "&name;" stands for, by Gumbo's copy of the HTML standard's table. Empty if it is no reference.
const std::string& meaning_of(std::string_view name) {
  constexpr std::size_t most_remembered = 8192;
  thread_local std::unordered_map<std::string, std::string> remembered;
  if (remembered.size() > most_remembered) remembered.clear();
  const auto [entry, is_new] = remembered.try_emplace(std::string(name));
  if (!is_new) return entry->second;

  const std::string page = "x&" + entry->first + ";";
  GumboOutput* parsed = gumbo_parse(page.c_str());
  const auto child = [](const GumboNode* node, unsigned index) {
    return static_cast<const GumboNode*>(node->v.element.children.data[index]);
  };
  std::string meaning = child(child(parsed->root, 1), 0)->v.text.text + 1;
  gumbo_destroy_output(&kGumboDefaultOptions, parsed);
  // A browser reads "&notice;" as "¬ice;".
  if ((meaning.size() > 1 && meaning.ends_with(';')) || meaning == "\uFFFD") meaning.clear();
  return entry->second = meaning == "\u00A0" ? " " : meaning;
}

struct Entity {
  std::size_t end;
  std::string meaning;
};

std::optional<Entity> read_entity(std::string_view text, std::size_t begin) {
  constexpr std::size_t longest_name = 32;
  std::size_t name = begin + 1;
  while (text.substr(name).starts_with("amp;")) name += 4;
  std::size_t end = name + (text.substr(name).starts_with('#') ? 1 : 0);
  while (end < text.size() && end - name < longest_name && is_ascii_alphanumeric(text[end])) ++end;
  if (end > name && text.substr(end).starts_with(';')) {
    if (const auto& meaning = meaning_of(text.substr(name, end - name)); !meaning.empty()) {
      return Entity{end + 1, meaning};
    }
  }
  if (text.substr(name, end - name) == "nbsp") return Entity{end, " "};
  if (name > begin + 1) return Entity{name, "&"};
  return std::nullopt;
}

}  // namespace

std::string_view find_entity(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('&', at)) != std::string_view::npos; ++at) {
    if (const auto entity = read_entity(text, at)) return text.substr(at, entity->end - at);
  }
  return {};
}

std::string decode_entities(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find('&', at)) != std::string_view::npos;) {
    if (const auto entity = read_entity(text, at)) {
      result.append(text.substr(copied, at - copied)).append(entity->meaning);
      copied = at = entity->end;
    } else {
      ++at;
    }
  }
  return result.append(text.substr(copied));
}

}  // namespace winnow::text

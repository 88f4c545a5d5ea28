#include "domain/jobs/questions/templates.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/errors.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/lists.hpp"
#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

constexpr std::string_view folder = "config/prompts/";
constexpr std::string_view categories_slot = "{{categories}}";
constexpr std::string_view industries_slot = "{{industries}}";

/// The same text, and so the same cache keys, whichever editor saved the file.
std::string without_comments(std::string_view file) {
  std::string sent;
  for (auto line : text::split(text::trim(file), '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.starts_with("//")) sent.append(line).push_back('\n');
  }
  return std::string(text::trim(sent));
}

std::vector<std::string_view> slots_in(std::string_view text) {
  std::vector<std::string_view> slots;
  for (auto open = text.find("{{"); open != std::string_view::npos; open = text.find("{{", open + 2))
    slots.push_back(text.substr(open, std::min(text.find("}}", open) - open, std::size_t{30}) + 2));
  return slots;
}

void check_override(const std::string& name, std::string_view given, std::string_view shipped) {
  const auto fault = [&](std::string_view what) {
    return UsageError(fmt::format("the prompt {} {}", name, what));
  };
  if (given.empty()) throw fault("is empty");
  if (text::contains(shipped, "json") && !text::contains(text::ascii_lower(given), "json"))
    throw fault("must contain the word \"json\": providers refuse JSON mode without it");
  const auto needed = slots_in(shipped);
  for (const auto slot : slots_in(given))
    if (std::ranges::find(needed, slot) == needed.end())
      throw fault(fmt::format("has the unknown placeholder {}", one_line(text::storable(slot), 30)));
  for (const auto slot : needed)
    if (!text::contains(given, slot)) throw fault(fmt::format("lacks the placeholder {}", slot));
}

}  // namespace

std::vector<PromptFile> shipped_prompt_files() {
  std::vector<PromptFile> files;
  for (const auto& [path, text] : resources())
    if (path.starts_with(folder))
      files.push_back({std::string(path.substr(folder.size())), std::string(text)});
  return files;
}

Templates::Templates(std::span<const PromptFile> overrides) {
  std::vector<std::string> names;
  for (const auto& file : shipped_prompt_files()) {
    texts_[file.name] = without_comments(file.text);
    names.push_back(file.name);
  }
  for (const auto& file : overrides) {
    const auto found = texts_.find(file.name);
    if (found == texts_.end())
      throw UsageError(
          fmt::format("there is no prompt {}; the prompts are {}", file.name, joined(names, ", ")));
    if (!text::is_valid_utf8(file.text) || file.text.find('\0') != std::string::npos)
      throw UsageError(fmt::format("the prompt {} is not UTF-8 text", file.name));
    auto given = without_comments(file.text);
    check_override(file.name, given, found->second);
    found->second = std::move(given);
  }
}

Prefix Templates::prefix(const std::string& name, std::string_view industries,
                         std::string_view categories) const {
  std::string filled;
  std::string_view rest = text(name);
  for (auto open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const bool is_categories = rest.substr(open).starts_with(categories_slot);
    filled.append(rest.substr(0, open)).append(is_categories ? categories : industries);
    rest.remove_prefix(open + (is_categories ? categories_slot : industries_slot).size());
  }
  filled += rest;
  const auto tokens = estimate_tokens(filled);
  return {std::move(filled), tokens};
}

}  // namespace winnow::prompts

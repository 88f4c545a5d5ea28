#include "domain/extraction/prompts/fields.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <boost/json.hpp>

#include "domain/extraction/prompts/wording.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

/// Empty for a list, an object, or a text that a broken escape has left a NUL in.
std::optional<std::string> scalar_text(const json::value& value) {
  if (value.is_structured()) return std::nullopt;
  if (const auto* number = value.if_double()) return fmt::format("{}", *number);
  if (const auto* number = value.if_int64()) return std::to_string(*number);
  if (!value.is_string()) return json::serialize(value);
  const std::string_view text = value.get_string();
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  return std::string(text::trim(text));
}

std::optional<std::string> range_text(const json::value* from, const json::value* to) {
  if (from == nullptr || to == nullptr) return std::nullopt;
  const auto first = whole_number(scalar_text(*from).value_or(""));
  const auto last = whole_number(scalar_text(*to).value_or(""));
  return first && last ? std::optional(fmt::format("{}-{}", *first, *last)) : std::nullopt;
}

const json::value* first_of(const json::object& object, std::initializer_list<std::string_view> keys) {
  for (const auto key : keys)
    if (const auto* value = object.if_contains(key)) return value;
  return nullptr;
}

/// Gives false if it had to leave something out.
bool add_texts(const json::value& value, bool nested, std::vector<std::string>& texts) {
  if (value.is_null()) return true;
  std::optional<std::string> text = scalar_text(value);
  if (const auto* items = value.if_array()) {
    if (nested && items->size() == 2) text = range_text(&items->front(), &items->back());
    if (!text) {
      bool whole = true;
      for (const auto& item : *items) whole &= add_texts(item, true, texts);
      return whole;
    }
  } else if (const auto* object = value.if_object()) {
    text = range_text(first_of(*object, {"start", "from"}), first_of(*object, {"end", "to"}));
    const auto* name = first_of(*object, {"name", "title", "text", "content", "value", "id"});
    if (!text && name != nullptr) text = scalar_text(*name);
  }
  if (text) texts.push_back(*text);
  return text.has_value();
}

std::vector<std::string> split_terms(std::string_view text) {
  std::vector<std::string> terms(1);
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t character = text::next_char(text, offset);
    if (character == ',' || character == U'，' || character == U'、')
      terms.emplace_back();
    else
      text::append_char(terms.back(), character);
  }
  return terms;
}

}  // namespace

std::optional<std::int64_t> whole_number(std::string_view text) {
  return text::parse_number<std::int64_t>(text);
}

bool says_nothing(std::string_view value) {
  static const RE2 nothing(
      R"((?i)|null|none|unknown|n/?a|-+|\.+|…+|无|暂无|没有|未知|不详|不确定|不清楚|未提及|未公开|未披露)");
  return RE2::FullMatch(value, nothing);
}

Fields::Fields(const json::object& object, std::span<const std::string> whole) {
  for (const auto& entry : object) {
    const std::string key = text::ascii_lower(entry.key());
    if (!add_texts(entry.value(), false, values_[key])) damaged_.insert(key);
    if (std::ranges::find(whole, key) != whole.end()) whole_[key] = entry.value();
  }
}

std::optional<Fields> Fields::from_json(std::string_view text) {
  const json::value value = parsed_or_null(text);
  return value.is_object() ? std::optional(Fields(value.get_object())) : std::nullopt;
}

std::string Fields::json() const {
  std::string out = "{";
  for (const auto& [key, texts] : values_) {
    if (out.size() > 1) out += ',';
    text::append_json_string(out, key);
    out += ':';
    if (texts.size() == 1) {
      text::append_json_string(out, texts.front());
    } else {
      text::append_json_strings(out, texts);
    }
  }
  return out += '}';
}

std::vector<std::string> Fields::keys() const {
  return list_of(values_, [](const auto& entry) { return entry.first; });
}

std::span<const std::string> Fields::list(std::string_view key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) return {};
  return found->second;
}

std::string_view Fields::text(std::string_view key) const {
  const auto texts = list(key);
  return texts.empty() ? std::string_view{} : texts.front();
}

std::optional<bool> yes_or_no(std::string_view given) {
  const auto word = text::ascii_lower(given);
  if (word == "true" || word == "1" || word == "yes" || word == "是") return true;
  if (word == "false" || word == "0" || word == "no" || word == "否") return false;
  return std::nullopt;
}

std::vector<std::string> Fields::terms(std::string_view key, std::size_t count, std::size_t length) const {
  const auto given = list(key);
  const auto split = given.size() == 1 ? split_terms(given.front()) : std::vector<std::string>();
  DistinctTerms kept;
  for (const auto& entry : given.size() == 1 ? std::span(split) : given) {
    if (kept.terms.size() == count) break;
    auto term = one_line(entry, length + 1);
    if (!says_nothing(term) && text::char_count(term) <= length) kept.add(std::move(term));
  }
  return std::move(kept.terms);
}

void Fields::put(const std::string& key, std::string_view value) {
  if (!value.empty()) set(key, {std::string(value)});
}

void Fields::put(const std::string& key, std::optional<std::int64_t> value) {
  if (value) set(key, {std::to_string(*value)});
}

}  // namespace winnow::prompts

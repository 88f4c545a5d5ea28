#include "domain/prompts/reply.hpp"

#include <algorithm>
#include <boost/json.hpp>
#include <charconv>

#include "domain/prompts/wording.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

namespace json = boost::json;

std::optional<json::value> parsed(std::string_view text) {
  json::error_code error;
  json::value value = json::parse(text::trim(text), error);
  if (error || !value.is_structured()) return std::nullopt;
  return value;
}

std::optional<json::value> document_in(std::string_view content) {
  if (auto value = parsed(content)) return value;

  constexpr std::string_view end_of_thought = "</think>";
  if (const auto end = content.find(end_of_thought); end != std::string_view::npos) {
    content.remove_prefix(end + end_of_thought.size());
    if (auto value = parsed(content)) return value;
  } else if (text::contains(content, "<think>")) {
    return std::nullopt;  // Whatever an unfinished thought holds is a draft.
  }

  constexpr std::string_view fence = "```";
  const auto open = content.find(fence);
  const auto close = content.rfind(fence);
  if (open == std::string_view::npos || close < open + fence.size()) return std::nullopt;
  auto fenced = content.substr(open + fence.size(), close - open - fence.size());
  if (text::ascii_lower(fenced.substr(0, 4)) == "json") fenced.remove_prefix(4);
  return parsed(fenced);
}

std::string scalar_text(const json::value& value) {
  if (value.is_structured()) throw BadAnswer("a field of the answer is nested");
  if (const auto* number = value.if_double()) {
    char digits[32];
    return {digits, std::to_chars(std::begin(digits), std::end(digits), *number).ptr};
  }
  if (const auto* number = value.if_int64()) return std::to_string(*number);
  if (!value.is_string()) return json::serialize(value);
  const std::string_view text = value.get_string();
  if (text.find('\0') != std::string_view::npos) throw BadAnswer("the answer holds a NUL character");
  return std::string(text::trim(text));
}

Fields fields_of(const json::object& object) {
  Fields fields;
  for (const auto& entry : object) {
    std::vector<std::string> texts;
    if (const auto* items = entry.value().if_array()) {
      for (const auto& item : *items)
        if (!item.is_null()) texts.push_back(scalar_text(item));
    } else if (!entry.value().is_null()) {
      texts.push_back(scalar_text(entry.value()));
    }
    fields.set(std::string(entry.key()), std::move(texts));
  }
  return fields;
}

/// The wrapper is asked for, but a bare list or a lone answer says the same.
json::array answers_in(json::value document) {
  if (auto* object = document.if_object()) {
    if (auto* answers = object->if_contains("answers")) document = json::value(std::move(*answers));
  }
  if (document.is_array()) return std::move(document.get_array());
  json::array answers;
  answers.push_back(std::move(document));
  return answers;
}

std::optional<std::int64_t> id_of(const json::object& answer) {
  const auto* id = answer.if_contains("id");
  if (id == nullptr) return std::nullopt;
  if (id->is_int64()) return id->get_int64();
  if (!id->is_string()) return std::nullopt;
  const std::string_view text = id->get_string();
  return whole_number(text.substr(text.starts_with('#') ? 1 : 0));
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
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<Fields> Fields::from_json(std::string_view text) {
  const auto value = parsed(text);
  if (!value || !value->is_object()) return std::nullopt;
  try {
    return fields_of(value->get_object());
  } catch (const BadAnswer&) {
    return std::nullopt;
  }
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
  std::vector<std::string> keys;
  keys.reserve(values_.size());
  for (const auto& entry : values_) keys.push_back(entry.first);
  return keys;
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

std::optional<bool> Fields::flag(std::string_view key) const {
  const auto word = text::ascii_lower(text(key));
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  return std::nullopt;
}

std::vector<std::string> Fields::terms(std::string_view key, std::size_t count, std::size_t length) const {
  const auto given = list(key);
  const auto split = given.size() == 1 ? split_terms(given.front()) : std::vector<std::string>();
  DistinctTerms kept;
  for (const auto& entry : given.size() == 1 ? std::span(split) : given) {
    if (kept.terms.size() == count) break;
    auto term = one_line(entry, length + 1);
    if (!term.empty() && text::char_count(term) <= length) kept.add(std::move(term));
  }
  return std::move(kept.terms);
}

void Fields::put(const std::string& key, std::string_view value) {
  if (!value.empty()) set(key, {std::string(value)});
}

void Fields::put(const std::string& key, std::optional<std::int64_t> value) {
  if (value) set(key, {std::to_string(*value)});
}

Reply::Reply(std::string_view content, std::size_t members) {
  auto document = document_in(content);
  slots_.assign(members,
                {.fault = document ? "the reply has no answer with this id" : "the reply is not valid JSON"});
  if (!document) return;

  const json::array answers = answers_in(std::move(*document));
  std::vector<bool> seen(members);
  for (const auto& answer : answers) {
    const auto* object = answer.if_object();
    if (object == nullptr) continue;
    const bool needs_no_id = members == 1 && answers.size() == 1 && !object->contains("id");
    const auto id = needs_no_id ? 1 : id_of(*object).value_or(0);
    if (id < 1 || static_cast<std::size_t>(id) > members) continue;
    Slot& slot = slots_[id - 1];
    try {
      if (seen[id - 1]) throw BadAnswer("the reply has several answers with this id");
      seen[id - 1] = true;
      slot.fields = fields_of(*object);
    } catch (const BadAnswer& bad) {
      slot = {.fault = bad.what()};
    }
  }
}

const Fields& Reply::member(std::size_t index) const {
  const Slot& slot = slots_.at(index);
  if (!slot.fields) throw BadAnswer(slot.fault);
  return *slot.fields;
}

}  // namespace winnow::prompts

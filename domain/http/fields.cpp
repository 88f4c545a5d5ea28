#include "domain/http/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::http {
namespace {

constexpr std::size_t max_list_items = 10'000;

[[noreturn]] void fail(std::string_view key, Reason why) {
  throw wrong_value(text::first_chars(key, 100), std::move(why));
}

std::string text_of(std::string_view key, const json::value& value) {
  if (!value.is_string()) fail(key, Code::must_be_text);
  return std::string(value.as_string());
}

std::int64_t number_of(std::string_view key, const json::value& value) {
  return whole_number(key, value.is_string() ? text_of(key, value) : json::serialize(value));
}

}  // namespace

std::int64_t whole_number(std::string_view key, std::string_view text) {
  const std::int64_t number = text::parse_number<std::int64_t>(text).value_or(-1);
  if (number < 0) fail(key, Code::must_be_number);
  return number;
}

Fields::Fields(json::object object, const std::vector<std::string_view>& known) : object_(std::move(object)) {
  for (const auto& entry : object_) {
    if (std::ranges::count(known, std::string_view(entry.key())) > 0) continue;
    fail(entry.key(), fmt::format("is not known here; the keys are {}", fmt::join(known, ", ")));
  }
}

const json::value* Fields::find(std::string_view key) const {
  const json::value* value = object_.if_contains(key);
  return value == nullptr || value->is_null() ? nullptr : value;
}

std::optional<std::string> Fields::text(std::string_view key) const {
  const json::value* value = find(key);
  return value == nullptr ? std::nullopt : std::optional(text_of(key, *value));
}

std::string Fields::required_text(std::string_view key) const {
  std::string value = text(key).value_or("");
  if (value.empty()) fail(key, Code::is_required);
  return value;
}

std::optional<bool> Fields::boolean(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_bool()) fail(key, "must be true or false");
  return value->as_bool();
}

std::optional<std::int64_t> Fields::number(std::string_view key) const {
  const json::value* value = find(key);
  return value == nullptr ? std::nullopt : std::optional(number_of(key, *value));
}

std::int64_t Fields::required_number(std::string_view key) const {
  if (find(key) == nullptr) fail(key, Code::is_required);
  return *number(key);
}

template <class T>
std::vector<T> Fields::list(std::string_view key, T (*read)(std::string_view, const json::value&)) const {
  const json::value* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_array() || value->as_array().size() > max_list_items)
    fail(key, fmt::format("must be a list of at most {} items", max_list_items));
  std::vector<T> items;
  for (const json::value& item : value->as_array()) items.push_back(read(key, item));
  return items;
}

std::vector<std::string> Fields::texts(std::string_view key) const {
  return list(key, text_of);
}

std::vector<std::int64_t> Fields::numbers(std::string_view key) const {
  return list(key, number_of);
}

std::optional<json::object> Fields::object(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_object()) fail(key, "must be an object");
  return value->as_object();
}

}  // namespace winnow::http

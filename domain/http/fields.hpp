#pragma once

#include <optional>
#include <string>
#include <vector>
#include "domain/json.hpp"

namespace winnow::http {

/// Throws UsageError, naming `key`, for anything but a whole number, zero or more.
std::int64_t whole_number(std::string_view key, std::string_view text);

/// The members of a request's JSON object. Null counts as absent, and each fault is a UsageError that names
/// the key.
class Fields {
 public:
  /// A key that is not `known` is refused: a misspelt filter must not widen an action.
  Fields(json::object object, const std::vector<std::string_view>& known);

  /// True also for null.
  bool mentions(std::string_view key) const { return object_.contains(key); }

  std::optional<std::string> text(std::string_view key) const;
  std::string required_text(std::string_view key) const;
  std::optional<bool> boolean(std::string_view key) const;

  /// Zero or more, as a number or as text.
  std::optional<std::int64_t> number(std::string_view key) const;
  std::int64_t required_number(std::string_view key) const;

  std::vector<std::string> texts(std::string_view key) const;
  std::vector<std::int64_t> numbers(std::string_view key) const;
  std::optional<json::object> object(std::string_view key) const;

 private:
  const json::value* find(std::string_view key) const;
  template <class T>
  std::vector<T> list(std::string_view key, T (*read)(std::string_view, const json::value&)) const;

  json::object object_;
};

}  // namespace winnow::http

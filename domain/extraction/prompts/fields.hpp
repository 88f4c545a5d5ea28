#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::prompts {

/// Why an answer, or a whole reply, is not believed.
struct BadAnswer : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::optional<std::int64_t> whole_number(std::string_view text);

/// Whether it is what models write in place of leaving a field out, such as 无 or N/A.
bool says_nothing(std::string_view value);

std::optional<bool> yes_or_no(std::string_view given);

/// A flat JSON object. Models write 3, "3" and ["3"] for one another, so each value is a list of texts.
class Fields {
 public:
  Fields() = default;

  /// Keys are put in lower case. A nested pair of numbers is a range, and a nested object is its name. The
  /// values of the `whole` keys are also kept as they are, though not in `json`.
  explicit Fields(const boost::json::object& object, std::span<const std::string> whole = {});

  /// Empty unless the text is what `json` wrote.
  static std::optional<Fields> from_json(std::string_view text);
  std::string json() const;

  std::vector<std::string> keys() const;
  bool has(std::string_view key) const { return values_.contains(key); }

  /// Whether a part of its value could not be read, and was left out.
  bool is_damaged(std::string_view key) const { return damaged_.contains(key); }

  std::span<const std::string> list(std::string_view key) const;
  std::string_view text(std::string_view key) const;
  std::optional<std::int64_t> number(std::string_view key) const { return whole_number(text(key)); }
  std::optional<bool> flag(std::string_view key) const { return yes_or_no(text(key)); }
  const boost::json::value* whole(std::string_view key) const { return whole_.if_contains(key); }

  /// Up to `count` distinct, tidy entries of up to `length` characters. A lone "a,b" is two of them.
  std::vector<std::string> terms(std::string_view key, std::size_t count, std::size_t length) const;

  void set(const std::string& key, std::vector<std::string> values) { values_[key] = std::move(values); }

  void erase(const std::string& key) { values_.erase(key); }

  /// Leaves out what is empty.
  void put(const std::string& key, std::string_view value);
  void put(const std::string& key, std::optional<std::int64_t> value);

  bool operator==(const Fields&) const = default;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::set<std::string, std::less<>> damaged_;
  boost::json::object whole_;
};

}  // namespace winnow::prompts

#pragma once

#include <cstdint>
#include <map>
#include <optional>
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

/// A flat JSON object. Models write 3, "3" and ["3"] for one another, so each value is a list of texts.
class Fields {
 public:
  /// Empty unless the text is what `json` wrote.
  static std::optional<Fields> from_json(std::string_view text);
  std::string json() const;

  std::vector<std::string> keys() const;
  bool has(std::string_view key) const { return values_.contains(key); }
  std::span<const std::string> list(std::string_view key) const;
  std::string_view text(std::string_view key) const;
  std::optional<std::int64_t> number(std::string_view key) const { return whole_number(text(key)); }
  std::optional<bool> flag(std::string_view key) const;

  /// Up to `count` distinct, tidy entries of up to `length` characters. A lone "a,b" is two of them.
  std::vector<std::string> terms(std::string_view key, std::size_t count, std::size_t length) const;

  void set(const std::string& key, std::vector<std::string> values) { values_[key] = std::move(values); }

  void erase(const std::string& key) { values_.erase(key); }

  /// Leaves out what is empty.
  void put(const std::string& key, std::string_view value);
  void put(const std::string& key, std::optional<std::int64_t> value);

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// A reply, divided among the members of its pack by their ids.
class Reply {
 public:
  /// Nothing is repaired: a guess at broken JSON can be valid and wrong.
  Reply(std::string_view content, std::size_t members);

  /// Throws BadAnswer unless the member has exactly one sound answer.
  const Fields& member(std::size_t index) const;

 private:
  struct Slot {
    std::optional<Fields> fields;
    std::string fault;
  };
  std::vector<Slot> slots_;
};

}  // namespace winnow::prompts

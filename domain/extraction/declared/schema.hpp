#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The fields that a user declares, and how they are read from a record.
namespace winnow::declared {

enum class Type { quote, passage, number, money, time, place, choice, boolean, written, object };

std::string_view name_of(Type type);

struct Option {
  std::string name;  ///< In a tree, the path to a leaf, such as "tech/chips".
  std::string description;

  bool operator==(const Option&) const = default;
};

struct Field {
  std::string name;
  Type type = Type::quote;
  std::string ask;
  bool many = false;
  bool required = false;
  std::vector<Option> options;
  std::size_t length = 0;  ///< Of a written text, in characters.
  std::vector<Field> fields;
  std::string column;           ///< Of bg_job, which also gets the value.
  std::optional<double> learn;  ///< The agreement at which a local classifier may answer.

  /// Of all that decides an answer about a field at the top, the schema's `about` included.
  std::string digest;

  bool operator==(const Field&) const = default;
};

struct Schema {
  std::string about;
  std::vector<std::string> from;  ///< Empty: every field but the crawler's own bookkeeping.
  std::vector<Field> fields;

  bool operator==(const Schema&) const = default;
};

namespace limits {
constexpr std::size_t fields = 200;  // At all levels together.
constexpr std::size_t depth = 3;
constexpr std::size_t options = 2'000;  // Of all fields together.
constexpr std::size_t name_chars = 64;
constexpr std::size_t ask_chars = 1'000;
constexpr std::size_t written_chars = 2'000;
constexpr std::size_t quote_chars = 500;
constexpr std::size_t values = 1'000;  // Of one field.
constexpr std::size_t document_chars = 200'000;
}  // namespace limits

}  // namespace winnow::declared

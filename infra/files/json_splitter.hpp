#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "infra/files/text_input.hpp"

namespace winnow::files {

/// Cuts JSON text into one piece a record without parsing it, so that a broken record hurts no other.
class JsonSplitter {
 public:
  struct Piece {
    std::int64_t line = 0;
    std::int64_t position = 0;
    std::string_view text;        ///< Valid until the next call. Cut just past the limit on a record.
    bool is_missing_end = false;  ///< Stands for the ] that the file stops short of.
  };

  JsonSplitter(TextInput& input, bool by_line) : input_(input), by_line_(by_line) {}

  std::optional<Piece> next() { return by_line_ ? next_line() : next_value(); }

 private:
  std::optional<Piece> next_line();
  std::optional<Piece> next_value();
  bool skip_to_value();
  void take_value();
  bool next_line_starts_record(bool& is_unindented);
  char peek();

  TextInput& input_;
  bool by_line_;
  bool in_array_ = false;
  std::size_t indent_ = 0;  ///< Of the line on which the current value starts.
  std::int64_t count_ = 0;
  std::string held_;
};

/// Whether the text is one record a line, going by its first two lines.
bool is_json_lines(TextInput& input);

/// Follows JSON's strings, a character at a time.
class StringTracker {
 public:
  /// Whether the character is outside every string. A line break ends one.
  bool is_outside(char character) {
    const bool was_inside = inside_;
    if (character == '\n' || (character == '"' && !escaped_)) inside_ = character == '"' && !inside_;
    escaped_ = inside_ && character == '\\' && !escaped_;
    return !inside_ && (!was_inside || character == '\n');
  }

 private:
  bool inside_ = false;
  bool escaped_ = false;
};

}  // namespace winnow::files

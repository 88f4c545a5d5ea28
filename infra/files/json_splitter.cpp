#include "infra/files/json_splitter.hpp"

#include <array>
#include <utility>

#include "domain/text/utf8.hpp"
#include "infra/files/source.hpp"

namespace winnow::files {
namespace {

struct Outline {
  char first = 0;
  char last = 0;
};

bool is_comment(std::string_view text) {
  return text.starts_with("//") || text.starts_with('#');
}

bool holds_data(std::string_view trimmed) {
  return !trimmed.empty() && !is_comment(trimmed);
}

/// The ends of the first two lines that hold data.
std::array<Outline, 2> first_lines(TextInput& input) {
  std::array<Outline, 2> outlines;
  std::size_t offset = 0;
  for (auto& outline : outlines) {
    while (outline.first == 0 && offset < limits::record_bytes) {
      const auto line = input.line_at(offset);
      if (line.empty()) break;
      offset += line.size();
      if (const auto filled = text::trim(line); holds_data(filled)) outline = {filled.front(), filled.back()};
    }
  }
  return outlines;
}

}  // namespace

bool looks_like_json(TextInput& input) {
  const auto [first, second] = first_lines(input);
  return first.first == '{' || first.first == '[' || (second.first == '{' && second.last == '}');
}

bool is_json_lines(TextInput& input) {
  const auto [first, second] = first_lines(input);
  if (first.first != '{' && first.first != '[') return second.first != '[' && second.last != '{';
  if (first.first == '{' && first.last == '}') return second.first != ',';
  return second.first == '{' && first.last != '[' && first.last != ',';
}

std::optional<JsonSplitter::Piece> JsonSplitter::next_line() {
  for (auto line = input_.line_at(0); !line.empty(); line = input_.line_at(0)) {
    const auto number = input_.line_number();
    if (line.size() > limits::record_bytes) {
      held_ = line;
      input_.skip_line();
      return Piece{number, number, held_};
    }
    input_.skip(line.size());
    if (const auto filled = text::trim(line); holds_data(filled)) return Piece{number, number, filled};
  }
  return {};
}

char JsonSplitter::peek() {
  return input_.ahead(1).front();
}

bool JsonSplitter::skip_to_value() {
  for (bool in_indent = false; !input_.ahead(1).empty(); input_.skip(1)) {
    if (peek() == byte_order_mark[0] && input_.ahead(3).starts_with(byte_order_mark)) {
      input_.skip(2);
    } else if ((peek() == '#' || peek() == '/') && is_comment(input_.ahead(2))) {
      input_.skip(input_.line_at(0).size() - 1);
    } else if (peek() == '\n') {
      indent_ = 0;
      in_indent = true;
    } else if (peek() == ' ' || peek() == '\t') {
      indent_ += in_indent ? 1 : 0;
    } else if (peek() == (in_array_ ? ']' : '[')) {
      in_array_ = !in_array_;
    } else if (peek() != ',') {
      return true;
    }
  }
  return false;
}

// A { no further in than the record's own means that the record was cut short, unless its keys are
// not indented either.
bool JsonSplitter::next_line_starts_record(bool& is_unindented) {
  const auto start = input_.ahead(indent_ + 2).substr(1, indent_ + 1);
  const auto at = start.find_first_not_of(" \t");
  if (at == std::string_view::npos) return false;
  is_unindented |= start[at] == '"';
  return start[at] == '{' && !is_unindented;
}

void JsonSplitter::take_value() {
  held_.clear();
  StringTracker strings;
  bool is_unindented = false;
  std::int64_t depth = 0;
  for (bool done = false; !done && !input_.ahead(1).empty();) {
    if (peek() == '\n' && (depth == 0 || next_line_starts_record(is_unindented))) return;
    const auto block = input_.ahead(1);
    std::size_t taken = 0;
    do {
      const char character = block[taken++];
      if (!strings.is_outside(character)) continue;
      if (character == '{' || character == '[') ++depth;
      if (character == '}' || character == ']') done = --depth <= 0;
      if (depth == 0 && character == ',' && in_array_) done = true;
      if (depth < 0 && character == ']') in_array_ = false;
    } while (!done && taken < block.size() && block[taken] != '\n');
    held_ += block.substr(0, std::min(taken, limits::record_bytes + 1 - held_.size()));
    input_.skip(taken);
    if (done && held_.size() > 1 && (depth < 0 || held_.ends_with(','))) held_.pop_back();
  }
  if (depth > 0) in_array_ = false;  // This record's own problem tells of the early end.
}

std::optional<JsonSplitter::Piece> JsonSplitter::next_value() {
  if (!skip_to_value()) {
    if (!std::exchange(in_array_, false)) return {};
    return Piece{.line = input_.line_number() - 1, .position = ++count_, .is_missing_end = true};
  }
  const auto line = input_.line_number();
  take_value();
  return Piece{line, ++count_, held_};
}

}  // namespace winnow::files

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <deque>

#include "domain/errors.hpp"
#include "domain/json.hpp"
#include "domain/text/json_parser.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/json_splitter.hpp"
#include "infra/files/source.hpp"
#include "infra/files/writer.hpp"

namespace winnow::files {
namespace {

/// Python writes a missing number as NaN, which JSON lacks.
std::string with_null_for_nan(std::string_view text) {
  std::string result;
  StringTracker strings;
  for (const char character : text) {
    result += character;
    if (strings.is_outside(character) && result.ends_with("NaN"))
      result.replace(result.size() - 3, 3, "null");
  }
  return result;
}

Headers keys_of(const json::object& record) {
  Headers keys;
  for (const auto& entry : record) keys.emplace_back(entry.key());
  return keys;
}

class JsonSource : public Source {
 public:
  JsonSource(TextInput& input, const ColumnMapper& mapper, bool by_line)
      : input_(input), mapper_(mapper), splitter_(input, by_line) {
    check_columns();
  }

  std::optional<Item> next() override {
    if (read_ahead_.empty()) return read();
    auto item = std::move(read_ahead_.front());
    read_ahead_.pop_front();
    return item;
  }

 private:
  struct Shape {
    Headers keys;
    Headers names;
    Headers units;
    bool is_renamed = false;
    std::string ambiguity;
  };

  // One record may lack a key, but a column that none of the first ones has is a wrong mapping.
  void check_columns() {
    std::string complaint;
    while (read_ahead_.size() <= limits::rows_above_header) {
      shapes_.clear();
      auto item = read();
      if (!item) break;
      read_ahead_.push_back(std::move(*item));
      if (shapes_.empty()) continue;
      const auto& shape = shapes_.front();
      const auto fault = shape.ambiguity.empty() ? mapper_.missing_from(shape.keys) : shape.ambiguity;
      if (fault.empty()) {
        mapping = mapper_.describe(shape.keys, shape.names);
        return;
      }
      if (complaint.empty()) complaint = fmt::format("line {}: {}", read_ahead_.back().line, fault);
    }
    if (!complaint.empty()) throw UsageError(complaint);
  }

  const Shape& shape_of(const json::object& record) {
    constexpr std::size_t remembered = 64;
    const auto same = [](const std::string& key, const auto& entry) {
      return key == std::string_view(entry.key());
    };
    for (const auto& shape : shapes_) {
      if (std::ranges::equal(shape.keys, record, same)) return shape;
    }
    if (shapes_.size() == remembered) shapes_.pop_back();
    auto& shape = shapes_.emplace_front(Shape{keys_of(record)});
    try {
      shape.names = mapper_.names_for(shape.keys);
      shape.units = mapper_.units_for(shape.keys, shape.names);
      shape.is_renamed = shape.names != shape.keys;
    } catch (const UsageError& error) {
      shape.ambiguity = error.what();
    }
    return shape;
  }

  /// For what is not standard JSON. Gives the problem, if there is one.
  std::string read_leniently(std::string_view text, std::optional<json::value>& value) {
    // Many times faster than the parser's own check, which is turned off.
    if (!simdjson::validate_utf8(text.data(), text.size())) return input_.encoding_advice();
    const json::parse_options options{.max_depth = limits::nesting,
                                      .allow_comments = true,
                                      .allow_trailing_commas = true,
                                      .allow_invalid_utf8 = true};
    json::error_code error;
    json::value parsed = text::parse_json(text, error, options);
    if (error && text::contains(text, "NaN"))
      parsed = text::parse_json(with_null_for_nan(text), error, options);
    if (error == json::error::too_deep)
      return fmt::format("the record is nested over {} deep", limits::nesting);
    if (error && text.starts_with("{'"))
      return "not valid JSON: it needs double quotes (in Python, use json.dumps)";
    if (error && !text.starts_with('{')) return "not valid JSON: a record starts with {";
    if (error) return "not valid JSON: " + error.message();
    value = std::move(parsed);
    return {};
  }

  /// Gives the problem, if there is one.
  std::string read_record(std::string_view text, json::object& record) {
    if (text.size() > limits::record_bytes) return too_large_message();
    auto value = text::parse_standard_json(text, limits::nesting);
    std::string problem = value ? "" : read_leniently(text, value);
    if (!value) return problem;
    auto* object = value->if_object();
    if (!object) return "a record must be a JSON object";
    if (object->size() > limits::columns) return fmt::format("the record has over {} keys", limits::columns);
    const auto& shape = shape_of(*object);
    if (!shape.ambiguity.empty()) return shape.ambiguity;
    if (shape.is_renamed) {
      record.reserve(object->size());
      for (std::size_t i = 0; auto& entry : *object) {
        json::value& cell = entry.value();
        if (!shape.units[i].empty() && cell.is_primitive()) cell = with_unit(as_text(cell), shape.units[i]);
        record.emplace(shape.names[i++], std::move(cell));
      }
    } else {
      record = std::move(*object);
    }
    return {};
  }

  std::optional<Item> read() {
    const auto piece = splitter_.next();
    if (!piece) return {};
    Item item{.line = piece->line, .position = piece->position};
    item.problem = piece->is_missing_end ? "the file ends before its closing ], so it may have been cut short"
                                         : read_record(piece->text, item.record);
    if (!item.problem.empty()) {
      const auto size = piece->text.size();
      item.raw = text::storable(piece->text.substr(0, size > limits::record_bytes ? oversize_excerpt : size));
    }
    return item;
  }

  TextInput& input_;
  const ColumnMapper& mapper_;
  JsonSplitter splitter_;
  std::deque<Shape> shapes_;  ///< The key lists seen lately, so that each is mapped once.
  std::deque<Item> read_ahead_;
};

}  // namespace

std::unique_ptr<Source> open_json(TextInput& input, const ColumnMapper& mapper, std::optional<bool> by_line) {
  return std::make_unique<JsonSource>(input, mapper, by_line ? *by_line : is_json_lines(input));
}

}  // namespace winnow::files

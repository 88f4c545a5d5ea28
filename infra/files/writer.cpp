#include "infra/files/writer.hpp"

#include <re2/re2.h>

#include <ostream>

#include "domain/json.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/text_input.hpp"

namespace winnow::files {
namespace {

/// A spreadsheet would run some cells as formulas, and turn others into rounded numbers or dates.
std::string guarded(std::string cell, bool is_number) {
  static const RE2 formula(R"(^[\s\pZ]*[=+\-@＝＋－＠])");
  static const RE2 long_number(R"(-?\d{12,})");
  static const RE2 convertible(R"(0\d+|\d+[eE]\d+|\d{1,4}[-/]\d{1,4})");
  if (!is_number && RE2::PartialMatch(cell, formula)) return "'" + cell;
  if (RE2::FullMatch(cell, long_number) || RE2::FullMatch(cell, convertible)) return cell + '\t';
  return cell;
}

void append_cell(std::string& line, std::string_view cell) {
  // Excel splits on semicolons in some countries.
  const bool needs_quotes = cell.find_first_of("\",;\t\r\n") != std::string_view::npos;
  if (needs_quotes) line += '"';
  for (const char character : cell) line.append(character == '"' ? 2 : 1, character);
  if (needs_quotes) line += '"';
}

}  // namespace

std::string as_text(const json::value& value) {
  if (const auto* text = value.if_string()) return {text->data(), text->size()};
  std::string written;
  if (!value.is_null()) text::append_json(written, value);
  return written;
}

Writer::Writer(std::ostream& out, Format format, std::vector<std::string> columns)
    : out_(out), format_(format), columns_(std::move(columns)) {
  if (format_ != Format::csv) return;
  out_ << byte_order_mark;  // Without it Excel reads the system's code page.
  json::object header;
  for (const auto& column : columns_) header[column] = column;
  write(header);
}

void Writer::write(const json::object& record) {
  if (format_ != Format::csv) {
    text::append_json(line_, record);
    return write_line("\n");
  }
  for (const auto& column : columns_) {
    if (&column != columns_.data()) line_ += ',';
    const auto* value = record.if_contains(column);
    if (value) append_cell(line_, guarded(text::storable(as_text(*value)), value->is_number()));
  }
  write_line("\r\n");
}

void Writer::write_line(std::string_view ending) {
  out_ << line_.append(ending);
  line_.clear();
  if (!out_) finish();
}

void Writer::finish() {
  if (!out_.flush()) throw std::runtime_error("the output could not be written in full");
}

}  // namespace winnow::files

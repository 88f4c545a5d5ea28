#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "domain/text/utf8.hpp"
#include "infra/files/table.hpp"

namespace winnow::files {
namespace {

/// One row's worth of libcsv.
class RowParser {
 public:
  RowParser(char separator, unsigned char quote) {
    csv_init(&parser_, CSV_REPALL_NL);
    csv_set_delim(&parser_, separator);
    csv_set_quote(&parser_, quote);
    csv_set_blk_size(&parser_, 1 << 12);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  /// Stray quotes are forgiven, except in a cell that has run past a line's end: there they mean that its
  /// quote was left open.
  bool add_line(std::string_view line) {
    csv_set_blk_size(&parser_, std::max(parser_.blk_size, csv_get_buffer_size(&parser_) + line.size()));
    const bool fits = csv_parse(&parser_, line.data(), line.size(), on_cell, on_end, this) == line.size();
    csv_set_opts(&parser_, CSV_REPALL_NL | CSV_STRICT);
    return fits;
  }

  std::vector<std::string> cells;
  bool is_complete = false;

 private:
  static void on_cell(void* text, std::size_t size, void* self) {
    csv_set_opts(&static_cast<RowParser*>(self)->parser_, CSV_REPALL_NL);
    auto& cells = static_cast<RowParser*>(self)->cells;
    if (cells.size() <= limits::columns) cells.emplace_back(size ? static_cast<const char*>(text) : "", size);
  }
  static void on_end(int, void* self) { static_cast<RowParser*>(self)->is_complete = true; }

  csv_parser parser_{};
};

/// The row that starts `offset` bytes ahead. After a bad row, `raw` holds its first line alone, so that
/// an open quote does not swallow the rows below.
///
/// `searched` is how many bytes from `offset` were already searched in vain for a closing quote. They are
/// not searched again, which keeps the time linear.
std::optional<Row> row_at(TextInput& input, std::size_t offset, char separator, std::size_t& searched) {
  Row row{.raw = std::string(input.line_at(offset))};
  if (row.raw.empty()) return {};
  if (row.raw.size() > limits::record_bytes)
    return Row{.problem = too_large_message(), .raw = std::move(row.raw)};

  const auto first_line = row.raw.size();
  const auto mark = row.raw.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  RowParser parser(separator, '"');
  parser.add_line(std::string_view(row.raw).substr(mark));
  while (!parser.is_complete && searched == 0 && parser.cells.size() <= limits::columns) {
    const auto line = input.line_at(offset + row.raw.size());
    if (line.empty() || row.raw.size() + line.size() > limits::record_bytes || !parser.add_line(line)) break;
    row.raw += line;
  }
  searched = std::max(searched, row.raw.size()) - (parser.is_complete ? row.raw.size() : first_line);
  if (parser.is_complete) {
    row.cells = std::move(parser.cells);
  } else if (row.raw.resize(first_line); std::ranges::count(row.raw, '"') % 2 == 0) {
    RowParser unquoted(separator, 0xFF);  // As in: "Best" employer
    unquoted.add_line(row.raw);
    row.cells = std::move(unquoted.cells);
  } else {
    row.problem = "a quote is not closed, or one inside a quoted cell is not doubled";
  }
  if (row.cells.size() > limits::columns)
    row.problem = fmt::format("the row has over {} cells", limits::columns);
  if (!text::is_valid_utf8(row.raw)) row.problem = input.encoding_advice();
  if (!row.problem.empty()) row.cells.clear();
  return row;
}

/// Higher for a separator that reveals known headers, and then for one that gives rows of one width.
auto merit_of(char separator, TextInput& input, const ColumnMapper& mapper) {
  constexpr std::size_t sample_bytes = 1 << 16;
  std::size_t recognised = 0;
  std::size_t offset = 0;
  std::size_t searched = 0;
  std::map<std::size_t, std::size_t> bytes_by_width;
  std::size_t rows = 0;
  std::size_t unsplit_rows = 0;
  Headers first_cells;
  while (offset < sample_bytes) {
    const auto row = row_at(input, offset, separator, searched);
    if (!row) break;
    offset += row->raw.size();
    recognised = std::max(recognised, mapper.recognised(row->cells));
    if (row->cells.size() > 1) bytes_by_width[row->cells.size()] += row->raw.size();
    if (text::trim(row->raw).empty()) continue;
    if (rows++ == 0) first_cells = row->cells;
    if (row->cells.size() == 1) ++unsplit_rows;
  }
  std::tuple<std::size_t, std::size_t, std::size_t> best;
  // In a file of one column, the character is only part of some texts.
  if (recognised < 2 && first_cells.size() == 1 &&
      (mapper.recognised(first_cells) > 0 || (unsplit_rows > 1 && 5 * unsplit_rows > rows)))
    return best;
  for (const auto& [width, bytes] : bytes_by_width) {
    best = std::max(best, {recognised >= 2 ? recognised : 0, 10 * bytes / offset, width});
  }
  return best;
}

char choose_separator(TextInput& input, const ColumnMapper& mapper) {
  if (const auto line = input.line_at(0);
      line.size() == 6 && line.starts_with("sep=")) {  // Excel's own hint.
    const char separator = line[4];
    input.skip_line();
    return separator;
  }
  return std::ranges::max({',', '\t', ';', '|'}, {},
                          [&](char each) { return merit_of(each, input, mapper); });
}

}  // namespace

std::unique_ptr<Source> open_csv(TextInput& input, const ColumnMapper& mapper,
                                 std::optional<char> separator) {
  const auto rows = [&input, separator = separator ? *separator : choose_separator(input, mapper),
                     searched = std::size_t{0}]() mutable {
    auto row = row_at(input, 0, separator, searched);
    if (!row) return row;
    row->line = input.line_number();
    if (row->raw.size() > limits::record_bytes) {
      row->raw = row->raw.substr(0, oversize_excerpt);
      input.skip_line();
    } else {
      input.skip(row->raw.size());
    }
    return row;
  };
  return std::make_unique<Table>(rows, mapper);
}

}  // namespace winnow::files

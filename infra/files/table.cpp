#include "infra/files/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/errors.hpp"
#include "domain/lists.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::files {
namespace {

bool is_filled(const std::string& cell) {
  return !text::trim(cell).empty();
}

std::size_t filled_cells(const Row& row) {
  return std::ranges::count_if(row.cells, is_filled);
}

/// Drops padding, and the apostrophe that keeps a cell from being a formula.
void tidy(std::string& cell) {
  cell.erase(cell.find_last_not_of(" \t") + 1);
  cell.erase(0, cell.find_first_not_of(" \t"));
  if (cell.size() > 1 && cell[0] == '\'' && text::contains("=+-@", {&cell[1], 1})) cell.erase(0, 1);
}

/// In a column that has an empty cell, pandas writes 12 as 12.0.
void tidy_id(std::string& cell) {
  if (cell.size() > 2 && cell.ends_with(".0") && cell.find_first_not_of("0123456789") == cell.size() - 2)
    cell.resize(cell.size() - 2);
}

bool repeats(const Headers& headers, const Row& row) {
  return std::ranges::equal(headers, row.cells, {}, {}, text::trim);
}

/// The median, since one row may be too full and a title too empty. Of two rows, the first may be either.
std::size_t usual_filled_cells(const std::deque<Row>& rows) {
  auto counts = list_of(rows, filled_cells);
  std::ranges::sort(counts);
  return counts[counts.size() > 2 ? counts.size() / 2 : 0];
}

/// pandas leaves the cell above its index blank.
bool lacks_only_first_cell(const Row& row, std::size_t width) {
  return row.cells.size() >= width && filled_cells(row) + 1 == row.cells.size() && !is_filled(row.cells[0]);
}

}  // namespace

Table::Table(Rows rows, const ColumnMapper& mapper) : rows_(std::move(rows)), mapper_(mapper) {
  while (read_ahead_.size() <= limits::rows_above_header) {
    auto row = next_filled_row();
    if (!row) break;
    read_ahead_.push_back(std::move(*row));
    if (read_ahead_.back().problem == too_large_message()) break;
  }
  if (!read_ahead_.empty()) read_header();
}

std::optional<Row> Table::next_filled_row() {
  auto row = rows_();
  while (row && row->problem.empty() && std::ranges::none_of(row->cells, is_filled)) row = rows_();
  return row;
}

// A title above the table is a narrow row. A lone match further down is more likely a value than a header.
void Table::read_header() {
  auto& rows = read_ahead_;
  const auto score = [&](const Row& row) { return mapper_.recognised(row.cells); };
  const auto usual = usual_filled_cells(rows);
  auto header = std::ranges::max_element(rows, {}, score);
  const bool is_certain = score(*header) >= 2;
  if (!is_certain) {
    header = std::ranges::find_if(rows, [&](const Row& row) {
      return !row.problem.empty() || 2 * filled_cells(row) > usual || lacks_only_first_cell(row, usual) ||
             (&row == &rows.front() && score(row) > 0);
    });
  }

  const auto line = header->line;
  const auto refuse = [line](std::string_view message) {
    throw UsageError(fmt::format("line {}: {}", line, message));
  };
  if (!is_certain && mapper_.maps_by_number()) {
    auto widths = list_of(rows, [](const auto& row) { return row.cells.size(); });
    std::ranges::sort(widths);
    headers_.resize(header->raw.empty() ? widths.back() : widths[widths.size() / 2]);
  } else {
    if (!header->problem.empty()) refuse(header->problem);
    if (mapper_.wants_columns() && score(*header) == 0) refuse(mapper_.no_header_message(header->cells));
    headers_ = collect<Headers>(header->cells, text::trim);
    drop_header_and_title(header);
  }
  if (const auto missing = mapper_.missing_from(headers_); !missing.empty()) refuse(missing);
  names_ = mapper_.names_for(headers_);
  units_ = mapper_.units_for(headers_, names_);
  mapping = mapper_.describe(headers_, names_);
}

// A row above the header that is as full as a record may be one, so it is a problem.
void Table::drop_header_and_title(const std::deque<Row>::iterator& header) {
  const auto most_in_title = std::max<std::size_t>(2, 2 * filled_cells(*header) / 3);
  const auto is_title = [&](const Row& row) { return filled_cells(row) <= most_in_title; };
  const auto cause = fmt::format("the row is above the header, which is on line {}", header->line);
  for (auto row = read_ahead_.begin(); row != header; ++row) {
    row->problem = cause;
    if (is_title(*row)) warn(*row, "is left out as a title: " + cause);
  }
  read_ahead_.erase(std::remove_if(read_ahead_.begin(), header, is_title), header + 1);
}

void Table::warn(const Row& row, std::string_view message) {
  constexpr std::size_t most = 100;
  if (++warned_ <= most) warnings.push_back(fmt::format("line {} {}", row.line, message));
  if (warned_ == most + 1) warnings.emplace_back("further changes of header are not listed");
}

// As when files are joined, or a crawler appends. A header's cells are short, and none is a number.
bool Table::is_header(const Row& row) const {
  constexpr std::size_t longest_cell = 200;
  const auto is_value = [](const std::string& cell) {
    return cell.size() > longest_cell ||
           (!cell.empty() && cell.find_first_not_of("0123456789.:-/ ") == std::string::npos);
  };
  if (!row.problem.empty()) return false;
  if (repeats(headers_, row)) return true;
  if (std::ranges::any_of(row.cells, is_value)) return false;
  const std::size_t repeated = std::ranges::count_if(row.cells, [&](const std::string& cell) {
    return is_filled(cell) && std::ranges::find(headers_, text::trim(cell)) != headers_.end();
  });
  const std::size_t known = std::max(repeated, mapper_.recognised(row.cells));
  if (repeated >= 3 || known >= 4) return true;
  // A few values can be names of columns too: 企业, 月薪, 详情.
  const auto is_figure = [](const std::string& cell) {
    return !cell.empty() && text::is_ascii_digit(cell[0]);
  };
  if (known < 2 || std::ranges::any_of(row.cells, is_figure)) return false;
  const bool fits = row.raw.empty() ? row.cells.size() <= names_.size() : row.cells.size() == names_.size();
  return 2 * known >= filled_cells(row) || (known == 3 && !fits);
}

void Table::change_header(const Row& row) {
  if (repeats(headers_, row)) return;
  ++section;
  warn(row, "is taken as a new header for the rows below it");
  headers_ = collect<Headers>(row.cells, text::trim);
  try {
    names_ = mapper_.names_for(headers_);
    units_ = mapper_.units_for(headers_, names_);
    header_problem_ = mapper_.required_missing_from(headers_, names_);
  } catch (const UsageError& error) {
    header_problem_ = error.what();
  }
  if (!header_problem_.empty())
    header_problem_ = fmt::format("under the header on line {}, {}", row.line, header_problem_);
}

// Some programs leave out a row's last empty cells, so only a row that lacks half of them is refused.
std::string Table::shape_problem(const Row& row) const {
  if (!header_problem_.empty()) return header_problem_;
  const auto width = names_.size();
  if (row.raw.empty() || row.cells.size() == width) return {};
  if (row.cells.size() > width ? std::none_of(row.cells.begin() + width, row.cells.end(), is_filled)
                               : 2 * row.cells.size() > width) {
    return {};
  }
  return fmt::format(
      "the row has {} cells and the table {}; quote any cell that holds a separator or a line break",
      row.cells.size(), width);
}

std::optional<Item> Table::next() {
  std::optional<Row> row;
  while (true) {
    if (read_ahead_.empty()) {
      row = next_filled_row();
    } else {
      row = std::move(read_ahead_.front());
      read_ahead_.pop_front();
    }
    if (!row) return {};
    if (!is_header(*row)) break;
    change_header(*row);
  }

  Item item{.line = row->line, .position = row->line};
  item.problem = row->problem.empty() ? shape_problem(*row) : row->problem;
  if (!item.problem.empty()) {
    item.raw = text::storable(text::trim(row->raw));
    return item;
  }
  for (std::size_t i = 0; i < row->cells.size(); ++i) {
    auto& cell = row->cells[i];
    tidy(cell);
    if (i < names_.size() && names_[i].ends_with("_id")) tidy_id(cell);
    if (i < units_.size() && !units_[i].empty()) cell = with_unit(std::move(cell), units_[i]);
    if (!cell.empty())
      item.record.emplace(i < names_.size() ? names_[i] : fmt::format("column_{}", i + 1), cell);
  }
  return item;
}

}  // namespace winnow::files

#include "infra/files/workbook_writer.hpp"

#include <unistd.h>
#include <xlsxwriter.h>

#include <boost/json/value.hpp>
#include <filesystem>
#include <fstream>

#include "domain/text/utf8.hpp"
#include "infra/files/writer.hpp"

namespace winnow::files {
namespace {

void require_written(lxw_error error) {
  if (error != LXW_NO_ERROR)
    throw std::runtime_error(std::string("the workbook could not be written: ") + lxw_strerror(error));
}

std::string cell_text(const boost::json::value& value) {
  const auto* list = value.if_array();
  if (list == nullptr ||
      !std::all_of(list->begin(), list->end(), std::mem_fn(&boost::json::value::is_string)))
    return as_text(value);
  std::string joined;
  for (const auto& item : *list) joined.append(joined.empty() ? "" : ", ").append(item.get_string());
  return joined;
}

}  // namespace

WorkbookWriter::WorkbookWriter(std::ostream& out, std::vector<std::string> columns)
    : out_(out),
      columns_(std::move(columns)),
      path_(std::filesystem::temp_directory_path() / "winnow-XXXXXX") {
  const int file = mkstemp(path_.data());
  if (file < 0) throw std::system_error(errno, std::generic_category(), "no temporary file for the workbook");
  close(file);
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  workbook_ = workbook_new_opt(path_.c_str(), &options);
  if (workbook_ == nullptr) throw std::bad_alloc();
}

WorkbookWriter::~WorkbookWriter() {
  if (workbook_ != nullptr) lxw_workbook_free(workbook_);
  unlink(path_.c_str());
}

void WorkbookWriter::add_sheet() {
  sheet_ = workbook_add_worksheet(workbook_, nullptr);
  if (sheet_ == nullptr) require_written(LXW_ERROR_CREATING_TMPFILE);
  worksheet_freeze_panes(sheet_, 1, 0);
  row_ = 0;
  for (std::size_t column = 0; column < columns_.size(); ++column)
    write_cell(column, boost::json::value(columns_[column]));
}

void WorkbookWriter::write_cell(std::size_t column, const boost::json::value& value) {
  constexpr std::size_t most_chars = 32'767;
  constexpr double exact_digits = 1e15;
  const auto at = static_cast<lxw_col_t>(column);
  if (value.is_bool()) {
    require_written(worksheet_write_boolean(sheet_, row_, at, int{value.get_bool()}, nullptr));
  } else if (value.is_number() && std::abs(value.to_number<double>()) < exact_digits) {
    require_written(worksheet_write_number(sheet_, row_, at, value.to_number<double>(), nullptr));
  } else if (std::string cell(text::first_chars(text::storable(cell_text(value)), most_chars));
             !cell.empty()) {
    // The library takes a text between these tags for markup of its own, and would not escape it.
    if (cell.starts_with("<r>") && cell.ends_with("</r>")) cell.insert(0, " ");
    require_written(worksheet_write_string(sheet_, row_, at, cell.c_str(), nullptr));
  }
}

void WorkbookWriter::write(const boost::json::object& record) {
  if (sheet_ == nullptr || row_ + 1 == LXW_ROW_MAX) add_sheet();
  ++row_;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (const auto* value = record.if_contains(columns_[column])) write_cell(column, *value);
  }
}

void WorkbookWriter::finish() {
  if (sheet_ == nullptr) add_sheet();
  require_written(workbook_close(std::exchange(workbook_, nullptr)));
  out_ << std::ifstream(path_, std::ios::binary).rdbuf();
  if (!out_.flush()) throw std::runtime_error("the output could not be written in full");
}

}  // namespace winnow::files

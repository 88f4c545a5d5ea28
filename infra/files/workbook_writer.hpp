#pragma once

#include <boost/json/fwd.hpp>
#include <iosfwd>
#include <string>
#include <vector>

struct lxw_workbook;
struct lxw_worksheet;

namespace winnow::files {

/// Writes records as xlsx, by way of temporary files. Text stays text, so no cell is a formula. A full sheet
/// is followed by another. A failed write throws.
class WorkbookWriter {
 public:
  WorkbookWriter(std::ostream& out, std::vector<std::string> columns);
  WorkbookWriter(const WorkbookWriter&) = delete;
  WorkbookWriter& operator=(const WorkbookWriter&) = delete;
  ~WorkbookWriter();

  /// A list of texts is joined by commas, and a text is cut at the 32,767 characters that a cell holds.
  void write(const boost::json::object& record);

  /// Nothing is written to `out` before this. Call it last.
  void finish();

 private:
  void add_sheet();
  void write_cell(std::size_t column, const boost::json::value& value);

  std::ostream& out_;
  std::vector<std::string> columns_;
  std::string path_;
  lxw_workbook* workbook_ = nullptr;
  lxw_worksheet* sheet_ = nullptr;
  std::uint32_t row_ = 0;
};

}  // namespace winnow::files

#pragma once

#include <deque>
#include <functional>

#include "infra/files/source.hpp"

namespace winnow::files {

struct Row {
  std::int64_t line = 0;
  std::vector<std::string> cells;
  std::string problem;
  std::string raw;  ///< Its text in the file. Empty in a workbook, whose cells cannot slip sideways.
};

/// Finds the headers among rows of cells, and turns the rows below each into records.
class Table : public Source {
 public:
  using Rows = std::function<std::optional<Row>()>;

  Table(Rows rows, const ColumnMapper& mapper);

  std::optional<Item> next() override;

  bool is_blank() const { return names_.empty(); }

 private:
  std::optional<Row> next_filled_row();
  void read_header();
  void drop_header_and_title(const std::deque<Row>::iterator& header);
  void warn(const Row& row, std::string_view message);
  bool is_header(const Row& row) const;
  void change_header(const Row& row);
  std::string shape_problem(const Row& row) const;

  Rows rows_;
  const ColumnMapper& mapper_;
  std::deque<Row> read_ahead_;
  Headers headers_;
  Headers names_;
  Headers units_;
  std::string header_problem_;  ///< Why the rows below a later header cannot be read.
  std::size_t warned_ = 0;
};

}  // namespace winnow::files

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "domain/errors.hpp"
#include "infra/files/table.hpp"
#include "infra/files/workbook.hpp"
#include "infra/log.hpp"

namespace winnow::files {
namespace {

constexpr std::int64_t positions_per_sheet = 10'000'000;

/// From 1, as "AB12" gives 28. 0 for a cell that does not say.
std::size_t column_of(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter >= 'A' && letter <= 'Z') column = column * 26 + (letter - 'A' + 1);
  }
  return column;
}

class SheetRows {
 public:
  SheetRows(const Workbook& workbook, const std::string& path)
      : workbook_(workbook),
        xml_(workbook.archive(), path,
             {[this](const auto& element) { open(element); },
              [this](std::string_view element, std::string& text) { close(element, text); }}) {}

  std::optional<Row> next() {
    try {
      while (ready_.empty() && !failed_ && xml_.advance()) continue;
    } catch (const UsageError& error) {
      failed_ = true;
      ready_.push_back({.line = line_ + 1, .problem = fmt::format("{}; the rest is not read", error.what())});
    }
    if (ready_.empty()) return {};
    auto stored = std::move(ready_.front());
    ready_.pop_front();
    return resolved(std::move(stored));
  }

  std::uint64_t packed_bytes_read() const { return xml_.packed_bytes_read(); }

 private:
  struct Cell {
    std::size_t column = 0;
    std::string type;
    std::size_t style = 0;
    std::string value;
  };

  /// Shared strings are copied a row at a time, since a few bytes can name a long one.
  struct StoredRow {
    std::int64_t line = 0;
    std::vector<Cell> cells;
    std::size_t bytes = 0;
    std::string problem;
  };

  Row resolved(StoredRow stored) const {
    Row row{.line = stored.line, .problem = std::move(stored.problem)};
    std::size_t bytes = 0;
    for (auto& cell : stored.cells) {
      try {
        auto text = cell.type == "inlineStr"
                        ? std::move(cell.value)
                        : workbook_.cell_text(cell.type, cell.style, std::move(cell.value));
        bytes += text.size();
        if (bytes > limits::record_bytes) throw UsageError(too_large_message());
        row.cells.resize(std::max(row.cells.size(), cell.column));
        row.cells[cell.column - 1] = std::move(text);
      } catch (const UsageError& error) {
        return {.line = row.line, .problem = error.what()};
      }
    }
    return row;
  }

  void open(const ZippedXml::Element& element) {
    rich_.open(element.name);
    if (element.name == "row") {
      line_ = std::max<std::int64_t>(line_ + 1, to_index(element["r"]) % positions_per_sheet);
      row_ = {.line = line_};
      cell_ = {};
    } else if (element.name == "c") {
      cell_ = {std::max(cell_.column + 1, column_of(element["r"])), std::string(element["t"]),
               to_index(element["s"])};
    }
  }

  void close(std::string_view element, std::string& text) {
    rich_.close(element, text);
    if (element == "v") cell_.value = text;
    if (element == "is") cell_.value = rich_.take();
    if (element == "row") ready_.push_back(std::move(row_));
    if (element != "c" || cell_.value.empty() || cell_.column == 0) return;
    row_.bytes += cell_.value.size();
    if (cell_.column > limits::columns || row_.bytes > limits::record_bytes) {
      row_.problem = too_large_message();
    } else {
      row_.cells.push_back(cell_);
    }
  }

  const Workbook& workbook_;
  ZippedXml xml_;
  RichText rich_;
  Cell cell_;
  StoredRow row_;
  std::deque<StoredRow> ready_;
  std::int64_t line_ = 0;
  bool failed_ = false;
};

/// Reads every visible sheet that has the wanted columns, and says which it leaves out.
class XlsxSource : public Source {
 public:
  XlsxSource(Bytes& bytes, const ColumnMapper& mapper, std::uint64_t& bytes_read)
      : workbook_(bytes.seekable()), mapper_(mapper), bytes_read_(bytes_read) {
    open_next_sheet();
    if (!table_ && !refusals_.empty()) throw UsageError(refusals_.front());
    if (table_) mapping = table_->mapping;
  }

  std::optional<Item> next() override {
    for (;; open_next_sheet()) {
      for (const auto& refusal : std::exchange(refusals_, {})) log::warning("left out {}", refusal);
      if (!table_) return {};
      auto item = table_->next();
      for (const auto& warning : std::exchange(table_->warnings, {}))
        warnings.push_back(fmt::format("sheet {}, {}", workbook_.sheets()[sheets_opened_ - 1].name, warning));
      section += std::exchange(table_->section, 0);
      if (item) {
        item->position += static_cast<std::int64_t>(sheets_opened_ - 1) * positions_per_sheet;
        bytes_read_ = earlier_sheets_bytes_ + rows_->packed_bytes_read();
        return item;
      }
      earlier_sheets_bytes_ = bytes_read_;
      ++section;
    }
  }

 private:
  void open_next_sheet() {
    const auto& sheets = workbook_.sheets();
    for (table_.reset(); !table_ && sheets_opened_ < sheets.size();) {
      const auto& sheet = sheets[sheets_opened_++];
      try {
        rows_.emplace(workbook_, sheet.path);
        table_.emplace([this] { return rows_->next(); }, mapper_);
        if (table_->is_blank()) table_.reset();
      } catch (const UsageError& error) {
        refusals_.push_back(fmt::format("sheet {}, {}", sheet.name, error.what()));
      }
      if (table_ && sheets_opened_ > 1) log::info("reading sheet {}", sheet.name);
    }
  }

  Workbook workbook_;
  const ColumnMapper& mapper_;
  std::uint64_t& bytes_read_;
  std::uint64_t earlier_sheets_bytes_ = 0;
  std::size_t sheets_opened_ = 0;
  std::optional<SheetRows> rows_;
  std::optional<Table> table_;
  std::vector<std::string> refusals_;
};

}  // namespace

std::unique_ptr<Source> open_xlsx(Bytes& bytes, const ColumnMapper& mapper, std::uint64_t& bytes_read) {
  return std::make_unique<XlsxSource>(bytes, mapper, bytes_read);
}

}  // namespace winnow::files

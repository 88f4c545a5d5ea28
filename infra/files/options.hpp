#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "infra/files/columns.hpp"

namespace winnow::files {

enum class Format { csv, tsv, json, jsonl, xlsx };

struct ReadOptions {
  std::vector<Column> columns;
  std::vector<ColumnChoice> map;
  std::string encoding;          ///< A name that ICU knows. Empty is UTF-8.
  std::optional<Format> format;  ///< Empty goes by the file's first bytes and its extension.
};

namespace limits {
constexpr std::size_t record_bytes = 16 << 20;
constexpr std::size_t nesting = 64;
constexpr std::size_t columns = 16'384;
constexpr std::size_t rows_above_header = 20;
constexpr std::size_t shared_string_bytes = 512 << 20;  // A workbook's text, which is held in memory.
constexpr std::size_t expansion = 200;                  // Of a large part of a workbook, when it is unpacked.
}  // namespace limits

}  // namespace winnow::files

#pragma once

#include <boost/json/object.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "infra/files/options.hpp"

namespace winnow::files {

/// A record, or a part of the file that could not be read as one.
struct Item {
  /// Where it starts, from 1; in a workbook, its row. Records can share a line in a JSON array.
  std::int64_t line = 0;

  /// Unique in the file and the same on every reading, so with the digest it names an arrival. It is
  /// the line, except in a JSON file, where it is the record's number.
  std::int64_t position = 0;

  /// Wanted columns go by their own names, and the rest pass through. A table's cells are strings, and
  /// empty ones are left out.
  boost::json::object record;

  std::string problem;  ///< The cause, without file or line. Empty for a record.
  std::string raw;      ///< With a problem: the text concerned, as valid UTF-8.
};

/// Streams the records of a CSV, TSV, JSON, JSON Lines or xlsx file.
class Reader {
 public:
  /// "-" is standard input. Throws UsageError, naming the file, if it cannot be opened, is in no known
  /// format, or has a missing or ambiguous column.
  Reader(const std::string& path, const ReadOptions& options);

  /// The same for bytes in memory, such as a request's body.
  static Reader of_text(std::string content, const std::string& name, const ReadOptions& options);

  Reader(Reader&&) noexcept;
  ~Reader();

  /// Empty at the end. Reading goes on after a problem.
  std::optional<Item> next();

  /// The path, or "standard input".
  const std::string& name() const;

  /// Of the file's bytes. The first call reads them all; call it before `next`.
  const std::string& digest();

  /// The mapping in use, as "job_title ← 职位名称, salary ← 薪资". Empty if no column is renamed.
  std::string mapping() const;

  /// For progress. The size of a pipe is 0 until `digest` has been called.
  std::uint64_t bytes_read() const;
  std::uint64_t size() const;

 private:
  struct State;
  explicit Reader(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace winnow::files

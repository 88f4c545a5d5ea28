#pragma once

#include <string>
#include <vector>

namespace winnow::files {

/// A column that the caller wants. Headers match whatever their letter case, width, spaces and
/// punctuation, so "job_title" also finds "Job Title" and "jobTitle".
struct Column {
  std::string name;

  /// Other headers for it, the surest first; its own name beats them all. An entry may hold several
  /// equally sure ones as "薪资|工资", and a file that has two of those is ambiguous.
  std::vector<std::string> aliases;

  bool required = false;  ///< A file without it is refused.
};

/// One `--map COLUMN=HEADER`. A header may also be given as its column's number, from 1.
struct ColumnChoice {
  std::string column;
  std::string header;
};

/// The fields of the shipped article types. None is required: what is missing is the gate's to say.
const std::vector<Column>& article_columns();

/// The columns of app_job_data, and `duties` and `requirements` for files that keep those apart.
const std::vector<Column>& posting_columns();

}  // namespace winnow::files

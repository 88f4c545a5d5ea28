#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "infra/files/options.hpp"

namespace winnow::files {

using Headers = std::vector<std::string>;

/// Decides which of a file's headers or keys holds each wanted column.
class ColumnMapper {
 public:
  explicit ColumnMapper(const ReadOptions& options);

  /// How many different wanted columns the cells name, were they a header.
  std::size_t recognised(const Headers& cells) const;

  bool wants_columns() const { return !columns_.empty(); }

  /// Whether --map is given, and only with column numbers.
  bool maps_by_number() const;

  /// A distinct name for each header: a wanted column's, or else its own. Throws UsageError if two fit
  /// a column equally.
  Headers names_for(const Headers& headers) const;

  /// What is wrong, if a required column or a header given to --map is not there. Otherwise empty.
  std::string missing_from(const Headers& headers) const;

  /// For a first row that names no wanted column.
  std::string no_header_message(const Headers& cells) const;

  /// "salary ← 薪资" for each wanted column that goes by another header.
  std::vector<std::string> describe(const Headers& headers, const Headers& names) const;

 private:
  struct Alias {
    std::size_t column;
    std::size_t rank;  ///< 0 for the column's own name.
  };

  const std::vector<Alias>& aliases_of(std::string_view header) const;
  void assign(std::size_t column, bool own_name_only, const Headers& headers, Headers& names) const;

  std::vector<Column> columns_;
  std::vector<ColumnChoice> choices_;
  std::unordered_map<std::string, std::vector<Alias>> aliases_;
};

}  // namespace winnow::files

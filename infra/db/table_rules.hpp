#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "infra/db/url.hpp"
#include "infra/db/value.hpp"

// What a user's table needs of the rows that Winnow reads and writes. docs/databases.md explains each part.
namespace winnow::db {

/// What a column is called in SQL where its table lacks it.
inline constexpr std::string_view absent_column = "NULL";

/// Columns go by the table's own names, except in `without`.
struct TableRules {
  template <class T>
  using ByColumn = std::map<std::string, T, std::less<>>;

  std::string where;
  ByColumn<std::string> values;
  ByColumn<std::string> if_null;
  ByColumn<std::size_t> max_chars;
  std::vector<std::string> without;
  std::string id_column = "id";

  /// The value as that column takes it.
  Value fitted(std::string_view column, const Value& value) const;
};

/// By Winnow's name for the table.
using RulesByTable = std::map<std::string, TableRules, std::less<>>;

struct Insertion {
  std::string sql;
  std::vector<Row> rows;
};

/// The first brackets from there on, with what they hold.
std::string_view bracketed(std::string_view sql, std::size_t from);

/// For "INSERT INTO table (…) VALUES (?, …)". `now` is the SQL for the present time.
Insertion fitted_insertion(const TableRules& rules, Dialect dialect, std::string_view now,
                           const std::string& sql, std::span<const Row> rows);

/// For "UPDATE table SET column = :name, …".
Params fitted_assignments(const TableRules& rules, const std::string& sql, Params params);

}  // namespace winnow::db

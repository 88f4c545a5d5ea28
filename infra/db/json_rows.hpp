#pragma once

#include "domain/json.hpp"
#include "infra/db/database.hpp"

namespace winnow::db {

struct JsonColumn {
  /// A 64-bit id is `text`, as JavaScript would round it. A `json` column that holds other text stays text.
  enum Type { text, number, boolean, json };

  JsonColumn(const char* name, Type type = text) : name(name), type(type) {}

  const char* name;
  Type type;
};

/// The query's rows as objects, with one key for each of its columns.
json::array json_rows(Connection& db, const Query& query, const Params& params,
                      const std::vector<JsonColumn>& columns);

/// The columns' names, and then `more`.
std::vector<std::string> keys_of(const std::vector<JsonColumn>& columns, std::vector<std::string> more = {});

/// The first row, or null.
json::value json_row(Connection& db, const Query& query, const Params& params,
                     const std::vector<JsonColumn>& columns);

}  // namespace winnow::db

#include "infra/db/json_rows.hpp"

#include "domain/text/utf8.hpp"

namespace winnow::db {
namespace {

json::value value_of(Cell& cell, JsonColumn::Type type) {
  if (!cell) return nullptr;
  if (type == JsonColumn::boolean) return read_cell<bool>(cell);
  if (type == JsonColumn::number) {
    const auto whole = read_cell<std::int64_t>(cell);
    const auto real = read_cell<double>(cell);
    return real == static_cast<double>(whole) ? json::value(whole) : json::value(real);
  }
  if (type == JsonColumn::json) {
    json::error_code error;
    json::value parsed = json::parse(*cell, error, {}, {.max_depth = 256});
    if (!error) return parsed;
  }
  return json::string(text::storable(*cell));
}

}  // namespace

json::array json_rows(Connection& db, const Query& query, const Params& params,
                      const std::vector<JsonColumn>& columns) {
  json::array rows;
  db.each_row(query, params, columns.size(), [&](std::span<Cell> cells) {
    json::object row(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i)
      row[columns[i].name] = value_of(cells[i], columns[i].type);
    rows.push_back(std::move(row));
  });
  return rows;
}

std::vector<std::string> keys_of(const std::vector<JsonColumn>& columns, std::vector<std::string> more) {
  for (const JsonColumn& column : std::views::reverse(columns)) more.insert(more.begin(), column.name);
  return more;
}

json::value json_row(Connection& db, const Query& query, const Params& params,
                     const std::vector<JsonColumn>& columns) {
  json::array rows = json_rows(db, query, params, columns);
  return rows.empty() ? json::value() : std::move(rows.front());
}

}  // namespace winnow::db

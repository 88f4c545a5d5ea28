#include "infra/db/columns.hpp"

#include <algorithm>
#include <utility>

#include "domain/text/utf8.hpp"

namespace winnow::db {
namespace {

TableColumn::Type type_named(std::string_view name) {
  using enum TableColumn::Type;
  constexpr std::pair<std::string_view, TableColumn::Type> words[] = {
      {"char", text}, {"text", text}, {"json", json}, {"date", time},
      {"time", time}, {"bool", flag}, {"bit", flag}};
  for (const auto& [word, type] : words) {
    if (winnow::text::contains(name, word)) return type;
  }
  return number;
}

}  // namespace

const TableColumn* TableColumns::find(std::string_view name) const {
  return find_by(all, text::ascii_lower(name), &TableColumn::name);
}

TableColumns columns_of(Connection& db, const std::string& table) {
  TableColumns columns;
  for (const auto& [name, type, is_nullable, has_default, max_chars] :
       db.rows<std::string, std::string, bool, bool, std::size_t>("table_columns", {{"table", table}})) {
    columns.all.push_back(
        {text::ascii_lower(name), type_named(text::ascii_lower(type)), is_nullable, has_default, max_chars});
  }
  return columns;
}

std::vector<TableIndex> indexes_of(Connection& db, const std::string& table) {
  std::vector<TableIndex> indexes;
  std::string last;
  for (const auto& [name, is_unique, column] :
       db.rows<std::string, bool, std::string>("table_indexes", {{"table", table}})) {
    if (std::exchange(last, name) != name) indexes.push_back({.is_unique = is_unique});
    indexes.back().columns.push_back(text::ascii_lower(column));
  }
  return indexes;
}

}  // namespace winnow::db

#include "infra/db/table_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::db {
namespace {

/// Part of an address would lead somewhere else, and part of a list would be no JSON.
Value shortened(const std::string& whole, std::size_t chars) {
  if (whole.starts_with("http://") || whole.starts_with("https://")) return {};
  json::value list = parsed_or_null(whole);
  if (!list.is_array()) return text::first_chars(whole, chars);
  while (!list.get_array().empty() && text::char_count(json::serialize(list)) > chars)
    list.get_array().pop_back();
  return json::serialize(list);
}

std::vector<std::string_view> parts_of(std::string_view brackets) {
  return list_of(text::split(brackets.substr(1, brackets.size() - 2), ','), text::trim);
}

/// MySQL has no text for a bit.
Value stated_value(std::string stated, Dialect dialect, const Value& id) {
  constexpr std::string_view own_id = "{id}";
  if (dialect != Dialect::postgresql && (stated == "true" || stated == "false")) return int{stated == "true"};
  if (const auto at = stated.find(own_id); at != std::string::npos)
    stated.replace(at, own_id.size(), id.text().value_or(""));
  return stated;
}

}  // namespace

Value TableRules::fitted(std::string_view column, const Value& value) const {
  if (column == absent_column) return {};
  const auto width = max_chars.find(column);
  const bool is_long = width != max_chars.end() && value.text() && !value.is_number() &&
                       text::char_count(*value.text()) > width->second;
  const Value kept = is_long ? shortened(*value.text(), width->second) : value;
  const auto stand_in = if_null.find(column);
  return kept.text() || stand_in == if_null.end() ? kept : Value(stand_in->second);
}

std::string_view bracketed(std::string_view sql, std::size_t from) {
  const std::size_t begin = sql.find('(', from);
  std::size_t end = begin;
  for (int depth = 0; end == begin || depth > 0; ++end) depth += (sql.at(end) == '(') - (sql.at(end) == ')');
  return sql.substr(begin, end - begin);
}

Insertion fitted_insertion(const TableRules& rules, Dialect dialect, std::string_view now,
                           const std::string& sql, std::span<const Row> rows) {
  const std::string_view column_list = bracketed(sql, 0);
  const std::string_view tuple = bracketed(sql, sql.find(" VALUES "));

  std::vector<std::string_view> columns;
  std::vector<std::string_view> places;
  std::vector<std::string_view> given;  // The column of each value in a row.
  const auto written = parts_of(tuple);
  for (std::size_t i = 0; const std::string_view column : parts_of(column_list)) {
    const std::string_view place = written.at(i++);
    if (place == "?") given.push_back(column);
    if (column == absent_column) continue;
    columns.push_back(column);
    places.push_back(place);
  }
  std::vector<std::string> added;
  for (const auto* stated : {&rules.values, &rules.if_null}) {
    for (const auto& [column, value] : *stated) {
      if (std::ranges::count(columns, column) > 0) continue;
      columns.emplace_back(column);
      places.push_back(value == "{now}" ? now : "?");
      if (value != "{now}") added.push_back(value);
    }
  }

  Insertion insertion{
      fmt::format("{}({}) VALUES ({}){}", std::string_view(sql).substr(0, column_list.data() - sql.data()),
                  joined(columns, ", "), joined(places, ", "), sql.substr(tuple.end() - sql.data()))};
  const std::size_t id = std::ranges::find(given, rules.id_column) - given.begin();
  for (const Row& row : rows) {
    Row& fitted = insertion.rows.emplace_back();
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (given[i] != absent_column) fitted.push_back(rules.fitted(given[i], row.at(i)));
    }
    for (const std::string& value : added)
      fitted.push_back(stated_value(value, dialect, id < given.size() ? row[id] : Value()));
  }
  return insertion;
}

Params fitted_assignments(const TableRules& rules, const std::string& sql, Params params) {
  const auto words = text::split(std::string_view(sql).substr(0, sql.find(" WHERE ")), ' ');
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (words[i - 1] != "=" || !words[i].starts_with(':')) continue;
    if (Param* param = find_by(params, words[i].substr(1, words[i].find(',') - 1), &Param::name))
      param->values.at(0) = rules.fitted(words[i - 2], param->values.at(0));
  }
  return params;
}

}  // namespace winnow::db

#include "infra/store/jobs/correction.hpp"

#include <fmt/core.h>

#include "domain/errors.hpp"
#include "domain/jobs/companies/company.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/json_lists.hpp"

namespace winnow::store {
namespace {

std::vector<std::string_view> keys_of(std::span<const Editable> columns, std::vector<std::string_view> keys) {
  for (const Editable& column : columns) keys.push_back(column.name);
  keys.emplace_back("expected");
  return keys;
}

void require_at_most(std::string_view key, std::size_t count, std::size_t most, Code unit) {
  if (count > most) throw wrong_value(key, {unit, most});
}

/// As the cleaner would store it.
std::string text_for(const Editable& column, std::string value) {
  if (value.empty()) {
    if (column.type == Editable::required_text) throw wrong_value(column.name, Code::must_not_be_empty);
    return value;
  }
  if (column.type == Editable::link && !is_web_address(value))
    throw wrong_value(column.name, Code::no_web_address);
  if (column.type == Editable::year) value = year_in(value);
  if (column.type == Editable::year && value.empty()) throw wrong_value(column.name, Code::no_year);
  require_at_most(column.name, text::char_count(value), column.most, Code::at_most_characters);
  return value;
}

db::Value value_for(const Editable& column, const http::Fields& fields) {
  const std::string_view key = column.name;
  switch (column.type) {
    case Editable::optional_id:
      return fields.number(key);
    case Editable::id:
      return fields.required_number(key);
    case Editable::number:
      require_at_most(key, fields.required_number(key), column.most, Code::at_most);
      return fields.required_number(key);
    case Editable::list: {
      const auto entries = fields.texts(key);
      require_at_most(key, entries.size(), column.most, Code::at_most_entries);
      for (const std::string& entry : entries) {
        require_at_most(key, text::char_count(entry), column.entry_chars, Code::at_most_characters_each);
      }
      return to_json_list(entries);
    }
    default:
      return db::null_if_empty(text_for(column, std::string(text::trim(fields.text(key).value_or("")))));
  }
}

}  // namespace

Correction::Correction(const json::object& changes, std::span<const Editable> columns,
                       std::vector<std::string_view> other_keys)
    : columns_(columns), fields_(changes, keys_of(columns, std::move(other_keys))) {}

void Correction::require_expected(const json::object& row) const {
  const json::object expected = fields_.object("expected").value_or(json::object());
  for (const auto& entry : expected) {
    const std::string_view key = entry.key();
    if (!row.contains(key)) throw UsageError(fmt::format("expected: there is no field '{}'", key));
    if (row.at(key) != entry.value()) throw Conflict(Reason(Code::field_changed, key));
  }
}

void Correction::write_columns(db::Connection& db, std::string_view table, std::int64_t id) const {
  for (const Editable& column : columns_) {
    if (!fields_.mentions(column.name)) continue;
    const db::Value value = value_for(column, fields_);
    if (column.exists != nullptr && value.text()) require_known(db, column.name, column.exists, value);
    write_column(db, table, id, column.name, value);
  }
}

void write_column(db::Connection& db, std::string_view table, std::int64_t id, std::string_view column,
                  const db::Value& value) {
  const std::string update = fmt::format("UPDATE {} SET {} = :value WHERE id = :id", table, column);
  db.execute(db::Query::raw(db.queries().translate(update)), {{"value", value}, {"id", id}});
}

void require_known(db::Connection& db, std::string_view key, const char* exists, const db::Value& value) {
  if (db.value<int>(exists, {{"id", value}}) == 0)
    throw wrong_value(key, {Code::not_a_choice, *value.text()});
}

void audit_differences(db::Connection& db, const std::string& who, const std::string& kind,
                       const json::object& before, const json::object& after) {
  json::object old_values;
  json::object new_values;
  for (const auto& [key, value] : after) {
    if (before.at(key) == value) continue;
    old_values[key] = before.at(key);
    new_values[key] = value;
  }
  if (new_values.empty()) return;
  audit(db, who, {"edit", kind, std::string(after.at("id").as_string()), old_values, new_values});
}

}  // namespace winnow::store

#include "domain/gate/rule_base.hpp"

#include <array>

#include "domain/gate/catalogue.hpp"

namespace winnow::gate {

std::vector<const Field*> bound_fields(const Rule& rule, const DataType& type) {
  std::vector<const Field*> fields;
  const bool bound =
      rule.types.empty() ? type.name != job_type : std::ranges::count(rule.types, type.name) > 0;
  const CheckInfo* check = find_check(rule.check);
  if (!bound || !check) return fields;
  for (const Field& field : type.fields) {
    const bool chosen = rule.fields.empty() ? check->own_fields && check->own_fields(field)
                                            : std::ranges::count(rule.fields, field.name) > 0;
    if (chosen) fields.push_back(&field);
  }
  return fields;
}

std::optional<declared::Schema> job_extras(const RuleBase& base) {
  const DataType* job = find_named(base.types, job_type);
  return job != nullptr ? job->extract : std::nullopt;
}

DataType extracted_part(const DataType& type) {
  DataType part{.name = type.name};
  if (!type.extract) return part;
  for (const declared::Field& field : type.extract->fields) part.fields.push_back({field.name});
  return part;
}

const Field* url_field(const DataType& type) {
  const auto found = std::ranges::find(type.fields, FieldType::url, &Field::type);
  return found == type.fields.end() ? nullptr : &*found;
}

std::string_view name_of(Action action) {
  return std::array{"fix", "flag", "quarantine"}[static_cast<int>(action)];
}

std::string_view name_of(FieldType type) {
  return std::array{"text", "url", "time", "integer", "number", "boolean"}[static_cast<int>(type)];
}

std::string_view name_of(DateOrder order) {
  return std::array{"unknown", "day_first", "month_first", "year_first"}[static_cast<int>(order)];
}

}  // namespace winnow::gate

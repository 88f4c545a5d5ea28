#include "domain/extraction/declared/table.hpp"

#include <algorithm>
#include <boost/json/value.hpp>

namespace winnow::declared {

std::vector<std::string> columns_of(const std::vector<Field>& fields, const std::string& prefix) {
  std::vector<std::string> columns;
  for (const Field& field : fields) {
    const std::string name = prefix + field.name;
    std::vector<std::string> own{name};
    if (field.type == Type::money) own = {name + ".amount", name + ".up_to", name + ".currency"};
    if (field.type == Type::place) own = {name + ".name", name + ".city", name + ".code"};
    if (field.type == Type::object) own = columns_of(field.fields, name + '.');
    std::ranges::move(field.many ? std::vector{name} : own, std::back_inserter(columns));
  }
  return columns;
}

void flatten(boost::json::object& row, const boost::json::object& values, const std::string& prefix) {
  for (const auto& [key, value] : values) {
    const std::string name = prefix + std::string(key);
    if (value.is_object()) {
      flatten(row, value.get_object(), name + '.');
    } else {
      row[name] = value;
    }
  }
}

}  // namespace winnow::declared

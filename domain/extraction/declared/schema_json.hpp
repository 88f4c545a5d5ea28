#pragma once

#include <boost/json/value.hpp>

#include "domain/extraction/declared/schema.hpp"
#include "domain/gate/place.hpp"

namespace winnow::declared {

/// Reads Winnow's own form or a JSON Schema. Throws gate::RuleError, which points at the fault.
Schema schema_from_json(const boost::json::value& json, const gate::Place& place = {});

/// Winnow's own form, without what is at its default.
void tag_invoke(const boost::json::value_from_tag& tag, boost::json::value& json, const Schema& schema);

/// Checks each field as it is read, in either form, and counts them against the limits.
class SchemaBuilder {
 public:
  static constexpr std::size_t default_length = 200;

  /// Call it before reading the fields of an object at that depth, the top being 1.
  static void check_depth(std::size_t depth, const gate::Place& place);

  void add(std::vector<Field>& siblings, Field field, const gate::Place& place);

 private:
  std::size_t fields_ = 0;
  std::size_t options_ = 0;
};

Schema from_json_schema(const boost::json::value& json, const gate::Place& place);

}  // namespace winnow::declared

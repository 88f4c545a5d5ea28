#pragma once

#include "domain/gate/rule_base.hpp"
#include "domain/json.hpp"

// The one form of the rule base: the API's, the database's, the Redis mirror's and, as YAML, the file's.
// Keys are the members' names. Readers throw RuleError, also for an unknown key; null counts as absent.
namespace winnow::gate {

/// Reads and validates.
RuleBase rule_base_from_json(const json::value& json);

/// Reads only its shape: for one that has been stored, or that goes to a Gate, which validates it.
RuleBase unchecked_rule_base(const json::value& json);

/// Reads only its shape. Put it into a RuleBase and construct a Gate to check the rest.
Rule rule_from_json(const json::value& json);

/// Every key is written, so that clients need no defaults. An absent limit or de-duplication is null.
json::object to_json(const RuleBase& base);

/// The type, plus "rules": its enabled rules of all four kinds, each with the fields that it looks at here.
json::object type_with_rules(const RuleBase& base, const DataType& type);

/// catalogue.hpp's checks, for the console.
json::array catalogue_json();

}  // namespace winnow::gate

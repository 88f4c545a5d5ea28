#pragma once

#include <array>

#include "domain/json.hpp"
#include "infra/store/admin/rule_bases.hpp"

// The rule base as people edit it: in its JSON form, with a version for the whole and for each object.
namespace winnow::store {

/// One of the rule base's four lists.
struct RuleCollection {
  std::string_view key;       ///< In the rule base's JSON.
  std::string_view kind;      ///< In the audit log.
  std::string_view name_key;  ///< Of its objects.
};

inline constexpr std::array<RuleCollection, 4> rule_collections{
    {{"types", "type", "name"},
     {"rules", "rule", "id"},
     {"sources", "source", "name"},
     {"push_interfaces", "push_interface", "name"}}};

struct StoredRules {
  json::object body;      ///< As gate::to_json writes it.
  json::object versions;  ///< The version at which each object last changed. Shipped ones have none.

  std::int64_t version() const;
  std::int64_t version_of(const RuleCollection& collection, std::string_view name) const;

  /// Null if there is no such object.
  json::value* find(const RuleCollection& collection, std::string_view name);
};

StoredRules load_stored_rules(db::Connection& db);

struct RuleChange {
  StoredRules rules;
  std::vector<std::string> changes;  ///< Such as "edit rule title-garbled". Empty if nothing differs.
};

/// Commits what `edit` does to the body, with an audit entry for each object that then differs. Throws
/// gate::RuleError, having changed nothing, unless the result compiles.
RuleChange change_rule_base(db::Connection& db, const std::string& who,
                            const std::function<void(StoredRules&)>& edit, bool dry_run = false);

}  // namespace winnow::store

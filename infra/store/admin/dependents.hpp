#pragma once

#include "infra/store/admin/rule_base_edits.hpp"

// What is stored outside the rule base, and refers to one of its entries by name.
namespace winnow::store {

/// Throws Conflict, with counts, if unfinished work or a token needs an entry that `after` lacks. Both are
/// rule bases in JSON.
void refuse_to_strand(db::Connection& db, const json::object& before, const json::object& after);

/// Inside the transaction that renames the entry. Throws Conflict for a data type that has records.
void follow_renaming(db::Connection& db, const RuleCollection& list, const std::string& from,
                     const std::string& to);

}  // namespace winnow::store

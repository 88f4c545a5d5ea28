#pragma once

#include "domain/json.hpp"
#include "infra/db/database.hpp"
#include "infra/store/requests.hpp"

namespace winnow::store {

struct AuditEntry {
  std::string action;
  std::string kind;
  std::string name;
  json::value before;  ///< Neither may hold a secret.
  json::value after;
};

/// Inside the transaction that makes the change.
void audit(db::Connection& db, const std::string& who, const AuditEntry& entry);

/// Commits. Call it before a change to many rows, which takes many transactions and may be cut short.
void audit_bulk(db::Connection& db, const std::string& who, const std::string& action,
                const std::string& kind, const json::object& request);

/// An empty member matches all.
struct AuditFilter {
  std::string kind;
  std::string name;
  std::string who;
};

json::array audit_entries(db::Connection& db, const AuditFilter& filter, const PageRequest& page);

}  // namespace winnow::store

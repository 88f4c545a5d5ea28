#pragma once

#include "infra/db/database.hpp"
#include "infra/store/admin/migrations.hpp"

// What in a user's tables would refuse the rows that Winnow writes.
namespace winnow::store {

struct Obstacles {
  std::vector<std::string> blocking;  ///< Sentences. Ordinary rows would be refused.
  std::vector<std::string> lesser;    ///< Only unusual rows would be, or an import.
  std::string settings;               ///< The YAML that mends them. Empty if none does.

  /// Whole lines: each obstacle, and then the settings. Empty if there is none.
  std::string report() const;
};

/// Reads the tables' definitions. If they show nothing blocking, it writes a company and a job in a
/// transaction that it rolls back. Call `adapt_to_tables` first. The plan's own obstacles are added.
Obstacles find_obstacles(db::Connection& db, const MigrationPlan& plan, const db::RulesByTable& stated);

}  // namespace winnow::store

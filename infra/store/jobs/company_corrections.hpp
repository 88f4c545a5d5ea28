#pragma once

#include <boost/json/object.hpp>

#include "infra/db/database.hpp"

namespace winnow::store {

/// Commits with an audit entry, and returns the company. Throws UsageError, NotFound or Conflict.
boost::json::object correct_company(db::Connection& db, const std::string& who, std::int64_t id,
                                    const boost::json::object& changes);

// These two are for the transaction of a merge, and write no audit entry.

/// Fills the empty fields of a company that has no profile. What the model supplied stays marked as such.
void move_profile(db::Connection& db, const boost::json::object& from, std::int64_t id, std::int64_t into);

void set_company_disabled(db::Connection& db, std::int64_t id, bool disabled);

}  // namespace winnow::store

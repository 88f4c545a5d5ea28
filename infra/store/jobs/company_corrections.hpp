#pragma once

#include <boost/json/object.hpp>

#include "infra/db/database.hpp"

// Each commits with an audit entry, and throws UsageError, NotFound or Conflict.
namespace winnow::store {

/// Returns the company.
boost::json::object correct_company(db::Connection& db, const std::string& who, std::int64_t id,
                                    const boost::json::object& changes);

/// Gives the company's jobs, names and profile to the one under "into", which is returned. It is disabled,
/// not deleted, as other programs' tables may refer to it.
boost::json::object merge_company(db::Connection& db, const std::string& who, std::int64_t id,
                                  const boost::json::object& request);

}  // namespace winnow::store

#pragma once

#include <boost/json/object.hpp>

#include "infra/config/settings.hpp"
#include "infra/db/database.hpp"

namespace winnow::store {

/// Commits a person's changes to the job of that source row, with an audit entry, and returns the job. Throws
/// UsageError, NotFound or Conflict.
boost::json::object correct_job(db::Connection& db, const std::string& who, std::int64_t source_id,
                                const boost::json::object& changes, const Settings& settings);

}  // namespace winnow::store

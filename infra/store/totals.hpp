#pragma once

#include <boost/json/object.hpp>

#include "infra/store/tasks.hpp"

namespace winnow::store {

/// The rows of app_job_data by state.
boost::json::object posting_totals(db::Connection& db, const Scope& scope);

/// For each kind, how many are `claimed`, `waiting` and `parked`.
boost::json::object task_totals(db::Connection& db);

/// `postings`, `jobs` and `companies` within the scope, and the whole database's `tasks` and `nodes`.
boost::json::object totals(db::Connection& db, const Scope& scope = {});

}  // namespace winnow::store

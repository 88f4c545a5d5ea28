#pragma once

#include "domain/eval/forecast.hpp"
#include "infra/db/database.hpp"

// What still waits for a model. Nothing is claimed or changed.
namespace winnow::store {

/// Tells the forecast which companies exist, and adds the incomplete ones if `with_waiting` is set.
void forecast_companies(db::Connection& db, eval::Forecast& forecast, bool with_waiting);

/// Adds the postings and skill questions that are waiting or in progress.
void forecast_postings(db::Connection& db, eval::Forecast& forecast);

}  // namespace winnow::store

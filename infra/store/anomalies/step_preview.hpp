#pragma once

#include "infra/config/settings.hpp"
#include "infra/store/anomalies/anomalies.hpp"

namespace winnow::store {

/// What a step on many anomalies would do, as POST /api/v1/anomalies/bulk gives it for a dry run.
boost::json::object preview_step(db::Connection& db, const Viewer& viewer, const AnomalyChoice& choice,
                                 const AnomalyChange& change, const gate::Gate& gate,
                                 const Settings& settings);

}  // namespace winnow::store

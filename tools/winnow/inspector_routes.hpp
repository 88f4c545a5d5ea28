#pragma once

#include "actors/engine.hpp"
#include "infra/api/router.hpp"

namespace winnow::cli {

/// The actors and their controls, readiness and the metrics.
void add_inspector_routes(api::Router& router, Engine& engine, db::Database& database, bool company_profiles);

}  // namespace winnow::cli

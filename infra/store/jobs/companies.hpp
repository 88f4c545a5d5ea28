#pragma once

#include <map>

#include "domain/jobs/outcomes.hpp"
#include "infra/db/database.hpp"

namespace winnow::store {

std::map<std::int64_t, CompanyClues> load_companies(db::Connection& db, std::span<const std::int64_t> ids);

/// Fills each company's empty fields, so that a person's values stay. If one was renamed meanwhile, the
/// answer is about another company, and it goes back to waiting. The rows must be locked.
void complete_companies(db::Connection& db,
                        const std::map<std::int64_t, const outcome::CompanyAnswered*>& answers);

}  // namespace winnow::store

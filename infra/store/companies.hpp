#pragma once

#include <map>

#include "domain/prompts/subject.hpp"
#include "domain/tasks/outcome.hpp"
#include "infra/db/database.hpp"

namespace winnow::store {

std::map<std::int64_t, CompanySubject> load_companies(db::Connection& db, std::span<const std::int64_t> ids);

/// Fills the company's empty fields, so that a person's values stay. If it was renamed meanwhile, the
/// answer is about another company, and it goes back to waiting. The row must be locked.
void complete_company(db::Connection& db, std::int64_t id, const outcome::CompanyAnswered& answer);

}  // namespace winnow::store

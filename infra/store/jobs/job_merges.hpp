#pragma once

#include <boost/json/object.hpp>

#include "infra/store/jobs/vacancies.hpp"

// A person's word on which rows are one job. A merged job is unlisted, not deleted, as other tables may refer
// to it, and so that the merge can be undone.
namespace winnow::store {

/// Inside a transaction. The older job stays, and takes the other's rows. Both vacancies must have a job.
/// Returns the one that stays.
Id merge_vacancies(db::Connection& db, Vacancies& vacancies, Id one, Id other);

/// Commits, with an audit entry. Merges the jobs of two rows, and returns the id of the job that stays.
/// Throws NotFound or Conflict.
Id merge_jobs_of_rows(db::Connection& db, const std::string& who, Id row, Id other_row);

/// Inside a transaction. The same for two vacancies.
Id merge_by_choice(db::Connection& db, const std::string& who, Id vacancy, Id other);

/// Commits, with an audit entry. Takes a row out of its job, with the rows that say the same. They get back
/// the job that they had, or else wait to be read for a new one. Returns how many rows left. Throws NotFound
/// or Conflict.
std::size_t split_job(db::Connection& db, const std::string& who, Id row);

}  // namespace winnow::store

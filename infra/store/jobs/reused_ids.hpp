#pragma once

#include "domain/tasks/task.hpp"
#include "infra/store/jobs/postings.hpp"

// A crawler that empties its table gives the old ids to other postings.
namespace winnow::store {

/// Commits. Looks at the claimed rows whose ids have a job or an anomaly, and brings `postings` up to date.
///
/// - A row with the same text stays as it is.
/// - The same posting with other text will update its job in place.
/// - Another posting starts afresh: all that belongs to the former row moves to a negative id.
///
/// Returns the rows that cannot be given a job, each with the reason.
std::map<std::int64_t, std::string> sort_out_known_ids(db::Connection& db, std::span<const Claim> claims,
                                                       std::map<std::int64_t, StoredPosting>& postings);

/// Those of these rows that will be cleaned although their ids have a job. It changes nothing.
std::set<std::int64_t> rows_with_new_text(db::Connection& db,
                                          const std::map<std::int64_t, StoredPosting>& postings);

}  // namespace winnow::store

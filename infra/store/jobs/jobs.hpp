#pragma once

#include <map>

#include "domain/jobs/outcomes.hpp"
#include "domain/jobs/sightings/sighting.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/tasks/counters.hpp"

// The outcomes of postings, by source row. Call these inside a transaction that holds their claims.
namespace winnow::store {

template <class Result>
using BySubject = std::map<std::int64_t, const Result*>;

using Sightings = std::map<std::int64_t, sightings::Sighting*>;

/// Adds the values of the query sighting_columns, which are NULL for no sighting.
void add_sighting_columns(db::Row& row, const sightings::Sighting* sighting);

std::size_t ids_needed(const outcome::Extracted& extracted);

/// Writes each job with its company and relations. A job that exists is left alone, unless its row is being
/// reprocessed: then it keeps its id, its status and a person's edits. Returns each row's job.
std::map<Id, Id> write_jobs(db::Connection& db, IdBlock& ids, const BySubject<outcome::Extracted>& postings,
                            const Sightings& sightings);

/// A row that has a job keeps it, and stays written.
void discard_postings(db::Connection& db, const BySubject<outcome::Discarded>& postings,
                      const Sightings& sightings);

}  // namespace winnow::store

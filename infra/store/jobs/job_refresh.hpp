#pragma once

#include "domain/jobs/sightings/sighting.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {

struct Refresh {
  const sightings::Sighting* sighting = nullptr;
  bool has_other_text = false;
};

/// Brings jobs, which are named by their source rows, in line with newer sightings. A person's edits stay,
/// and so does all of another program's job. Takes up to one id each, inside a transaction.
/// Returns the flags of the sightings, by row.
std::map<std::int64_t, std::vector<Flag>> refresh_jobs(db::Connection& db, IdBlock& ids,
                                                       const std::map<std::int64_t, Refresh>& refreshes,
                                                       const Dictionaries& dictionaries);

}  // namespace winnow::store

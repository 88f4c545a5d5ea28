#pragma once

#include "domain/jobs/sightings/index.hpp"
#include "infra/store/jobs/jobs.hpp"

// Rows as sightings of vacancies, each of which has one job.
namespace winnow::store {

/// The postings of one commit. A row that is neither extracted nor unread has been discarded.
struct SightedGroup {
  Sightings sightings;
  BySubject<outcome::Extracted> extracted;
  std::set<Id> unread;  ///< No engine has seen them.
  const Dictionaries* dictionaries = nullptr;
};

/// What is left to do about the unread rows.
struct Unwritten {
  Ids to_read;                                      ///< Their vacancies have no job yet.
  std::map<Id, std::chrono::milliseconds> waiting;  ///< For that long, as a model is reading their twin.
  std::map<Id, std::vector<Flag>> flags;  ///< What code could not read in those that refreshed a job.
};

/// Inside the transaction that holds the claims. Gives each row to its vacancy, and writes, refreshes,
/// unlists or lists that vacancy's job. Takes two ids for each row, beyond those of its job. Unless it
/// `merges`, each extracted row just gets a job.
Unwritten write_sightings(db::Connection& db, IdBlock& ids, const SightedGroup& group, bool merges);

/// Notes the vacancies of the exact repeats among these. It only reads.
void recognise_repeats(db::Connection& db, const std::vector<sightings::Sighting*>& sightings);

/// A row for the query sighting_record.
db::Row sighting_row(const sightings::Sighting& sighting, Id job_id, std::string_view engine);

/// A row for the query likely_insert.
db::Row likely_row(const sightings::Index::Filing& filing);

}  // namespace winnow::store

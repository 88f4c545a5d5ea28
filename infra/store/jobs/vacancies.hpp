#pragma once

#include "domain/jobs/sightings/vacancy.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

/// Rows of winnow_vacancy, locked until the transaction ends. Lock any keys first.
class Vacancies {
 public:
  /// Also locks those that they are merged into. One whose job was deleted has no job.
  Vacancies(db::Connection& db, std::set<Id> ids);

  /// An unknown id gives a new one.
  sightings::Vacancy& operator[](Id id) { return now_[id]; }

  /// The vacancy that has its sightings: itself, unless it is merged.
  Id root_of(Id id) const;

  /// The row that a vacancy's job was made from. Empty if its source_id is NULL.
  std::optional<Id> source_of(Id job_id) const;

  /// Writes those that have changed, and unlists or lists their jobs. Returns how many of those there were. A
  /// job that a person has unlisted stays so.
  std::int64_t save();

 private:
  std::int64_t set_statuses();

  db::Connection& db_;
  std::map<Id, sightings::Vacancy> before_;
  std::map<Id, sightings::Vacancy> now_;
  std::map<Id, std::optional<Id>> sources_;
};

}  // namespace winnow::store

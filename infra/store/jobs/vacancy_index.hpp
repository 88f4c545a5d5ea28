#pragma once

#include "domain/jobs/sightings/index.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

/// The part of the index of vacancies that some sightings need.
class StoredIndex : public sightings::Index {
 public:
  /// Adds the keys that it lacks, and takes no lock.
  void read(db::Connection& db, const Ids& keys);

  /// Locks the keys, those that nobody has yet too, so that two nodes cannot both find a posting new. Each
  /// comes with the vacancy that it will hold if it is new, which spares the usual case a second write.
  void lock(db::Connection& db, const std::map<Id, Id>& offers);

  /// Those that it lacks, of the vacancies under these keys.
  void read_likenesses(db::Connection& db, const Ids& keys);

  /// Writes what has changed since `lock`.
  void save(db::Connection& db) const;

 private:
  std::map<Id, std::string> stored_;
};

}  // namespace winnow::store

#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "domain/jobs/sightings/sighting.hpp"

namespace winnow::sightings {

/// The keys under which a sighting is looked for.
struct Keys {
  std::int64_t text = 0;
  std::int64_t link = 0;  ///< This and the next may be 0.
  LikenessKeys near;

  /// Those that are not 0.
  std::vector<std::int64_t> all() const;
};

Keys keys_of(const Sighting& sighting);

/// Finds a sighting's vacancy among a few dozen, however many there are. The engine loads the part of it that
/// one commit needs.
struct Index {
  struct Filing {
    std::int64_t vacancy = 0;
    std::int64_t likely = 0;  ///< For a new vacancy: one that a person should compare it with.
    double shared = 0;        ///< With that one.
  };

  /// The vacancy of an exact repeat, or 0. Unless `any_link`, it must have the sighting's link already.
  std::int64_t repeated(const Keys& keys, bool any_link) const;

  /// Files the sighting under the vacancy that it names or repeats, or else under `new_id`.
  Filing file(const Sighting& sighting, const Keys& keys, std::int64_t new_id);

  /// The vacancies that a notice with no posting in it closes. One of an unknown link is filed under
  /// `new_id`, as an older row of that link may still be on its way.
  std::vector<std::int64_t> closed_by(const Sighting& notice, const Keys& keys, std::int64_t new_id);

  std::unordered_map<std::int64_t, std::vector<std::int64_t>> vacancies;  ///< By key; the latest last.
  std::unordered_map<std::int64_t, Likeness> likenesses;                  ///< By vacancy.
  std::set<std::int64_t> changed;                                         ///< Likenesses.

 private:
  const std::vector<std::int64_t>& under(std::int64_t key) const;
  bool may_close(const Sighting& sighting, std::int64_t vacancy) const;
  Filing closest(const Likeness& likeness, const Keys& keys) const;
};

}  // namespace winnow::sightings

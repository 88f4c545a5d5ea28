#pragma once

#include "domain/jobs/sightings/sighting.hpp"

namespace winnow::sightings {

/// Why a job is not listed. The numbers are stored.
enum class Unlisted { no = 0, closed = 1, invalid = 2, unseen = 3, merged = 4 };

/// Empty for `no`.
std::string_view name_of(Unlisted why);

/// What its sightings say of one vacancy. It exists before its job, so that only one of them is paid for.
struct Vacancy {
  std::int64_t job_id = 0;       ///< 0 for none.
  std::int64_t merged_into = 0;  ///< The vacancy that takes its sightings.
  Moment reading;                ///< The row that was sent to a model, and when.
  std::int64_t first_seen_ms = 0;
  Moment last_seen;
  Moment closed;
  std::optional<std::int64_t> posted_ms;
  std::int64_t text_key = 0;  ///< Of the sighting that the job shows.
  std::int64_t version = 0;   ///< The same.
  Unlisted unlisted = Unlisted::no;
  bool is_taken_down = false;  ///< Winnow, and not a person, set the job's status.

  bool operator==(const Vacancy&) const = default;

  /// Returns whether that is the newest sighting of it while open. The order of calls does not matter.
  bool see(const Sighting& sighting, std::int64_t now_ms);

  void close(Moment when);

  /// Takes the dates of one that is merged into it.
  void absorb(const Vacancy& other);

  void show(const Sighting& sighting);

 private:
  void widen(std::int64_t first_ms, Moment last, std::optional<std::int64_t> posted);
};

}  // namespace winnow::sightings

#pragma once

#include "domain/jobs/postings/cleaning.hpp"
#include "domain/jobs/sightings/likeness.hpp"

namespace winnow::sightings {

/// When a row was crawled. Of two at one time, the later row counts as newer.
struct Moment {
  std::int64_t ms = 0;
  std::int64_t row = 0;

  auto operator<=>(const Moment&) const = default;
};

/// One row of the crawler's table, as evidence of a vacancy.
struct Sighting {
  Moment seen;
  std::optional<std::int64_t> posted_ms;
  std::string site;
  std::string link;
  std::int64_t link_key = 0;  ///< 0 for no link.
  std::int64_t text_key = 0;  ///< Of the title, company, location and description, as crawled.
  std::int64_t version = 0;   ///< Of those and the other columns.
  bool is_closed = false;     ///< It says that the vacancy has closed.

  std::int64_t vacancy = 0;          ///< If it is known before the row is written.
  bool has_known_text = false;       ///< Some vacancy has its `text_key`.
  bool is_again = false;             ///< The crawler has set a finished row waiting, unchanged.
  bool has_job = false;              ///< A job was made from this very row.
  std::optional<Likeness> likeness;  ///< Left out for an exact repeat.
  LikenessKeys likeness_keys;

  std::string raw_digest;
  RawPosting posting;  ///< As the gate has repaired it.
  PostingOptions options;

  /// The vacancy that the writer chose in its latest transaction, which may not have committed.
  std::int64_t filed_under = 0;

  /// Makes it comparable with postings of another text.
  void describe(const PreparedPosting& prepared, std::string_view location, const Dictionaries& dictionaries);
};

/// Fills in the link and the keys. `amendments` stands for whatever else the row will be read with.
Sighting sighting_of(const RawPosting& raw, std::string_view amendments);

/// A posting's URL without what differs from one visit to the next. Empty for none.
std::string link_of(std::string_view url);

bool says_closed(const RawPosting& raw);

}  // namespace winnow::sightings

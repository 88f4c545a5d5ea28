#include "domain/jobs/sightings/vacancy.hpp"

#include <array>

namespace winnow::sightings {

std::string_view name_of(Unlisted why) {
  constexpr std::array<std::string_view, 5> names{"", "closed", "invalid", "unseen", "merged"};
  return names.at(static_cast<std::size_t>(why));
}

void Vacancy::widen(std::int64_t first_ms, Moment last, std::optional<std::int64_t> posted) {
  if (first_seen_ms == 0 || first_ms < first_seen_ms) first_seen_ms = first_ms;
  if (posted) posted_ms = std::min(*posted, posted_ms.value_or(*posted));
  if (last <= last_seen) return;
  last_seen = last;
  if (unlisted == Unlisted::unseen || (unlisted == Unlisted::closed && closed < last))
    unlisted = Unlisted::no;
}

bool Vacancy::see(const Sighting& sighting, std::int64_t now_ms) {
  if (sighting.is_closed) {
    widen(sighting.seen.ms, {}, sighting.posted_ms);
    close(sighting.seen);
    return false;
  }
  // Some crawlers keep one row for a posting, and set it waiting each time that they see it.
  const bool is_renewed = sighting.is_again && last_seen.row != 0;
  widen(sighting.seen.ms, is_renewed ? Moment{now_ms, last_seen.row} : sighting.seen, sighting.posted_ms);
  if (unlisted == Unlisted::invalid) unlisted = closed < last_seen ? Unlisted::no : Unlisted::closed;
  return sighting.seen.row == last_seen.row;
}

void Vacancy::close(Moment when) {
  closed = std::max(closed, when);
  if (closed.ms != 0 && closed >= last_seen) unlisted = Unlisted::closed;
}

void Vacancy::absorb(const Vacancy& other) {
  widen(other.first_seen_ms, other.last_seen, other.posted_ms);
  if (unlisted == Unlisted::invalid && other.unlisted == Unlisted::no) unlisted = Unlisted::no;
  close(other.closed);
}

void Vacancy::show(const Sighting& sighting) {
  text_key = sighting.text_key;
  version = sighting.version;
}

}  // namespace winnow::sightings

#include "infra/store/jobs/row_sightings.hpp"

#include "domain/jobs/postings/columns.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::store {

sightings::Sighting sighting_of_row(std::int64_t id, const StoredPosting& stored,
                                    const records::Amendments& amendments, std::int64_t now_ms) {
  std::string amended = amendments.edits;
  // The other defaults say whose the row is, and differ from one import to the next.
  for (const auto& [field, value] : records::object_in(amendments.defaults)) {
    if (field == "job_title" || field == "company" || field == "location") amended += value.as_string();
  }
  sightings::Sighting sighting = sightings::sighting_of(stored.raw, amended);
  sighting.raw_digest = digest_of(stored.raw);
  const PostingRecord& record = stored.record;
  const bool is_unchanged = record.raw_digest == sighting.raw_digest;
  const bool is_edited = !record.raw_digest.empty() && !is_unchanged;
  sighting.seen = {is_edited ? now_ms : std::max(record.seen_ms, std::min(stored.created_ms, now_ms)), id};
  sighting.has_job = stored.has_job;
  sighting.is_again = is_unchanged && record.redo == Redo::no;
  if (stored.has_job || is_unchanged) sighting.vacancy = record.vacancy_id;
  return sighting;
}

std::vector<Flag> date_sighting(sightings::Sighting& sighting, const StoredPosting& stored,
                                const records::Amendments& amendments, const records::Labels& labels,
                                const gate::Gate& gate, std::int64_t now_ms) {
  constexpr std::size_t longest = 255;
  const boost::json::object defaults = records::object_in(amendments.defaults);
  std::vector<Flag> flags;
  const auto read = [&](const char* field, const std::string& column) -> std::optional<std::int64_t> {
    const std::string given = column.empty() ? gate::field_text(defaults, field) : column;
    const std::string value = given.empty() ? "" : postings::column_value(given, longest);
    if (value.empty() || value == "now") return std::nullopt;
    const auto seconds = gate.read_moment(value, labels.source, sighting.seen.ms / 1000);
    if (!seconds) flags.push_back({field, {Code::unreadable_value, value}});
    return seconds ? std::optional(std::min(*seconds * 1000, now_ms)) : std::nullopt;
  };
  if (stored.record.raw_digest.empty() || stored.record.raw_digest == sighting.raw_digest) {
    if (const auto crawled_ms = read("crawled_at", stored.crawl.crawled_at))
      sighting.seen.ms = std::max(*crawled_ms, stored.record.seen_ms);
  }
  sighting.posted_ms = read("posted_at", stored.crawl.posted_at);
  sighting.site =
      stored.crawl.site.empty() ? labels.source : postings::column_value(stored.crawl.site, longest);
  return flags;
}

}  // namespace winnow::store

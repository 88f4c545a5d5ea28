#include "infra/store/reports/field_counts.hpp"

#include "domain/records/tallies.hpp"
#include "domain/text/digest.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {
namespace {

constexpr std::int64_t day_hours = 24;

/// The periods of that length that are kept.
db::Params kept_periods(std::int64_t hours, std::int64_t now_ms) {
  const std::int64_t now = now_ms / records::hour_ms;
  return {{"hours", hours},
          {"first", hours == 1 ? now - day_hours : ((now / day_hours) - records::quality_days) * day_hours}};
}

records::PatternCounts read_field_counts(db::Connection& db, db::Params params,
                                         const std::optional<std::string>& only_owner) {
  params.insert(params.end(), {{"anyone", int{!only_owner}}, {"owner", only_owner.value_or("")}});
  records::PatternCounts counts;
  for (auto& [hour, type, source, owner, pattern, seen] :
       db.rows<std::int64_t, Text, Text, Text, Text, std::int64_t>("field_counts_since", params)) {
    counts[{hour, {std::move(type), std::move(source)}, std::move(owner), std::move(pattern)}] += seen;
  }
  return counts;
}

}  // namespace

void add_field_counts(db::Connection& db, const records::PatternCounts& counts) {
  // In the order of the key, so that two nodes cannot deadlock.
  std::map<std::tuple<std::int64_t, std::int64_t, std::string>,
           std::pair<const records::PatternKey*, std::int64_t>>
      sums;
  for (const auto& [key, seen] : counts) {
    const std::string digest = text::digest_of({key.of.type, key.of.source, key.owner, key.pattern});
    for (const std::int64_t hours : {std::int64_t{1}, day_hours}) {
      auto& sum = sums[{hours, key.first_hour / hours * hours, digest}];
      sum = {&key, sum.second + seen};
    }
  }
  std::vector<db::Row> rows;
  for (const auto& [place, sum] : sums) {
    const auto& [hours, first_hour, digest] = place;
    const auto& [key, seen] = sum;
    rows.push_back({hours, first_hour, digest, key->of.type, key->of.source, key->owner, key->pattern, seen});
  }
  db.insert("field_counts_add", rows);
}

records::PatternCounts hourly_field_counts(db::Connection& db, std::int64_t now_ms) {
  return read_field_counts(db, kept_periods(1, now_ms), {});
}

records::PatternCounts daily_field_counts(db::Connection& db, std::int64_t now_ms,
                                          const std::optional<std::string>& only_owner) {
  return read_field_counts(db, kept_periods(day_hours, now_ms), only_owner);
}

void prune_field_counts(db::Connection& db, std::int64_t now_ms) {
  for (const std::int64_t hours : {std::int64_t{1}, day_hours})
    db.transaction([&] { db.execute("old_field_counts_delete", kept_periods(hours, now_ms)); });
}

}  // namespace winnow::store

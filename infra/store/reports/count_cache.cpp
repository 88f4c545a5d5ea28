#include "infra/store/reports/count_cache.hpp"
#include "domain/records/tallies.hpp"

#include "domain/json.hpp"
#include "infra/store/jobs/lifecycle.hpp"
#include "infra/store/jobs/postings.hpp"

namespace winnow::store {
namespace {

using Count = std::int64_t;

constexpr std::int64_t range_rows = 10'000;
using records::hour_ms;

/// A row of winnow_stretch.
struct CachedRange {
  Id after = 0;
  Id last = 0;
  Count changes = 0;  ///< As read before a count, so that a change during it voids that count.
  Count counted_changes = 0;
  std::int64_t counted_ms = 0;
  std::string counts;

  RowRange rows() const { return {after, last}; }
  bool is_current() const { return changes == counted_changes; }
};

json::object count_range(db::Connection& db, const Scope& scope, RowRange rows, bool with_lifecycle) {
  const db::Params params = scope.with({{"after", rows.after}, {"last", rows.last}});
  json::object postings{{"waiting", 0},   {"in_progress", 0}, {"written", 0},
                        {"discarded", 0}, {"parked", 0},      {"invalid", 0}};
  Count turned_invalid = 0;
  for (const auto& [status, valid, count] : db.rows<int, int, Count>("count_postings", params)) {
    add_count(postings, name_of(static_cast<CleanStatus>(status), valid == 1), count);
    if (status == static_cast<int>(CleanStatus::written) && valid == 0) turned_invalid += count;
  }
  json::object jobs{{"builtin", 0}, {"model", 0}, {"other_category", 0}, {"flagged", 0}};
  for (const auto& [engine, count, fallbacks, flagged] :
       db.rows<std::string, Count, Count, Count>("count_jobs", params)) {
    add_count(jobs, engine, count);
    add_count(jobs, "other_category", fallbacks);
    add_count(jobs, "flagged", flagged);
  }
  json::object counts{{"postings", postings}, {"jobs", jobs}};
  if (with_lifecycle) {
    counts["since_cleaning"] = {{"recrawled", count_recrawled(db, rows.after, rows.last)},
                                {"changed", count_changed(db, rows.after, rows.last)},
                                {"turned_invalid", turned_invalid}};
  }
  return counts;
}

void recount(db::Connection& db, const CachedRange& range) {
  const db::Params params{{"counts", json::serialize(count_range(db, {}, range.rows(), true))},
                          {"changes", range.changes},
                          {"after", range.after}};
  db.transaction([&] { db.execute("count_cache_save", params); });
}

/// False if too few rows lie past the last one.
bool add_range(db::Connection& db) {
  const Id after = db.value<std::optional<Id>>("count_cache_end").value_or(RowRange().after);
  const auto last =
      db.value<std::optional<Id>>("count_cache_next_end", {{"after", after}, {"count", range_rows - 1}});
  if (!last) return false;
  db.transaction([&] { db.insert_one("count_cache_insert", {after, *last}); });
  return true;
}

void mark_changed(db::Connection& db, const Ids& afters) {
  if (!afters.empty()) db.execute("count_cache_change", {{"afters", afters}});
}

}  // namespace

void add_count(json::object& counts, std::string_view key, std::int64_t count) {
  counts[key] = count + (counts.contains(key) ? counts[key].as_int64() : 0);
}

json::object count_rows(db::Connection& db, const Scope& scope, bool with_lifecycle) {
  const bool is_whole = scope.origins.empty();
  const std::vector<CachedRange> ranges =
      is_whole ? db.structs<CachedRange>("count_cache_all") : std::vector<CachedRange>();
  RowRange rest;
  if (!is_whole) rest.after = scope.first_row - 1;
  if (!ranges.empty()) rest.after = ranges.back().last;
  json::object sums = count_range(db, scope, rest, with_lifecycle);
  std::optional<std::int64_t> oldest_ms;
  for (const CachedRange& range : ranges) {
    const json::value part =
        range.is_current() ? json::parse(range.counts) : count_range(db, scope, range.rows(), with_lifecycle);
    for (auto& group : sums) {
      for (const auto& [key, count] : part.at(group.key()).as_object())
        add_count(group.value().as_object(), key, count.as_int64());
    }
    if (range.is_current()) oldest_ms = std::min(range.counted_ms, oldest_ms.value_or(range.counted_ms));
  }
  sums["oldest_count_ms"] = oldest_ms ? json::value(*oldest_ms) : json::value();
  if (!is_whole) return sums;
  // The backlog is never taken from a stored count.
  for (const auto& [status, count] : db.rows<int, Count>("count_unfinished_postings"))
    sums["postings"].as_object()[name_of(static_cast<CleanStatus>(status), true)] = count;
  return sums;
}

void note_changed_rows(db::Connection& db, std::span<const std::int64_t> ids) {
  if (ids.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(ids);
  Ids afters;
  for (const RowRange& rows :
       db.structs<RowRange>("count_cache_between", {{"first", lowest}, {"last", highest}})) {
    if (std::ranges::any_of(ids, [&](Id id) { return rows.after < id && id <= rows.last; }))
      afters.push_back(rows.after);
  }
  mark_changed(db, afters);
}

bool refresh_count_cache(db::Connection& db, std::chrono::steady_clock::time_point deadline) {
  const auto is_late = [&] { return std::chrono::steady_clock::now() > deadline; };
  while (add_range(db)) {
    if (is_late()) return false;
  }
  for (const CachedRange& range : db.structs<CachedRange>("count_cache_all")) {
    if (range.is_current()) continue;
    recount(db, range);
    if (is_late()) return false;
  }
  return true;
}

void recount_oldest_range(db::Connection& db) {
  const std::vector<CachedRange> ranges = db.structs<CachedRange>("count_cache_all");
  const auto oldest = std::ranges::min_element(ranges, {}, &CachedRange::counted_ms);
  if (oldest != ranges.end() && db.value<std::int64_t>("clock_ms") - oldest->counted_ms > hour_ms)
    recount(db, *oldest);
}

void invalidate_count_cache(db::Connection& db) {
  const Ids afters = list_of(db.structs<CachedRange>("count_cache_all"), &CachedRange::after);
  db.transaction([&] { mark_changed(db, afters); });
}

}  // namespace winnow::store

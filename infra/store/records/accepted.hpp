#pragma once

#include "domain/json.hpp"
#include "infra/store/records/fates.hpp"
#include "infra/store/reports/search.hpp"

// Accepted records, as people see them.
namespace winnow::store {

/// Newest first. Each has id, type, stable_id, fate, arrived_ms, judged_ms, title and url.
SearchPage search_records(db::Connection& db, const Search& search, const PageRequest& page);

/// A listed record with original, record, findings, arrival, tasks, anomaly_id, duplicate_id and
/// replaced_by. Null if there is none.
json::value record_story(db::Connection& db, Id id);

/// For each type that has any: how many of its pushes wait, and how many are parked.
json::array unfinished_pushes(db::Connection& db);

/// Those that have been neither pushed nor exported, and that no push waits for.
std::int64_t count_kept(db::Connection& db, std::string_view type);

/// Commits, in small transactions. Gives each of them a push.
StepResult send_kept(db::Connection& db, std::string_view type);

}  // namespace winnow::store

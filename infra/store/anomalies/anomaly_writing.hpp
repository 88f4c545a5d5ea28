#pragma once

#include "domain/tasks/task.hpp"
#include "infra/store/records/verdicts.hpp"

// The engine's side of anomalies. `kind` is posting or record. Call these inside a transaction.
namespace winnow::store {

namespace anomaly_state {
constexpr std::string_view open = "open";
constexpr std::string_view checking = "checking";
constexpr std::string_view resolved = "resolved";
constexpr std::string_view dismissed = "dismissed";
}  // namespace anomaly_state

/// Opens, renews or resolves the rows' anomalies, and counts each row that has had none. Rows that
/// `were_seen` add only their findings to the statistics.
void write_anomalies(db::Connection& db, TaskKind kind, const Inspections& inspections,
                     bool were_seen = false);

/// For records judged anew, before the new verdicts are written. Writes only what has changed.
void update_anomalies(db::Connection& db, const Inspections& records);

/// For rows whose work is over with no new inspection, as a parked push that was delivered after all.
void resolve_parked(db::Connection& db, TaskKind kind, std::span<const std::int64_t> subjects);

/// Takes the anomaly out of the index by rule.
void unlist_rules(db::Connection& db, std::int64_t id, std::int64_t found_ms, std::string_view findings);

}  // namespace winnow::store

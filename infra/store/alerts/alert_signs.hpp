#pragma once

#include <map>
#include <set>

#include "domain/alerts/pauses.hpp"
#include "domain/alerts/wording.hpp"
#include "infra/config/settings.hpp"
#include "infra/store/anomalies/anomalies.hpp"

// What alerts and digests are drawn from. A source is a collector or a site, and `by` says which.
namespace winnow::store {

using Names = std::set<std::string>;

/// Every source that could be in trouble, and some that are not.
Names suspect_sources(db::Connection& db, const std::string& by, std::int64_t now_ms,
                      std::int64_t min_silence_hours);

std::map<std::string, alerts::History> source_histories(db::Connection& db, const std::string& by,
                                                        const std::vector<std::string>& names,
                                                        std::int64_t now_ms);

/// The owners of the records that went wrong or, for a silence, of the last ones.
Names owners_of(db::Connection& db, const alerts::Alert& alert);

/// The data types in which those owners had records in that hour.
Names types_of(db::Connection& db, const Names& owners, std::int64_t at_ms);

/// The newest few.
std::vector<alerts::Example> examples_of(db::Connection& db, const AnomalyFilter& filter);

/// Without `types` and `examples`. An empty name gives everyone's records.
alerts::Digest digest_of(db::Connection& db, const std::string& person, std::int64_t since_ms,
                         std::int64_t until_ms);

/// Those that have anomalies, with the most first.
std::vector<alerts::Subtotal> type_subtotals(db::Connection& db, std::int64_t since_ms,
                                             std::int64_t until_ms);

/// What the running processes report, and what the ledger shows of the endpoints. Alerts, `status` and the
/// console all tell of these.
alerts::Pauses current_pauses(db::Connection& db, const Settings& settings, std::int64_t now_ms);

/// Their troubles, and then the pauses that somebody chose.
std::vector<Reason> pause_reasons(db::Connection& db, const Settings& settings);

/// Inside a transaction. Notes that Winnow took records throughout that time, which is under an hour.
void add_watch(db::Connection& db, std::int64_t since_ms, std::int64_t until_ms);

std::set<std::int64_t> watched_hours(db::Connection& db);

}  // namespace winnow::store

#pragma once

#include <boost/json/value.hpp>

#include "infra/store/ingest/arrivals.hpp"

// What has become of an arrival, as its sender is told.
namespace winnow::store {

/// {"id", "state", …}, or null if there is no such row. A record has its findings and its extracted fields,
/// and a posting its job.
boost::json::value result_of(db::Connection& db, const Arrived& row);

/// Whether none of them still waits for the gate or a model.
bool are_settled(db::Connection& db, std::span<const Arrived> rows);

/// The name of the file or request that brought it. Empty for a row that the crawler wrote itself.
std::string origin_name(db::Connection& db, const Arrived& row);

/// The record at that line of the file of that name which was last given to `extract`. 0 if there is none.
Id record_at(db::Connection& db, const std::string& file, std::int64_t line);

}  // namespace winnow::store

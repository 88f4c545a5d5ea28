#pragma once

#include <map>

#include "domain/records/inspection.hpp"
#include "infra/db/database.hpp"
#include "infra/store/records/keys.hpp"

// What the gate decided, by subject. Call these inside the transaction that holds the claims.
namespace winnow::store {

using Inspections = std::map<std::int64_t, records::Inspection>;

Candidates candidates_of(const Inspections& inspections);

/// Compares each row with those that share a key with it. Marks the duplicates, and gives the others their
/// ids.
void take_keys(db::Connection& db, Inspections& inspections);

/// Writes the verdicts, with the pushes of the accepted records, the anomalies and the statistics.
void write_record_verdicts(db::Connection& db, const Inspections& records);

/// Writes the verdicts of records that have their extracted fields, with their pushes.
void write_later_verdicts(db::Connection& db, const Inspections& records);

/// Writes the fixes, the anomalies and the statistics.
void write_posting_verdicts(db::Connection& db, const Inspections& postings);

}  // namespace winnow::store

#pragma once

#include "domain/errors.hpp"
#include "domain/gate/rule_base.hpp"
#include "infra/store/ingest/parsing.hpp"
#include "infra/store/tasks/tasks.hpp"

// Arrivals are known by position, so that a repeated file, request or message adds nothing.
namespace winnow::store {

/// A file, a request, or about an hour of a Kafka partition.
struct Origin {
  std::string digest;  ///< 32 characters.
  std::string name;    ///< For messages.
  std::string source;
  std::string type;  ///< Empty: each record's data_type counts.
  gate::FieldValues defaults;
  std::string fingerprint;  ///< Of the content, if the digest is not.

  /// Otherwise what is no record is only reported, and a later try can still add it.
  bool quarantines_problems = true;

  bool is_gated = true;  ///< Otherwise its records get no task.
};

/// The same input under another type, source or defaults makes other records, and so is another origin.
std::string digest_with_reading(std::string_view input, const Origin& origin);

/// A row of winnow_record, or of app_job_data.
struct Arrived {
  std::int64_t id = 0;
  bool is_posting = false;
};

struct ArrivalReport {
  struct Problem {
    std::int64_t line = 0;
    std::string cause;
  };

  std::int64_t origin = 0;
  std::int64_t added = 0;  ///< New records and postings, without those that have a problem.
  std::int64_t known = 0;  ///< Stored by an earlier try.
  std::vector<Problem> problems;
  std::vector<Arrived> rows;  ///< For each item. The id is 0 for one that was not stored, or passes no gate.
};

/// The same Idempotency-Key came before with another body.
struct KeyReused : UsageError {
  using UsageError::UsageError;
};

/// Commits the items that are new: postings to app_job_data, and records with their tasks. They are in order
/// of place. One that the database refuses gets a problem.
ArrivalReport store_arrivals(db::Connection& db, const Origin& origin, std::span<Incoming> items);

/// Inside a transaction. Adds the posting that a stored record has become, unless that was done before.
void repost(db::Connection& db, std::int64_t record_id, const RawPosting& posting);

Scope scope_of(db::Connection& db, Ids origins);

}  // namespace winnow::store

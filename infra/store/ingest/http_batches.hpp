#pragma once

#include <chrono>
#include <mutex>

#include "domain/gate/rule_base.hpp"
#include "infra/store/ingest/arrivals.hpp"

// Arrivals by HTTP, and when to hold senders back.
namespace winnow::store {

constexpr std::size_t max_request_records = 50'000;

struct IngestRequest {
  std::string sender;  ///< Such as the token's name. One sender's keys never match another's.
  std::string type;    ///< Empty: each record's data_type counts. An unknown one is quarantined.
  std::string source;
  gate::FieldValues defaults;  ///< For empty fields, such as owner_id.
  std::string idempotency_key;
  std::string_view body;  ///< One JSON object, an array of them, or JSON Lines.
  std::size_t most_records = max_request_records;
};

/// Commits. Malformed lines are quarantined, and listed in the report. Throws UsageError, having stored
/// nothing, for a body with no record or too many, and KeyReused.
ArrivalReport store_request(db::Connection& db, const IngestRequest& request);

/// Tells whether too many rows wait to be judged. Share one among threads: it asks the database at most
/// twice a second. Undelivered pushes do not count, since one dead destination must stall no other.
class Backlog {
 public:
  /// `limit` is Settings::gate.records.max_backlog.
  explicit Backlog(std::int64_t limit) : limit_(limit) {}

  /// Postings have a backlog of their own.
  bool is_full(db::Connection& db, std::string_view type);

 private:
  struct Reading {
    std::chrono::steady_clock::time_point stale_at;
    bool is_full = false;
  };

  const std::int64_t limit_;
  std::mutex mutex_;
  Reading records_;
  Reading postings_;
};

/// What the origins of that sender's requests are called.
std::string origin_name_of(const std::string& sender);

}  // namespace winnow::store
